//! Learns from the stream which changes a server pushes.
//!
//! Two changes have no event to announce them. A *top-up* is the server adding resources to the
//! map, which it does every 20 ticks. *Hunger* is a player's food running down.

use std::time::Duration;

use protocol::{Facing, Level, Message, PlayerId, Position, Resource, Stock};
use world::WorldState;

/// How many pushes prove that top-ups or hunger are pushed. A single one may be an operator at the
/// server's console, or a late answer.
const PUSHES_FOR_PROOF: u8 = 3;

/// Pushes that come closer together than this count as one.
const BETWEEN_PUSHES: Duration = Duration::from_millis(100);

/// A tile that is told within this many lines of an event is about that event.
const LINES_ABOUT_EVENT: u32 = 2;

/// For this many ticks after joining, a player's inventory is only being introduced.
const JOINING_TICKS: f64 = 1.0;

/// What a server has shown about the changes that it pushes.
#[derive(Debug, Default)]
pub(super) struct KnownPushes {
    /// It sends `ppo` when a player steps to another tile.
    pub moves: bool,
    /// It sends `ppo` when a player turns.
    pub turns: bool,
    /// It sends `plv` when a player rises.
    pub levels: bool,
    /// It has left a player's position untold, in a way that only a `ppo` request can mend.
    ///
    /// Rounds and follow-ups ask for `ppo` only then, since it crashes the 2024 reference server.
    pub withholds_positions: bool,
    top_ups: PushCount,
    hunger: PushCount,
    /// The line of the latest event that may have changed a tile.
    last_tile_event: u32,
}

/// What may have made the server send a message.
#[derive(Clone, Copy, Debug)]
pub(super) struct PushTrigger {
    /// A request for it was out, so it proves nothing about what is pushed.
    pub may_be_answer: bool,
    /// It was expected as the effect of an event, so it is neither a top-up nor hunger.
    pub follows_event: bool,
}

impl KnownPushes {
    /// Returns whether the server sends `bct` when it adds resources to the map.
    pub fn top_ups(&self) -> bool {
        self.top_ups.is_proof()
    }

    /// Returns whether the server sends `pin` when a player's food runs down.
    pub fn hunger(&self) -> bool {
        self.hunger.is_proof()
    }

    /// Takes note of an event that may change a tile.
    ///
    /// The tile that is told next is then about that event, wherever the player seems to be.
    #[inline]
    pub fn note_tile_event(&mut self, world: &WorldState) {
        // The bound leaves room for the addition in `learn_from_tile`.
        self.last_tile_event = world.now().line.min(u32::MAX - LINES_ABOUT_EVENT);
    }

    /// Learns from a message, by comparing it with the `world` that it has not changed yet.
    #[inline]
    pub fn learn(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        cause: PushTrigger,
        now: Duration,
    ) {
        match *message {
            Message::PlayerPosition {
                id,
                position,
                facing,
            } if !cause.may_be_answer => self.learn_from_position(world, id, position, facing),
            Message::PlayerLevel { id, level } if !cause.may_be_answer => {
                self.learn_from_level(world, id, level);
            }
            Message::Inventory { id, stock, .. } if !cause.follows_event => {
                self.learn_from_food(world, id, stock[Resource::Food], cause, now);
            }
            Message::Tile { position, stock } if !cause.follows_event => {
                self.learn_from_tile(world, position, &stock, cause, now);
            }
            _ => {}
        }
    }

    #[inline]
    fn learn_from_position(
        &mut self,
        world: &WorldState,
        id: PlayerId,
        position: Position,
        facing: Option<Facing>,
    ) {
        let Some(player) = world.player(id) else {
            return;
        };
        let Some(position_before) = player.position else {
            return;
        };
        if position_before != position {
            self.moves = true;
        } else if player.facing != facing {
            self.turns = true;
        }
    }

    #[inline]
    fn learn_from_level(&mut self, world: &WorldState, id: PlayerId, level: Level) {
        if !self.levels
            && let Some(player) = world.player(id)
            && let Some(level_before) = player.level
        {
            self.levels = level_before < level;
        }
    }

    #[inline]
    fn learn_from_food(
        &mut self,
        world: &WorldState,
        id: PlayerId,
        food: u32,
        cause: PushTrigger,
        now: Duration,
    ) {
        if cause.may_be_answer {
            // News that had to be asked for was not pushed, so the proof starts again.
            if has_eaten(world, id, food) {
                self.hunger = PushCount::default();
            }
        } else if self.hunger.can_count(now) && has_eaten(world, id, food) {
            self.hunger.count(now);
        }
    }

    #[inline]
    fn learn_from_tile(
        &mut self,
        world: &WorldState,
        position: Position,
        stock: &Stock,
        cause: PushTrigger,
        now: Duration,
    ) {
        if world.now().line <= self.last_tile_event + LINES_ABOUT_EVENT {
            return;
        }
        let Some(stock_before) = world.tile(position) else {
            return;
        };
        if cause.may_be_answer {
            // News that had to be asked for was not pushed, so the proof starts again.
            if stock != stock_before {
                self.top_ups = PushCount::default();
            }
        } else if self.top_ups.can_count(now) {
            // A top-up takes nothing away, and on an empty tile no player can be the cause.
            let has_lost_nothing = stock.covers(stock_before);
            if has_lost_nothing && world.players_on(position).next().is_none() {
                self.top_ups.count(now);
            }
        }
    }
}

/// Returns whether `food` is less than the player was last known to have.
#[inline]
fn has_eaten(world: &WorldState, id: PlayerId, food: u32) -> bool {
    let Some(player) = world.player(id) else {
        return false;
    };
    let Some(inventory) = &player.inventory else {
        return false;
    };
    let is_settled = player.joined_at + JOINING_TICKS < world.now().tick;
    is_settled && food < inventory[Resource::Food]
}

/// Counts the separate times that one kind of change was pushed, until they are proof.
#[derive(Debug, Default)]
struct PushCount {
    pushes: u8,
    /// A push before this time belongs with the last one.
    next_counts_at: Duration,
}

impl PushCount {
    fn is_proof(&self) -> bool {
        self.pushes == PUSHES_FOR_PROOF
    }

    /// Returns whether a push at this time would add to the proof.
    #[inline]
    fn can_count(&self, now: Duration) -> bool {
        self.pushes < PUSHES_FOR_PROOF && now >= self.next_counts_at
    }

    fn count(&mut self, now: Duration) {
        self.pushes += 1;
        self.next_counts_at = now + BETWEEN_PUSHES;
    }
}
