//! What there is on the map beside resources: players, eggs and rituals.

use std::collections::VecDeque;

use protocol::bot::{BadCommand, Command};
use protocol::{EggId, Heading, Level, PlayerId, Position, Stock};

use crate::{News, Time};

/// A line from a bot. Even one that is no command waits its turn in the queue, and is answered.
pub type Order = Result<Command, BadCommand>;

/// Who gives a player its orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A bot at the other end of a connection, which knows only what it is [told](crate::Told).
    Remote,
    /// A built-in bot, which reads the game itself and is told nothing.
    BuiltIn,
}

/// A living player.
#[derive(Clone, Debug)]
pub struct Player {
    /// Its id, which no other player of the game ever has.
    pub id: PlayerId,
    /// Its team, as a place in [`Game::teams`](crate::Game::teams).
    pub team: usize,
    /// The tile on which it stands.
    pub position: Position,
    /// The way that it faces.
    pub heading: Heading,
    /// Its level.
    pub level: Level,
    /// What it holds. The unit of food that it is living on is not counted.
    pub inventory: Stock,
    /// Whether it is in a ritual, during which its orders wait.
    pub is_frozen: bool,
    /// Who gives it its orders.
    pub control: Control,
    /// Whether it began the ritual that it is in. Its `Incantation` is then a pending order.
    pub(crate) is_ritual_starter: bool,
    pub(crate) running: Option<RunningOrder>,
    /// The orders that come after the running one.
    pub(crate) waiting: VecDeque<Order>,
    /// When it must eat its next unit of food, or starve.
    pub(crate) next_meal_at: Time,
}

impl Player {
    /// Returns whether an order submitted now would start at once.
    pub fn is_idle(&self) -> bool {
        !self.is_frozen && self.pending_orders() == 0
    }

    /// Returns all that a new observer is told of it, as the news of its joining.
    pub fn joined_news(&self) -> News {
        News::Joined {
            id: self.id,
            position: self.position,
            heading: self.heading,
            level: self.level,
            team: self.team,
        }
    }

    /// Returns where it stands and the way that it faces, as the news of a move of its own.
    pub fn position_news(&self) -> News {
        News::Moved {
            id: self.id,
            position: self.position,
            heading: self.heading,
            pushed: false,
        }
    }

    /// Returns what it holds, as the news of a change of its own making.
    pub fn inventory_news(&self) -> News {
        News::Inventory {
            id: self.id,
            position: self.position,
            stock: self.inventory,
            hunger: false,
        }
    }

    /// Returns when it next eats, or its running order ends.
    pub(crate) fn next_event(&self) -> Time {
        match &self.running {
            Some(running) if !self.is_frozen => running.ends_at.min(self.next_meal_at),
            _ => self.next_meal_at,
        }
    }

    pub(crate) fn pending_orders(&self) -> usize {
        usize::from(self.running.is_some() || self.is_ritual_starter) + self.waiting.len()
    }
}

/// An order that has started. It takes effect when its time is up.
#[derive(Clone, Debug)]
pub(crate) struct RunningOrder {
    pub order: Order,
    pub ends_at: Time,
}

/// A free place in a team.
#[derive(Clone, Debug)]
pub struct Egg {
    /// Its id, which no other egg of the game ever has.
    pub id: EggId,
    /// Who laid it. The eggs that a game starts with have no parent.
    pub parent: Option<PlayerId>,
    /// Its team, as a place in [`Game::teams`](crate::Game::teams).
    pub team: usize,
    /// The tile on which it lies.
    pub position: Position,
}

impl Egg {
    /// Returns the news of its laying.
    pub fn laid_news(&self) -> News {
        News::EggLaid {
            id: self.id,
            parent: self.parent,
            position: self.position,
        }
    }
}

/// A ritual that is under way.
#[derive(Clone, Debug)]
pub struct Ritual {
    /// The tile on which it is held.
    pub position: Position,
    /// Who began it.
    pub starter: PlayerId,
    /// Who takes part, from the oldest.
    pub players: Vec<PlayerId>,
    /// The level that they have before it.
    pub level: Level,
    pub(crate) ends_at: Time,
}
