//! One bot's choice of its next action.

use std::collections::BTreeMap;

use protocol::bot::Command;
use protocol::{PlayerId, Position, Resource};
use simulation::{Game, Player};

use crate::squads::Squads;

/// A bot stops what it is doing to eat when it has less food than this.
const HUNGRY_FOOD: u32 = 5;

/// It then goes on eating until it has this much.
pub(crate) const FED_FOOD: u32 = 14;

/// What a bot remembers from one action to the next.
#[derive(Debug)]
pub(crate) struct Memory {
    /// Whether it is gathering food, and so will not come to a ritual.
    pub is_eating: bool,
    /// The tile that it is walking to.
    pub target: Option<Position>,
    /// The tile to which it has called its partners, if it leads their next ritual.
    pub meeting_place: Option<Position>,
    /// A troublemaker spoils only one ritual, or no team would ever win.
    pub has_spoiled_a_ritual: bool,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            is_eating: true,
            target: None,
            meeting_place: None,
            has_spoiled_a_ritual: false,
        }
    }
}

/// What a bot does next.
pub(crate) enum Decision {
    Act(Command),
    /// It disconnects.
    Leave,
}

/// One bot while it decides, with all that it may look at and change.
pub(crate) struct Bot<'a> {
    pub game: &'a Game,
    pub player: &'a Player,
    pub random: &'a mut fastrand::Rng,
    /// Every bot's, since partners plan their ritual together.
    pub memories: &'a mut BTreeMap<PlayerId, Memory>,
    pub squads: &'a mut Squads,
}

impl Bot<'_> {
    /// Chooses the next action. A squad's bot puts eating first, then laying an egg, and then the
    /// next level. Any other bot makes trouble.
    pub fn decide(&mut self) -> Decision {
        let id = self.player.id;
        if !self.squads.has(id) {
            return self.make_trouble();
        }

        let food = self.player.inventory[Resource::Food];
        let memory = self.memory();
        // A bot that has begun to eat goes on until it is well fed, or it would soon be back.
        let enough_food = if memory.is_eating {
            FED_FOOD
        } else {
            HUNGRY_FOOD
        };
        memory.is_eating = food < enough_food;

        let action = if memory.is_eating {
            self.fetch(|resource| resource == Resource::Food)
        } else if self
            .squads
            .take_turn_to_fork(id, self.game.tick(), self.random)
        {
            Command::Fork
        } else {
            self.work_towards_next_level()
        };
        Decision::Act(action)
    }

    /// Returns this bot's own memory, which is made on first use.
    pub fn memory(&mut self) -> &mut Memory {
        self.memory_of(self.player.id)
    }

    /// Returns any bot's memory, such as the leader's with its meeting place. It is made on first
    /// use.
    pub fn memory_of(&mut self, id: PlayerId) -> &mut Memory {
        self.memories.entry(id).or_default()
    }

    /// Returns true by chance, once in so many calls on average.
    pub fn one_in(&mut self, calls: u32) -> bool {
        self.random.u32(..calls) == 0
    }
}
