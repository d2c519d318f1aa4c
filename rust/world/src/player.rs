//! A player, and what is kept of its latest moves and actions.

use protocol::{Facing, Heading, Level, MapSize, PlayerId, Position, Resource, Stock};

use crate::{Moment, RitualId, TeamId};

/// A player's place in the order of joining, from 0. Unlike an id, it is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Life(pub u32);

/// A player in the game. A field that is `None` is one that the server has not told.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The server's number for the player. Some servers give it to another after a death.
    pub id: PlayerId,
    /// The number that tells this player from every other of the game.
    pub life: Life,
    /// The team for which it plays.
    pub team: Option<TeamId>,
    /// The player who laid its egg.
    pub parent: Option<Life>,
    /// The tile on which it stands.
    pub position: Option<Position>,
    /// The server's number for the way it faces. [`Compass`](crate::Compass) says what that means.
    pub facing: Option<Facing>,
    /// The level that it has reached.
    pub level: Option<Level>,
    /// Whether its level follows from a ritual's success, and was never told.
    pub level_is_inferred: bool,
    /// What it carried when the server last told.
    pub inventory: Option<Stock>,
    /// The tick at which its inventory was last told.
    pub inventory_at: f64,
    /// The ritual in which it is taking part.
    pub ritual: Option<RitualId>,
    /// The tick at which it appeared.
    pub joined_at: f64,
    /// Its latest move or turn.
    pub motion: Motion,
    /// Its latest steps.
    pub trail: Trail,
    /// Its latest take, drop, eject or fork.
    pub gesture: Option<TimedGesture>,
    /// The tick of its latest broadcast, other than those within [`Self::SHOUT_SECONDS`] of this.
    pub shouted_at: Option<f64>,
    /// The tick at which hunger last took one of its food.
    pub digested_at: Option<f64>,
    /// The moment at which it last picked up food.
    pub last_meal: Option<Moment>,
    pub(crate) tracking: Tracking,
}

/// What the state remembers of a player only in order to understand later lines about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tracking {
    /// The tick of its latest action, or of its joining if it has done nothing yet.
    pub acted_at: f64,
    /// How many ejects the game had had when its position was last told. It is `None` once an
    /// eject is known to have happened on its tile since.
    pub ejects_when_placed: Option<u32>,
    /// The food that it has taken since its last inventory, less the food that it has dropped.
    pub food_handled: i8,
    /// How many takes and drops it has made since its last inventory.
    pub items_handled: u8,
    /// The tick at which its food last changed, or was first told.
    pub food_changed_at: f64,
    /// The orientation in its `pnw`, until a `ppo` tells one.
    pub join_facing: Option<Facing>,
    /// Whether its ritual is said to have succeeded, though no `plv` has come yet.
    pub awaits_level: bool,
    /// The level that it had, if the latest change was a fall.
    pub level_before_fall: Option<Level>,
    /// Whether the server has answered a request about it with someone else's data.
    pub gets_false_answers: bool,
}

impl Player {
    /// Broadcasts within this time of [`Self::shouted_at`] count as part of that one, so that
    /// the ripple which is drawn for it can finish.
    pub const SHOUT_SECONDS: f64 = 1.2;

    /// Makes a player who appears at `tick`, and of whom nothing else is known.
    pub(crate) fn new(id: PlayerId, life: Life, tick: f64) -> Self {
        Self {
            id,
            life,
            team: None,
            parent: None,
            position: None,
            facing: None,
            level: None,
            level_is_inferred: false,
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
            tracking: Tracking {
                acted_at: tick,
                food_changed_at: tick,
                ..Tracking::default()
            },
        }
    }

    /// Returns how much food the player had when its inventory was last told.
    #[inline]
    pub(crate) fn food(&self) -> Option<u32> {
        Some(self.inventory.as_ref()?[Resource::Food])
    }
}

/// Where a player's latest move or turn began. Any instant of its animation follows from this.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// The tile on which the player stood.
    pub from: Option<Position>,
    /// The way that the player faced.
    pub from_facing: Option<Facing>,
    /// The tick at which the move or turn was told.
    pub tick: f64,
}

/// Something that a player does on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// It picks a resource up.
    Take(Resource),
    /// It puts a resource down.
    Drop(Resource),
    /// It pushes the other players off its tile.
    Eject,
    /// It starts to lay an egg.
    Lay,
}

/// A gesture, and when it was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedGesture {
    /// What the player did.
    pub gesture: Gesture,
    /// The tick at which the server told it.
    pub tick: f64,
}

/// The last 32 steps of an unbroken walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trail {
    /// The heading of each step, with the latest in the lowest bits. Packing them keeps a player
    /// small, and free of allocations.
    headings: u64,
    length: u8,
}

/// One step of a [`Trail`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrailStep {
    /// The tile that the player left.
    pub from: Position,
    /// The direction in which it left.
    pub heading: Heading,
}

impl Trail {
    const BITS_PER_STEP: u8 = 2;
    const STEP_MASK: u64 = (1 << Self::BITS_PER_STEP) - 1;
    const MOST_STEPS: u8 = u64::BITS as u8 / Self::BITS_PER_STEP;

    /// Adds a step. If the trail is full, it loses its oldest.
    #[inline]
    pub(crate) fn push(&mut self, heading: Heading) {
        self.headings = (self.headings << Self::BITS_PER_STEP) | heading as u64;
        self.length = (self.length + 1).min(Self::MOST_STEPS);
    }

    /// Goes through the steps that led to the tile `end`, the latest first.
    pub fn walk_back(self, size: MapSize, end: Position) -> impl Iterator<Item = TrailStep> {
        let mut from = end;
        (0..self.length).map(move |steps_ago| {
            let heading = self.heading(steps_ago);
            from = size.offset(from, heading.opposite().step());
            TrailStep { from, heading }
        })
    }

    fn heading(self, steps_ago: u8) -> Heading {
        let bits = self.headings >> (Self::BITS_PER_STEP * steps_ago);
        Heading::ALL[(bits & Self::STEP_MASK) as usize]
    }
}
