//! Takes and drops: each should be followed by the inventory and the tile, both changed.

use protocol::{Message, PlayerId, Position, Request, Resource};

use super::Sheet;
use crate::{Code, Event, Findings, Player, WorldState};

/// A server may send the updates of a whole tick after its events.
const MOST_PENDING: usize = 256;
const QUOTED_BYTES: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Handling {
    pending: Vec<Pending>,
    /// The latest inventory and tile that changed, for servers that send them before the event.
    fresh_inventory: Option<(PlayerId, u32)>,
    fresh_tile: Option<(Position, u32)>,
}

#[derive(Debug)]
struct Pending {
    player: PlayerId,
    resource: Resource,
    took: bool,
    line: u32,
    tick: f64,
    /// The line's start, padded with spaces. Kept inline, since most of a game is takes.
    text: [u8; QUOTED_BYTES],
    awaits_inventory: bool,
    awaited_tile: Option<Position>,
}

impl Pending {
    #[cold]
    fn blame(&self, code: Code, findings: &mut Findings) {
        findings.add(code, self.line, self.text.trim_ascii_end());
    }

    fn blame_untold(&self, findings: &mut Findings) {
        if self.awaits_inventory {
            self.blame(Code::UntoldInventory, findings);
        }
        if self.awaited_tile.is_some() {
            self.blame(Code::UntoldTile, findings);
        }
    }
}

impl Handling {
    #[inline]
    pub fn message(&mut self, world: &WorldState, message: &Message<'_>, sheet: &mut Sheet<'_>) {
        match *message {
            Message::Inventory { id, stock, .. } => {
                let Some(pending) = self
                    .pending
                    .iter_mut()
                    .find(|it| it.player == id && it.awaits_inventory)
                else {
                    self.fresh_inventory = Some((id, sheet.line));
                    return;
                };
                pending.awaits_inventory = false;
                let Some(player) = world.player(id) else {
                    return;
                };
                let unchanged = player
                    .inventory
                    .is_some_and(|held| held[pending.resource] == stock[pending.resource]);
                // Food that ran down untold can hide a real take, unless the tile had none to give.
                let tile = || {
                    player
                        .position
                        .and_then(|at| sheet.freshness.tile(world, at))
                };
                let had_food = || tile().is_none_or(|tile| tile[Resource::Food] > 0);
                let prompt = sheet.line - pending.line <= 2;
                if unchanged
                    && prompt
                    && !(pending.resource == Resource::Food && pending.took && had_food())
                {
                    pending.blame(Code::IdleTake, sheet.findings);
                }
            }
            Message::Tile { position, .. } => {
                self.fresh_tile = Some((position, sheet.line));
                for pending in &mut self.pending {
                    pending.awaited_tile.take_if(|tile| *tile == position);
                }
            }
            _ => return,
        }
        self.pending
            .retain(|pending| pending.awaits_inventory || pending.awaited_tile.is_some());
    }

    #[inline]
    pub fn event(&mut self, event: Event<'_>, sheet: &mut Sheet<'_>) {
        match event {
            Event::Took { player, resource } => self.expect(player, resource, true, sheet),
            Event::Dropped { player, resource } => self.expect(player, resource, false, sheet),
            Event::Moved { player, .. } => self.close(player, sheet),
            _ => {}
        }
    }

    pub fn asked(&mut self, request: Request, overdue: f64, findings: &mut Findings) {
        for pending in self
            .pending
            .iter_mut()
            .filter(|pending| pending.tick <= overdue)
        {
            if request == Request::Inventory(pending.player)
                && std::mem::take(&mut pending.awaits_inventory)
            {
                pending.blame(Code::UntoldInventory, findings);
            }
            if pending
                .awaited_tile
                .take_if(|tile| request == Request::Tile(*tile))
                .is_some()
            {
                pending.blame(Code::UntoldTile, findings);
            }
        }
    }

    #[inline]
    fn expect(&mut self, player: &Player, resource: Resource, took: bool, sheet: &mut Sheet<'_>) {
        self.close(player, sheet);
        if self.pending.len() == MOST_PENDING {
            self.pending.remove(0).blame_untold(sheet.findings);
        }
        let line = sheet.line;
        let just_told = self
            .fresh_inventory
            .is_some_and(|(id, told)| id == player.id && line - told <= 2);
        let tile_just_told = |at: &Position| {
            self.fresh_tile
                .is_some_and(|(tile, told)| tile == *at && line - told <= 2)
        };
        // An inventory just before counts only beside its tile: alone, it is food running down.
        let told_before = just_told && player.position.as_ref().is_some_and(tile_just_told);
        if !told_before {
            let (awaited_tile, tick, player) = (player.position, player.acted_at, player.id);
            let (mut text, kept) = ([b' '; QUOTED_BYTES], sheet.text.len().min(QUOTED_BYTES));
            text[..kept].copy_from_slice(&sheet.text[..kept]);
            self.pending.push(Pending {
                player,
                resource,
                took,
                line,
                tick,
                text,
                awaits_inventory: true,
                awaited_tile,
            });
        }
    }

    /// The player has gone on to its next action, so what has not come never will.
    #[inline]
    fn close(&mut self, player: &Player, sheet: &mut Sheet<'_>) {
        if let Some(index) = self
            .pending
            .iter()
            .position(|pending| pending.player == player.id)
        {
            self.pending.remove(index).blame_untold(sheet.findings);
        }
    }
}
