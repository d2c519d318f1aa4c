//! The numbers of the game, and the points on which the subject and the reference server disagree.

use protocol::bot::CommandName;
use protocol::{Level, Stock};

/// How many players of one team must reach the last level to win.
pub const WINNING_PLAYERS: usize = 6;

/// The rules that a game is played by. They are plain data, so a test may change any of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// How long each command takes, in the order of [`CommandName::ALL`].
    pub command_ticks: [u32; CommandName::ALL.len()],
    /// How long a player lives on one unit of food. It must not be zero.
    pub food_ticks: u32,
    /// The food with which a player hatches, counting the unit that it is living on.
    pub starting_food: u32,
    /// How much of each resource a topped-up map holds for every hundred tiles.
    pub densities: Stock,
    /// How often the map is topped up. It must not be zero.
    pub top_up_ticks: u32,
    /// What the ritual from each level requires, from the first level on.
    pub rituals: [Requirements; Level::COUNT - 1],
    /// How many players of one team must reach the last level to win.
    pub winning_players: usize,
    /// A write is dropped whole if its player has this many commands pending.
    pub queue_length: usize,
    /// How far a write that found room may fill the queue.
    pub longest_burst: usize,
    /// Whether a broadcast of several words is refused.
    pub broadcasts_are_one_word: bool,
    /// Whether a player hears its own broadcast.
    pub sender_hears_broadcast: bool,
    /// Whether a bot hatches from any of its team's eggs, in place of the oldest.
    pub hatches_random_egg: bool,
    /// Whether a look shows eggs, and an eject destroys them.
    pub exposes_eggs: bool,
}

/// What must be on a tile, both when a ritual starts and when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirements {
    /// How many players, all of the same level.
    pub players: usize,
    /// The stones, which a success uses up.
    pub stones: Stock,
}

const fn needs(players: usize, stones: [u32; 7]) -> Requirements {
    Requirements {
        players,
        stones: Stock(stones),
    }
}

impl Rules {
    /// The rules as the school's subject states them.
    pub const SUBJECT: Self = Self {
        // Forward, Right, Left, Look, Inventory, Broadcast, Connect_nbr, Fork, Eject, Take, Set and
        // Incantation.
        command_ticks: [7, 7, 7, 7, 1, 7, 0, 42, 7, 7, 7, 300],
        food_ticks: 126,
        starting_food: 10,
        // These counts are of food, linemate, deraumere, sibur, mendiane, phiras and thystame.
        densities: Stock([50, 30, 15, 10, 10, 8, 5]),
        top_up_ticks: 20,
        rituals: [
            needs(1, [0, 1, 0, 0, 0, 0, 0]),
            needs(2, [0, 1, 1, 1, 0, 0, 0]),
            needs(2, [0, 2, 0, 1, 0, 2, 0]),
            needs(4, [0, 1, 1, 2, 0, 1, 0]),
            needs(4, [0, 1, 2, 1, 3, 0, 0]),
            needs(6, [0, 1, 2, 3, 0, 1, 0]),
            needs(6, [0, 2, 2, 2, 2, 2, 1]),
        ],
        winning_players: WINNING_PLAYERS,
        queue_length: 10,
        longest_burst: 10,
        broadcasts_are_one_word: false,
        sender_hears_broadcast: true,
        hatches_random_egg: true,
        exposes_eggs: true,
    };

    /// The rules as the school's reference server of 2025 plays them.
    pub const REFERENCE: Self = {
        let mut rules = Self {
            longest_burst: 256,
            broadcasts_are_one_word: true,
            sender_hears_broadcast: false,
            hatches_random_egg: false,
            ..Self::SUBJECT
        };
        // The ritual from level 2 needs no sibur.
        rules.rituals[1] = needs(2, [0, 1, 1, 0, 0, 0, 0]);
        rules
    };

    /// Returns how many ticks a command takes.
    pub fn ticks_of(&self, name: CommandName) -> u32 {
        self.command_ticks[name as usize]
    }

    /// Returns what a ritual from a level requires. There is none from the last level.
    pub fn requirements(&self, level: Level) -> Option<Requirements> {
        self.rituals.get(level.index()).copied()
    }
}
