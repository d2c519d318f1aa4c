//! Who an eject may have moved. Its victims' moves may be told just before it, after it, or never.
//! An eject names none of them, so it is noted by tile, and no player is searched for.

use std::collections::VecDeque;

use protocol::{Facing, Heading, PlayerId, Position};

use super::pushers::Naming;
use super::{Map, WorldState};
use crate::Player;

/// How many lines before a `pex` its victims' moves may come.
pub(super) const EJECT_LINES: u32 = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ejects {
    count: u32,
    /// The count at each tile's latest eject.
    by_tile: Map<Position, u32>,
    /// The latest steps that the compass counted, newest last.
    steps: VecDeque<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Step {
    pub line: u32,
    pub player: PlayerId,
    pub from: Position,
    pub facing: Facing,
    pub heading: Heading,
}

impl Ejects {
    #[inline]
    pub fn may_have_moved(&self, player: &Player) -> bool {
        let Some(placed_at) = player.ejects_when_placed else {
            return true;
        };
        placed_at != self.count
            && player
                .position
                .and_then(|tile| self.by_tile.get(&tile))
                .is_some_and(|at| *at > placed_at)
    }

    /// The server has just told where the player is.
    #[inline]
    pub fn confirm(&self, player: &mut Player) {
        player.ejects_when_placed = Some(self.count);
    }

    #[inline]
    pub fn counted(&mut self, step: Step) {
        if self.steps.len() == EJECT_LINES as usize {
            self.steps.pop_front();
        }
        self.steps.push_back(step);
    }

    pub fn bytes(&self) -> usize {
        self.by_tile.len() * 32 + self.steps.len() * size_of::<Step>()
    }
}

impl WorldState {
    /// Whether an eject may have moved a player since its position was last told.
    #[inline]
    pub fn may_be_displaced(&self, player: &Player) -> bool {
        self.ejects.may_have_moved(player)
    }

    /// Returns the latest steps that no eject has explained, each being its player's last move.
    pub(super) fn recent_steps(&self) -> impl DoubleEndedIterator<Item = Step> {
        let is_latest = |step: &Step| {
            let moved_from = self
                .player(step.player)
                .and_then(|player| player.motion.from);
            self.now.line - step.line <= EJECT_LINES && moved_from == Some(step.from)
        };
        self.ejects.steps.iter().copied().filter(is_latest)
    }

    /// Notes an eject from a tile. The player whom `pex` names may have been moved too.
    pub(super) fn note_eject(&mut self, tile: Position) {
        // Written into the players now and then, which bounds the tiles kept and costs little for each eject.
        if self.ejects.by_tile.len() * 8 > self.players.len() {
            for player in self.players.values_mut() {
                player.ejects_when_placed = player
                    .ejects_when_placed
                    .filter(|_| !self.ejects.may_have_moved(player));
            }
            self.ejects.by_tile.clear();
        }
        self.ejects.count = self.ejects.count.saturating_add(1);
        self.ejects.by_tile.insert(tile, self.ejects.count);
        self.ejects.steps.retain(|step| {
            let is_its_latest = || {
                self.players
                    .get(&step.player)
                    .is_some_and(|it| it.motion.from == Some(tile))
            };
            let was_pushed =
                step.from == tile && self.now.line - step.line <= EJECT_LINES && is_its_latest();
            if was_pushed {
                self.compass.was_pushed(step.facing, step.heading);
                // The named player has stayed behind while another was pushed off its tile.
                if self.pushers.naming == Naming::Unknown
                    && self.compass.rules_out(step.facing, step.heading)
                {
                    self.pushers.naming = Naming::Pusher;
                }
            }
            !was_pushed
        });
    }
}
