//! What there is on the map beside resources: players, eggs and rituals.

use std::collections::VecDeque;

use protocol::{EggId, Heading, Level, PlayerId, Position, Stock};

use crate::{Action, News};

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
    /// Whether it is in a ritual, during which its actions wait.
    pub is_frozen: bool,
    pub(crate) running: Option<RunningAction>,
    /// The actions that come after the running one.
    pub(crate) waiting: VecDeque<Action>,
    /// The tick at which it must eat its next unit of food, or starve.
    pub(crate) next_meal_tick: u32,
}

impl Player {
    /// Returns whether an action submitted now would start at once.
    pub fn is_idle(&self) -> bool {
        !self.is_frozen && self.pending_actions() == 0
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

    pub(crate) fn pending_actions(&self) -> usize {
        usize::from(self.running.is_some()) + self.waiting.len()
    }
}

/// An action that has started. It takes effect when its time is up.
#[derive(Clone, Debug)]
pub(crate) struct RunningAction {
    pub action: Action,
    pub ticks_left: u32,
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
    /// Who takes part. The one who began it comes first.
    pub players: Vec<PlayerId>,
    /// The level that they have before it.
    pub level: Level,
    pub(crate) end_tick: u32,
}
