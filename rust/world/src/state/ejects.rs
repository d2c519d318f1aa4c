//! Which players an eject may have moved.
//!
//! An eject pushes everyone else off the pusher's tile. The server may tell those moves just
//! before the `pex`, after it, or never. Searching all players at each eject would be slow, so
//! ejects are numbered and noted by tile. A player may then have been moved if its tile has had an
//! eject since its position was last told.

use std::collections::VecDeque;

use protocol::{Facing, Heading, PlayerId, Position};

use super::memory::MAP_ENTRY_BYTES;
use super::players::Players;
use super::pushers::EjectNaming;
use super::{Map, WorldState};
use crate::Player;

/// How many lines before a `pex` its victims' moves may come.
pub(super) const EJECT_LINES: u32 = 32;
/// At most one tile is noted for this many players. Then the notes are written into the players,
/// which bounds their memory and costs little for each eject.
const PLAYERS_PER_NOTED_TILE: usize = 8;

/// Where ejects have happened, and the steps that may yet turn out to be their work.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Ejects {
    count: u32,
    /// The number of each tile's latest eject, counted from 1.
    latest_by_tile: Map<Position, u32>,
    /// The latest steps that the compass has counted, newest last.
    steps: VecDeque<AssumedWalk>,
}

/// A move by one tile, which was taken for a walk straight ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct AssumedWalk {
    pub line: u32,
    pub player: PlayerId,
    pub from: Position,
    /// The way that the player faced.
    pub facing: Facing,
    /// The way that the player went.
    pub heading: Heading,
}

impl AssumedWalk {
    /// Returns whether a `pex` on `line` may be about this step: it is recent, and its player has
    /// not moved or turned since.
    fn is_current(&self, line: u32, players: &Players) -> bool {
        if line - self.line > EJECT_LINES {
            return false;
        }
        let player = players.get(self.player);
        player.is_some_and(|player| player.motion.from == Some(self.from))
    }
}

impl Ejects {
    /// Returns whether the player's tile has had an eject since its position was last told.
    #[inline]
    pub fn may_have_moved(&self, player: &Player) -> bool {
        let Some(count_when_placed) = player.tracking.ejects_when_placed else {
            return true;
        };
        // This is the usual case, and it needs no look-up.
        if count_when_placed == self.count {
            return false;
        }
        let Some(tile) = player.position else {
            return false;
        };
        let latest = self.latest_by_tile.get(&tile);
        latest.is_some_and(|latest| *latest > count_when_placed)
    }

    /// Notes that the server has just told where the player is.
    #[inline]
    pub fn confirm_position(&self, player: &mut Player) {
        player.tracking.ejects_when_placed = Some(self.count);
    }

    /// Keeps a step for as long as a `pex` may still explain it.
    #[inline]
    pub fn remember_step(&mut self, step: AssumedWalk) {
        if self.steps.len() == EJECT_LINES as usize {
            self.steps.pop_front();
        }
        self.steps.push_back(step);
    }

    /// Returns roughly how much memory this holds.
    pub fn bytes(&self) -> usize {
        let bytes_per_tile = size_of::<(Position, u32)>() + MAP_ENTRY_BYTES;
        self.latest_by_tile.len() * bytes_per_tile + self.steps.len() * size_of::<AssumedWalk>()
    }
}

impl WorldState {
    /// Returns whether an eject may have moved a player since its position was last told.
    #[inline]
    pub fn may_be_displaced(&self, player: &Player) -> bool {
        self.ejects.may_have_moved(player)
    }

    /// Goes through the steps that a `pex` on this line may be about, the oldest first.
    pub(super) fn recent_steps(&self) -> impl DoubleEndedIterator<Item = AssumedWalk> {
        let steps = self.ejects.steps.iter().copied();
        steps.filter(|step| step.is_current(self.now.line, &self.players))
    }

    /// Notes an eject from a tile. The player whom `pex` names may have been moved too.
    pub(super) fn note_eject(&mut self, tile: Position) {
        if self.ejects.latest_by_tile.len() * PLAYERS_PER_NOTED_TILE > self.players.len() {
            self.write_ejects_into_players();
        }
        self.ejects.count = self.ejects.count.saturating_add(1);
        self.ejects.latest_by_tile.insert(tile, self.ejects.count);
        self.take_back_steps_off(tile);
    }

    fn write_ejects_into_players(&mut self) {
        for player in self.players.iter_mut() {
            if self.ejects.may_have_moved(player) {
                player.tracking.ejects_when_placed = None;
            }
        }
        self.ejects.latest_by_tile.clear();
    }

    /// Makes the compass forget the steps that have just left the tile of an eject.
    fn take_back_steps_off(&mut self, tile: Position) {
        let dialect = &mut self.dialect;
        self.ejects.steps.retain(|step| {
            let was_pushed = step.from == tile && step.is_current(self.now.line, &self.players);
            if was_pushed {
                dialect.compass.take_back_step(step.facing, step.heading);
                // The named player has stayed behind while another was pushed off its tile.
                if dialect.eject_naming == EjectNaming::Unknown
                    && dialect.compass.rules_out(step.facing, step.heading)
                {
                    dialect.eject_naming = EjectNaming::Pusher;
                }
            }
            !was_pushed
        });
    }
}
