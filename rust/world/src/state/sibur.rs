//! Learns whether this server's ritual from level 2 needs a sibur.
//!
//! The subject asks for one, and both reference servers ask for none. A ritual that succeeds
//! shows which holds, by the stones that leave its tile.

use std::cmp::Ordering;
use std::collections::VecDeque;

use protocol::{Level, Position, Resource, Stock};

use super::WorldState;
use crate::rules::{Needs, SiburRule};

/// How many tiles are watched at once. A few rituals are enough to learn from.
const MOST_WATCHED_TILES: usize = 16;

/// The evidence so far. A top-up that was never told can hide a stone, so the majority decides.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SiburEvidence {
    /// The tiles of the latest rituals from level 2 whose stones are still there, newest first.
    watched_tiles: VecDeque<Position>,
    /// How many rituals have used up a sibur.
    times_used: u32,
    /// How many rituals have used up their other stones and no sibur.
    times_spared: u32,
}

impl SiburEvidence {
    /// Starts to watch a ritual's tile, if its level is the one on which servers differ.
    pub fn ritual_started(&mut self, position: Position, level: Level) {
        self.stop_watching(position);
        if SiburRule::applies_to(level) {
            self.watched_tiles.truncate(MOST_WATCHED_TILES - 1);
            self.watched_tiles.push_front(position);
        }
    }

    /// Forgets a tile, whose stones will not be used up.
    pub fn stop_watching(&mut self, position: Position) {
        self.watched_tiles.retain(|tile| *tile != position);
    }

    /// Looks at a tile's change. Only a ritual removes a linemate and a deraumere at once.
    #[inline]
    pub fn tile_changed(&mut self, position: Position, before: &Stock, after: &Stock) {
        let lost_one = |stone: Resource| before[stone].checked_sub(after[stone]) == Some(1);
        if lost_one(Resource::Linemate) && lost_one(Resource::Deraumere) {
            self.count_ritual(position, before.beyond(after)[Resource::Sibur]);
        }
    }

    #[cold]
    fn count_ritual(&mut self, position: Position, sibur_used: u32) {
        if !self.watched_tiles.contains(&position) {
            return;
        }
        self.stop_watching(position);
        match sibur_used {
            0 => self.times_spared = self.times_spared.saturating_add(1),
            1 => self.times_used = self.times_used.saturating_add(1),
            // No ritual from level 2 takes more, so this was something else.
            _ => {}
        }
    }
}

impl WorldState {
    /// Returns what this server has shown about the sibur of the ritual from level 2.
    pub fn sibur_rule(&self) -> SiburRule {
        let evidence = &self.dialect.sibur;
        match evidence.times_used.cmp(&evidence.times_spared) {
            Ordering::Greater => SiburRule::Needed,
            Ordering::Less => SiburRule::NotNeeded,
            Ordering::Equal => SiburRule::Unknown,
        }
    }

    /// Returns what a ritual from `level` needs on this server, or `None` at the last level.
    /// The subject's table holds until the server shows otherwise.
    pub fn ritual_needs(&self, level: Level) -> Option<Needs> {
        self.sibur_rule().ritual_needs(level)
    }
}
