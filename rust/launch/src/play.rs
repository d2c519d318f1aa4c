//! A game that we serve and start the bots for.

use serde::{Deserialize, Serialize};

use crate::FilePath;

/// One game between bots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Play {
    /// The teams. Where a team's eggs lie depends on its place here, and not on its name.
    pub teams: Vec<Team>,
    /// The map, the rules and the clock.
    pub server: ServerSetup,
    /// How many bots are started for each team.
    pub bots: u32,
    /// Whether one more bot is started for each egg that is laid.
    pub fills_eggs: bool,
    /// The tick at which the game ends, if nobody has won by then.
    pub max_ticks: Option<u32>,
    /// Whether the game stops at a failed ritual, until the user lets it go on.
    pub stops_on_failed_ritual: bool,
    /// Whether it stops at a death.
    pub stops_on_death: bool,
    /// The `zappy_gui` command, a copy of which keeps each bot from outliving the game.
    #[cfg_attr(target_family = "wasm", serde(skip))]
    pub keeper: FilePath,
    /// The bots' working folder, which is the command's. The engine moves to a folder of its own.
    #[cfg_attr(target_family = "wasm", serde(skip))]
    pub folder: FilePath,
}

/// One side of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Team {
    /// Its name, which is one word.
    pub name: String,
    /// What plays for it.
    pub bot: Bot,
}

/// What plays for a team.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bot {
    /// The bot of the demo.
    BuiltIn,
    /// A program, as the words of its command.
    Command(Vec<String>),
}

/// What the built-in server is started with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ServerSetup {
    /// The number of tiles along x.
    pub width: u32,
    /// The number of tiles along y.
    pub height: u32,
    /// How many eggs each team starts with.
    pub slots: u32,
    /// How many ticks pass in a second.
    pub time_unit: u32,
    /// Decides the map and every chance.
    pub seed: u64,
    /// Whose rules hold.
    pub rules: RuleBook,
    /// Whether a look shows eggs, and an eject destroys them.
    pub exposes_eggs: bool,
    /// Whether the clock jumps to the next event whenever every bot is waiting for a reply.
    pub is_fast: bool,
}

/// Whose rules hold, where the school's subject and its reference server disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RuleBook {
    /// The reference server's of 2025, on which bots are graded.
    Reference,
    /// The subject's.
    Subject,
}
