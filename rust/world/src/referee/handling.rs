//! Takes and drops. Each should be followed by the inventory and the tile, both changed to match.

mod exchange;

use foldhash::HashSet;
use protocol::{PlayerId, Position, Request, Resource};

use super::change::{Change, ToldInventory, ToldTile};
use super::context::{Context, Notes};
use super::quote::ShortQuote;
use crate::{Code, Event, Findings, Player, WorldState};
use exchange::Exchange;

/// A server may send the updates of a whole tick after its events.
const MOST_PENDING: usize = 256;

/// An update this near a take or a drop shows that one and no other.
const NEAR_LINES: u32 = 2;

/// Pairs each take and drop with the `pin` and the `bct` that go with it.
#[derive(Debug, Default)]
pub(super) struct Handling {
    /// Oldest first, and at most one for each player.
    pending: Vec<Pending>,
    /// The living players who have taken or dropped something since their inventory was told.
    outdated_inventories: HashSet<PlayerId>,
    /// The line of the latest update that followed a take or a drop. It cannot belong to the next
    /// one too.
    last_paired_line: u32,
}

/// A take or a drop whose updates have not all come.
#[derive(Debug)]
struct Pending {
    player: PlayerId,
    tick: f64,
    awaits_inventory: bool,
    awaited_tile: Option<Position>,
    /// The inventory was up to date before, so the next one can be compared with it.
    inventory_was_current: bool,
    /// The tile was up to date before, and nobody else has touched it since.
    tile_was_current: bool,
    exchange: Exchange,
}

impl Handling {
    /// Pairs a `pin` with its player's waiting take or drop, and judges that if nothing more is
    /// due.
    #[inline]
    pub fn inventory(&mut self, inventory: &ToldInventory, context: &mut Context<'_>) {
        self.forget_outdated(inventory.player);
        let Some(index) = self.index_of(inventory.player) else {
            return;
        };
        let pending = &mut self.pending[index];
        if !pending.awaits_inventory {
            return;
        }
        pending.awaits_inventory = false;
        self.last_paired_line = context.line;
        if pending.inventory_was_current && pending.is_near(context) {
            pending.exchange.see_inventory(inventory.change, context);
        }
        self.judge_complete(context.notes);
    }

    /// Pairs a `bct` with every take and drop that waits for its tile, and judges those now
    /// complete.
    #[inline]
    pub fn tile(&mut self, tile: &ToldTile, context: &mut Context<'_>) {
        if self.pending.is_empty() {
            return;
        }
        for pending in &mut self.pending {
            if pending.awaited_tile != Some(tile.position) {
                continue;
            }
            pending.awaited_tile = None;
            self.last_paired_line = context.line;
            if pending.tile_was_current && pending.is_near(context) {
                pending.exchange.see_tile(tile.change(), context);
            }
        }
        self.judge_complete(context.notes);
    }

    /// Starts a wait at a take or a drop. A move gives the wait up, and a death excuses it.
    #[inline(always)]
    pub fn event(&mut self, world: &WorldState, event: Event<'_>, context: &mut Context<'_>) {
        match event {
            Event::Took { player, resource } => {
                self.expect(world, player, Change::Gained(resource), context);
            }
            Event::Dropped { player, resource } => {
                self.expect(world, player, Change::Lost(resource), context);
            }
            Event::Moved { player, .. } => self.give_up_on(player.id, context.notes),
            Event::Died(player) => {
                // Nothing more is owed about a dead player.
                self.pending.retain(|pending| pending.player != player.id);
                self.forget_outdated(player.id);
            }
            _ => {}
        }
    }

    /// Reports what the observer had to ask for, if its take or drop came before the tick
    /// `overdue`.
    pub fn asked(&mut self, request: Request, overdue: f64, findings: &mut Findings) {
        for pending in &mut self.pending {
            if pending.tick > overdue {
                continue;
            }
            let quote = &pending.exchange.quote;
            if pending.awaits_inventory && request == Request::Inventory(pending.player) {
                pending.awaits_inventory = false;
                self.outdated_inventories.insert(pending.player);
                quote.report(Code::UntoldInventory, findings);
            }
            if pending.awaited_tile.map(Request::Tile) == Some(request) {
                pending.awaited_tile = None;
                quote.report(Code::UntoldTile, findings);
            }
        }
    }

    /// Judges the last takes and drops by what came. What did not come may have been on its way.
    pub fn finish(&mut self, notes: &mut Notes) {
        for pending in self.pending.drain(..) {
            pending.exchange.judge(notes);
        }
    }

    /// Starts to wait for the updates of a take or a drop, which should change the inventory by
    /// `claimed`.
    #[inline]
    fn expect(
        &mut self,
        world: &WorldState,
        player: &Player,
        claimed: Change,
        context: &mut Context<'_>,
    ) {
        self.give_up_on(player.id, context.notes);
        if self.pending.len() == MOST_PENDING {
            self.give_up(0, context.notes);
        }
        let told = self.told_before(player, claimed, context);
        if told.inventory && told.tile {
            return;
        }
        let mut pending = Pending {
            player: player.id,
            tick: world.now().tick,
            awaits_inventory: !told.inventory,
            awaited_tile: None,
            inventory_was_current: !self.outdated_inventories.contains(&player.id),
            tile_was_current: false,
            exchange: Exchange::new(claimed, ShortQuote::new(context.line, context.text)),
        };
        if let Change::Lost(resource) = claimed
            && let Some(inventory) = &player.inventory
            && pending.inventory_was_current
            && !told.inventory
        {
            pending.exchange.source_was_empty = inventory[resource] == 0;
        }
        if let Some(position) = player.position
            && !told.tile
        {
            self.await_tile(world, position, &mut pending, context.notes);
        }
        self.pending.push(pending);
    }

    #[inline]
    fn told_before(&self, player: &Player, claimed: Change, context: &Context<'_>) -> ToldBefore {
        let is_free = |line| line > self.last_paired_line && context.is_within(NEAR_LINES, line);
        let inventory = context.notes.last_inventory.as_ref();
        let inventory = inventory.filter(|told| is_free(told.line) && told.player == player.id);
        let tile = context.notes.last_tile.as_ref();
        let tile = tile.filter(|told| is_free(told.line) && Some(told.position) == player.position);

        // Alone, an inventory may be food running down and a tile may be a top-up, so it counts
        // only if it shows a change that neither of those makes.
        let both_came = inventory.is_some() && tile.is_some();
        let inventory_shows_it = inventory.is_some_and(|told| told.change == claimed)
            && claimed != Change::Lost(Resource::Food);
        let tile_shows_it = tile.is_some_and(|told| told.change().reversed() == claimed)
            && matches!(claimed, Change::Gained(_));
        ToldBefore {
            inventory: both_came || inventory_shows_it,
            tile: both_came || tile_shows_it,
        }
    }

    #[inline]
    fn await_tile(
        &mut self,
        world: &WorldState,
        position: Position,
        pending: &mut Pending,
        notes: &mut Notes,
    ) {
        if pending.exchange.claimed == Change::Gained(Resource::Food)
            && let Some(tile) = notes.freshness.fresh_tile(world, position)
        {
            pending.exchange.source_was_empty = tile[Resource::Food] == 0;
        }
        pending.awaited_tile = Some(position);
        pending.tile_was_current = notes.freshness.is_current(world, position);
        notes.freshness.outdate(world, position);
        // The next `bct` may show several exchanges at once, so it proves nothing of the others.
        for other in &mut self.pending {
            if other.awaited_tile == Some(position) {
                other.tile_was_current = false;
            }
        }
    }

    #[inline]
    fn judge_complete(&mut self, notes: &mut Notes) {
        self.pending.retain(|pending| {
            let is_waiting = pending.awaits_inventory || pending.awaited_tile.is_some();
            if !is_waiting {
                pending.exchange.judge(notes);
            }
            is_waiting
        });
    }

    /// The player has gone on to its next action, so what has not come never will.
    #[inline]
    fn give_up_on(&mut self, player: PlayerId, notes: &mut Notes) {
        if let Some(index) = self.index_of(player) {
            self.give_up(index, notes);
        }
    }

    fn give_up(&mut self, index: usize, notes: &mut Notes) {
        let pending = self.pending.remove(index);
        let quote = &pending.exchange.quote;
        if pending.awaits_inventory {
            self.outdated_inventories.insert(pending.player);
            quote.report(Code::UntoldInventory, &mut notes.findings);
        }
        if pending.awaited_tile.is_some() {
            quote.report(Code::UntoldTile, &mut notes.findings);
        }
        pending.exchange.judge(notes);
    }

    #[inline]
    fn forget_outdated(&mut self, player: PlayerId) {
        // The set is empty on most servers, and `remove` would hash the id all the same.
        if !self.outdated_inventories.is_empty() {
            self.outdated_inventories.remove(&player);
        }
    }

    #[inline]
    fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.pending
            .iter()
            .position(|pending| pending.player == player)
    }
}

impl Pending {
    #[inline]
    fn is_near(&self, context: &Context<'_>) -> bool {
        context.is_within(NEAR_LINES, self.exchange.quote.line)
    }
}

/// Which updates came just before their take or drop, as some servers send them.
struct ToldBefore {
    inventory: bool,
    tile: bool,
}
