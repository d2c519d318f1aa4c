//! Teams, eggs and rituals. A field that is `None` is one that the server has not told.

use std::sync::Arc;

use protocol::{EggId, Level, PlayerId, Position};

use crate::rules::RITUAL_TICKS;
use crate::{Life, Moment};

/// A team's place in the order in which teams were first named, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub u8);

/// A team that the server has named.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// The name as the server wrote it. Pass it through [`protocol::printable`] before showing it.
    pub name: Arc<str>,
    /// Whether a `tna` has named the team, and not only a player's `pnw` or the game's end.
    pub listed: bool,
    /// Whether the team has ever had a player.
    pub(crate) has_played: bool,
}

/// An egg on the map, from which a player can join.
#[derive(Clone, Debug, PartialEq)]
pub struct Egg {
    /// The server's number for the egg.
    pub id: EggId,
    /// The player who laid it. The eggs that a game starts with have none.
    pub parent: Option<PlayerId>,
    /// The parent's life, if the parent was alive when the egg was told.
    pub parent_life: Option<Life>,
    /// The parent's team.
    pub team: Option<TeamId>,
    /// The tile on which it lies.
    pub position: Position,
    /// The tick at which it was told.
    pub laid_at: f64,
}

/// A ritual's place in the order of starting, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RitualId(pub u32);

/// An attempt by the players on one tile to reach the next level.
#[derive(Clone, Debug, PartialEq)]
pub struct Ritual {
    /// The number that the state has given it, since the protocol has none.
    pub id: RitualId,
    /// The tile on which it is held.
    pub position: Position,
    /// The level that its players start from.
    pub level: Level,
    /// The players that its `pic` names. The reference server lists them by id, whoever began it.
    pub players: Arc<[PlayerId]>,
    /// The moment of its `pic`.
    pub started: Moment,
    /// The level in its `pic`, which on some servers is the level aimed at.
    pub(crate) told_level: Level,
    /// Whether one of its players gained a level while it was under way.
    pub(crate) has_raised_a_level: bool,
    /// How many of the ticks since its start passed while the game was paused.
    pub(crate) paused_ticks: f64,
}

impl Ritual {
    /// Returns the tick at which its result is due.
    pub fn due_tick(&self) -> f64 {
        self.started.tick + self.paused_ticks + f64::from(RITUAL_TICKS)
    }
}

/// How a ritual ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Its players gained a level.
    Succeeded,
    /// Its players kept their level.
    Failed,
    /// No result came in time, and nobody gained a level.
    TimedOut,
}
