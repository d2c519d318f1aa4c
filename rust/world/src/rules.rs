//! The game's rules, as numbers and pure functions.

use protocol::{Heading, Level, MapSize, Position, Resource, Stock};

use crate::North;

/// The number of ticks in a second on a server that was given none.
pub const DEFAULT_TIME_UNIT: u32 = 100;
/// The highest time unit that a server can be asked for.
pub const MAX_TIME_UNIT: u32 = 10_000;

/// How long it takes to move, turn, look, broadcast, eject, take or drop.
pub const ACTION_TICKS: u32 = 7;
/// How long it takes to lay an egg.
pub const FORK_TICKS: u32 = 42;
/// How long a ritual takes.
pub const RITUAL_TICKS: u32 = 300;
/// How long one food keeps a player alive.
pub const FOOD_TICKS: u32 = 126;
/// The time between two top-ups of the map's resources.
pub const TOP_UP_TICKS: u32 = 20;

/// How much food a new player has.
pub const STARTING_FOOD: u32 = 10;
/// How many players of one team at the last level win the game.
pub const WINNING_PLAYERS: u32 = 6;
/// How much of each resource a tile holds on average, in the protocol's order.
pub const DENSITY: [f64; 7] = [0.5, 0.3, 0.15, 0.1, 0.1, 0.08, 0.05];

/// What has to be on a tile for a ritual to succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// The number of players, all of the same level.
    pub players: u32,
    /// The stones, which the ritual uses up.
    pub stones: Stock,
}

impl Needs {
    const fn new(players: u32, stones: [u32; Resource::ALL.len()]) -> Self {
        Self {
            players,
            stones: Stock(stones),
        }
    }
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
    // The columns are food, linemate, deraumere, sibur, mendiane, phiras and thystame.
    const BY_LEVEL: [Needs; Level::COUNT - 1] = [
        Needs::new(1, [0, 1, 0, 0, 0, 0, 0]),
        Needs::new(2, [0, 1, 1, 1, 0, 0, 0]),
        Needs::new(2, [0, 2, 0, 1, 0, 2, 0]),
        Needs::new(4, [0, 1, 1, 2, 0, 1, 0]),
        Needs::new(4, [0, 1, 2, 1, 3, 0, 0]),
        Needs::new(6, [0, 1, 2, 3, 0, 1, 0]),
        Needs::new(6, [0, 2, 2, 2, 2, 2, 1]),
    ];
    BY_LEVEL.get(level.index()).copied()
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
