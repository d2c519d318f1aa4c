//! Teams, players, eggs and rituals. An `Option` is something the server has not told.

use std::sync::Arc;

use protocol::{EggId, Facing, Heading, Level, MapSize, PlayerId, Position, Resource, Stock};

use crate::Moment;

/// A team's place in the order of appearance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub u8);

#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    /// As the server wrote it: pass it through `protocol::printable` before showing it.
    pub name: Arc<str>,
    /// Named by `tna`, and not only by a player.
    pub listed: bool,
    pub has_played: bool,
}

/// A player's place in the order of joining. Unlike its id, it is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Life(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub id: PlayerId,
    pub life: Life,
    pub team: Option<TeamId>,
    pub parent: Option<Life>,
    pub position: Option<Position>,
    /// Read it through `WorldState::compass`.
    pub facing: Option<Facing>,
    pub level: Option<Level>,
    pub inventory: Option<Stock>,
    /// When the inventory was last told.
    pub inventory_at: f64,
    pub ritual: Option<RitualId>,
    pub joined_at: f64,
    pub motion: Motion,
    pub trail: Trail,
    /// The latest action other than a move, and its tick.
    pub gesture: Option<(Gesture, f64)>,
    /// The latest broadcast to get a ripple: those in the next `SHOUT_SECONDS` share it.
    pub shouted_at: Option<f64>,
    /// When its food last ran down by one.
    pub digested_at: Option<f64>,
    pub last_meal: Option<Moment>,
    pub(crate) acted_at: f64,
    /// How many ejects the game had had when its position was last told; `None` once one is known to have hit it.
    pub(crate) ejects_when_placed: Option<u32>,
    /// Food taken less food dropped since the last inventory.
    pub(crate) food_handled: i8,
    /// How many takes and drops it has made since the last inventory.
    pub(crate) items_handled: u8,
    /// When its food last changed, or was first told.
    pub(crate) food_changed_at: f64,
    /// The orientation in its `pnw`, until a `ppo` tells one.
    pub(crate) join_facing: Option<Facing>,
    /// Its ritual is said to have succeeded, and no `plv` has come yet.
    pub(crate) awaits_level: bool,
    /// Whether its level follows from a ritual's success, and was never told.
    pub level_is_inferred: bool,
    /// The level that it had, if the latest change was a fall.
    pub(crate) level_before_fall: Option<Level>,
    /// The server has answered a request about it with someone else's data.
    pub(crate) gets_false_answers: bool,
}

impl Player {
    pub const SHOUT_SECONDS: f64 = 1.2;

    pub(crate) fn new(id: PlayerId, life: Life, tick: f64) -> Self {
        Self {
            id,
            life,
            team: None,
            parent: None,
            position: None,
            facing: None,
            level: None,
            inventory: None,
            inventory_at: tick,
            ritual: None,
            joined_at: tick,
            motion: Motion::default(),
            trail: Trail::default(),
            gesture: None,
            shouted_at: None,
            digested_at: None,
            last_meal: None,
            acted_at: f64::NEG_INFINITY,
            ejects_when_placed: None,
            food_handled: 0,
            items_handled: 0,
            food_changed_at: tick,
            join_facing: None,
            awaits_level: false,
            level_is_inferred: false,
            level_before_fall: None,
            gets_false_answers: false,
        }
    }
}

/// The latest move or turn, from which any instant of its animation follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub from: Option<Position>,
    pub from_facing: Option<Facing>,
    pub tick: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Take(Resource),
    Drop(Resource),
    Eject,
    Lay,
}

/// The last 32 steps of an unbroken walk, two bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    steps: u64,
    length: u8,
}

impl Trail {
    #[inline]
    pub(crate) fn push(&mut self, heading: Heading) {
        self.steps = self.steps << 2 | heading as u64;
        self.length = (self.length + 1).min(32);
    }

    /// Walks back from `end`: each tile left, and the heading on which it was left.
    pub fn walk_back(
        self,
        size: MapSize,
        end: Position,
    ) -> impl Iterator<Item = (Position, Heading)> {
        (0..self.length).scan(end, move |position, age| {
            let heading = Heading::ALL[(self.steps >> (2 * age) & 3) as usize];
            *position = size.offset(*position, heading.turned(2).step());
            Some((*position, heading))
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Egg {
    pub id: EggId,
    pub parent: Option<PlayerId>,
    pub parent_life: Option<Life>,
    pub team: Option<TeamId>,
    pub position: Position,
    pub laid_at: f64,
}

/// A ritual's place in the order of starting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RitualId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Ritual {
    pub id: RitualId,
    pub position: Position,
    /// The level that its players start from.
    pub level: Level,
    pub players: Arc<[PlayerId]>,
    pub started: Moment,
    /// The L of its `pic`.
    pub(crate) told_level: Level,
    /// One of its players has gained a level.
    pub(crate) raised: bool,
    /// How many of the ticks since its start passed while the game stood still.
    pub(crate) paused_ticks: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Succeeded,
    Failed,
    /// No result came in time, and nobody rose.
    TimedOut,
}
