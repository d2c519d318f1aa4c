//! The numbers of the game, as the school's subject gives them.

use protocol::{Level, Resource, Stock};

/// How long a move, a turn, a look, a broadcast, an eject, a take or a drop takes.
pub const ACTION_TICKS: u32 = 7;

/// How long it takes to lay an egg.
pub const FORK_TICKS: u32 = 42;

/// How long a ritual takes.
pub const RITUAL_TICKS: u32 = 300;

/// How long a player lives on one unit of food.
pub const FOOD_TICKS: u32 = 126;

/// How often the map is topped up, which brings each resource back to its density.
pub const TOP_UP_TICKS: u32 = 20;

/// The food with which a player hatches.
pub const STARTING_FOOD: u32 = 10;

/// How many players of one team must reach the last level to win.
pub const WINNING_PLAYERS: usize = 6;

/// How many actions a player may have submitted and not finished.
pub const MOST_PENDING_ACTIONS: usize = 10;

/// Returns how much of a resource a topped-up map holds for each of its tiles.
pub fn density(resource: Resource) -> f64 {
    match resource {
        Resource::Food => 0.5,
        Resource::Linemate => 0.3,
        Resource::Deraumere => 0.15,
        Resource::Sibur | Resource::Mendiane => 0.1,
        Resource::Phiras => 0.08,
        Resource::Thystame => 0.05,
    }
}

/// What must be on a tile, both when a ritual starts and when it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirements {
    /// How many players, all of the same level.
    pub players: usize,
    /// The stones, which a success uses up.
    pub stones: Stock,
}

/// Returns what a ritual from a level requires. There is none from the last level.
pub fn requirements(level: Level) -> Option<Requirements> {
    let row = |players, stones| Requirements {
        players,
        stones: Stock(stones),
    };
    // The counts are of food, linemate, deraumere, sibur, mendiane, phiras and thystame.
    match level.get() {
        1 => Some(row(1, [0, 1, 0, 0, 0, 0, 0])),
        2 => Some(row(2, [0, 1, 1, 1, 0, 0, 0])),
        3 => Some(row(2, [0, 2, 0, 1, 0, 2, 0])),
        4 => Some(row(4, [0, 1, 1, 2, 0, 1, 0])),
        5 => Some(row(4, [0, 1, 2, 1, 3, 0, 0])),
        6 => Some(row(6, [0, 1, 2, 3, 0, 1, 0])),
        7 => Some(row(6, [0, 2, 2, 2, 2, 2, 1])),
        _ => None,
    }
}
