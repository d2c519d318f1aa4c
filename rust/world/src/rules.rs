//! The game's rules, as numbers and pure functions.

use protocol::{Heading, Level, MapSize, Position, Resource, Stock};

use crate::North;

pub const DEFAULT_TIME_UNIT: u32 = 100;
pub const MAX_TIME_UNIT: u32 = 10_000;

/// Move, turn, look, broadcast, eject, take and set.
pub const ACTION_TICKS: u32 = 7;
pub const FORK_TICKS: u32 = 42;
pub const RITUAL_TICKS: u32 = 300;
pub const FOOD_TICKS: u32 = 126;
pub const TOP_UP_TICKS: u32 = 20;

pub const STARTING_FOOD: u32 = 10;
/// How many players at the last level win the game.
pub const WINNING_PLAYERS: u32 = 6;
/// Resources a tile, in protocol order.
pub const DENSITY: [f64; 7] = [0.5, 0.3, 0.15, 0.1, 0.1, 0.08, 0.05];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub players: u32,
    pub stones: Stock,
}

/// Whether a server's ritual from level 2 needs a sibur. The subject asks for one, and both
/// reference servers ask for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiburRule {
    /// The server has not shown which holds.
    Unknown,
    /// The ritual uses up a sibur.
    Needed,
    /// The ritual succeeds without using one.
    NotNeeded,
}

impl SiburRule {
    /// Returns whether the ritual from `level` is the one on which servers differ.
    pub fn applies_to(level: Level) -> bool {
        Level::FIRST.next() == Some(level)
    }

    /// Returns what a ritual from `level` needs under this rule, or `None` at the last level.
    /// While the rule is unknown the sibur is included, since that is enough on every server.
    pub fn ritual_needs(self, level: Level) -> Option<Needs> {
        let mut needs = ritual_needs(level)?;
        if self == Self::NotNeeded && Self::applies_to(level) {
            needs.stones[Resource::Sibur] = 0;
        }
        Some(needs)
    }
}

/// Returns what the subject says that a ritual from `level` needs, or `None` at the last level.
/// [`WorldState::ritual_needs`](crate::WorldState::ritual_needs) follows the server instead.
pub fn ritual_needs(level: Level) -> Option<Needs> {
    const TABLE: [(u32, [u32; 7]); 7] = [
        (1, [0, 1, 0, 0, 0, 0, 0]),
        (2, [0, 1, 1, 1, 0, 0, 0]),
        (2, [0, 2, 0, 1, 0, 2, 0]),
        (4, [0, 1, 1, 2, 0, 1, 0]),
        (4, [0, 1, 2, 1, 3, 0, 0]),
        (6, [0, 1, 2, 3, 0, 1, 0]),
        (6, [0, 2, 2, 2, 2, 2, 1]),
    ];
    TABLE.get(level.index()).map(|&(players, stones)| Needs {
        players,
        stones: Stock(stones),
    })
}

/// A tile and those within `radius` steps of it, nearest first. On a small map a tile may come twice.
pub fn nearest_first(size: MapSize, from: Position, radius: i32) -> impl Iterator<Item = Position> {
    let rings = (1..=radius).flat_map(|far| {
        (0..far).flat_map(move |i| [(far - i, i), (-i, far - i), (i - far, -i), (i, i - far)])
    });
    std::iter::once(from).chain(rings.map(move |step| size.offset(from, step)))
}

/// The tiles a player sees, nearest row first. On a small map a tile may come twice.
pub fn vision(
    size: MapSize,
    from: Position,
    heading: Heading,
    level: Level,
) -> impl Iterator<Item = Position> {
    let (ahead, aside) = (heading.step(), heading.turned(1).step());
    (0..=i32::from(level.get())).flat_map(move |row| {
        (-row..=row).map(move |column| {
            size.offset(
                from,
                (
                    ahead.0 * row + aside.0 * column,
                    ahead.1 * row + aside.1 * column,
                ),
            )
        })
    })
}

/// Where a listener hears a broadcast from: 0 on its own tile, else 1 ahead and on counter-clockwise to 8.
pub fn heard_from(
    size: MapSize,
    north: North,
    listener: Position,
    heading: Heading,
    source: Position,
) -> u8 {
    let (dx, dy) = size.way(listener, source);
    if (dx, dy) == (0, 0) {
        return 0;
    }
    let direction = direction_on_map(dx, dy, heading);
    // With north at y+1 the axes are mirrored, and so are the player's left and right.
    if north == North::PlusY && direction != 1 {
        return 10 - direction;
    }
    direction
}

/// Returns the direction from 1 to 8 of a sound from another tile, with north at y-1.
fn direction_on_map(dx: i32, dy: i32, heading: Heading) -> u8 {
    let left = heading.turned(3);
    let along = |(x, y): (i32, i32)| dx * x + dy * y;
    let mut ahead = along(heading.step());
    let mut leftward = along(left.step());
    // The sound enters the square of nine tiles round the listener through one of the outer
    // eight, so the borders between directions have a slope of one in three. A sound on a border
    // takes the direction that lies counter-clockwise.
    let mut straight_ahead = 1;
    loop {
        if -ahead <= 3 * leftward && 3 * leftward < ahead {
            return straight_ahead;
        }
        if ahead <= 3 * leftward && leftward < 3 * ahead {
            return straight_ahead + 1;
        }
        // The listener turns left, and tries the next two directions.
        let behind = -ahead;
        ahead = leftward;
        leftward = behind;
        straight_ahead += 2;
    }
}
