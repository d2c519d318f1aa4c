//! The game's rules, as numbers and pure functions.

use protocol::bot::CommandName;
use protocol::{Heading, Level, MapSize, Offset, Position, Resource, Stock};

use crate::North;

/// The number of ticks in a second on a server that was given none.
pub const DEFAULT_TIME_UNIT: u32 = 100;
/// The highest time unit that a server can be asked for.
pub const MAX_TIME_UNIT: u32 = 10_000;

/// How long it takes to move, turn, look, broadcast, eject, take or drop.
pub const ACTION_TICKS: u32 = 7;
/// How long it takes to answer `Inventory`.
pub const INVENTORY_TICKS: u32 = 1;
/// How long it takes to lay an egg.
pub const FORK_TICKS: u32 = 42;
/// How long a ritual takes.
pub const RITUAL_TICKS: u32 = 300;
/// How long one food keeps a player alive.
pub const FOOD_TICKS: u32 = 126;

/// How often the resources on the map are topped up.
pub const TOP_UP_TICKS: u32 = 20;
/// How long a laid egg takes to ripen, in the editions of the game where it has to.
pub const RIPENING_TICKS: u32 = 600;

/// How many commands a bot may send without waiting for an answer.
pub const QUEUED_COMMANDS: usize = 10;
/// How much food a new player has.
pub const STARTING_FOOD: u32 = 10;
/// How many players of one team at the last level win the game.
pub const WINNING_PLAYERS: u32 = 6;

/// A sound comes from one of this many directions, unless it is made on the listener's own tile.
const SOUND_DIRECTIONS: u8 = 8;
const SOUND_FROM_OWN_TILE: u8 = 0;
const SOUND_FROM_AHEAD: u8 = 1;

/// Returns how many ticks a command takes.
pub fn command_ticks(command: CommandName) -> u32 {
    match command {
        CommandName::ConnectNbr => 0,
        CommandName::Inventory => INVENTORY_TICKS,
        CommandName::Fork => FORK_TICKS,
        CommandName::Incantation => RITUAL_TICKS,
        CommandName::Forward
        | CommandName::Right
        | CommandName::Left
        | CommandName::Look
        | CommandName::Broadcast
        | CommandName::Eject
        | CommandName::Take
        | CommandName::Set => ACTION_TICKS,
    }
}

/// Returns how much of each resource a map of this size is topped up to, rounded down.
pub fn resources_on_map(size: MapSize) -> Stock {
    const FOR_A_HUNDRED_TILES: [usize; Resource::ALL.len()] = [50, 30, 15, 10, 10, 8, 5];
    Stock(FOR_A_HUNDRED_TILES.map(|count| (count * size.area() / 100) as u32))
}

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

/// Goes through the tiles that a player sees, the nearest row first.
///
/// They form a triangle: the player's own tile, and for each level one more row, which is two
/// tiles wider than the last. On a small map a tile may come twice.
pub fn vision(
    size: MapSize,
    from: Position,
    heading: Heading,
    level: Level,
) -> impl Iterator<Item = Position> {
    let ahead = heading.step();
    let right = heading.right().step();
    (0..=i32::from(level.get())).flat_map(move |row| {
        (-row..=row).map(move |column| size.offset(from, ahead * row + right * column))
    })
}

/// Returns the direction from which a listener hears a broadcast that is made on `source`.
///
/// It is 0 on the listener's own tile. Otherwise it is 1 for ahead, and counts on
/// counter-clockwise to 8.
pub fn heard_from(
    size: MapSize,
    north: North,
    listener: Position,
    heading: Heading,
    source: Position,
) -> u8 {
    let way = size.way(listener, source);
    if way == Offset::ZERO {
        return SOUND_FROM_OWN_TILE;
    }
    let eighths = eighths_to_the_left(way, heading);
    match north {
        North::MinusY => SOUND_FROM_AHEAD + eighths,
        // The axes are mirrored, and so are the player's left and right.
        North::PlusY => SOUND_FROM_AHEAD + (SOUND_DIRECTIONS - eighths) % SOUND_DIRECTIONS,
    }
}

/// Returns how many eighths of a turn lie between `heading` and `way`, which must not be zero.
fn eighths_to_the_left(way: Offset, mut heading: Heading) -> u8 {
    // A sound enters the square of nine tiles round the listener through one of the outer eight,
    // so the borders between directions have a slope of one in three.
    const SLOPE: i32 = 3;
    let mut eighths = 0;
    loop {
        let ahead = way.dot(heading.step());
        let leftward = way.dot(heading.left().step());
        // A sound on a border takes the direction that lies counter-clockwise.
        if -ahead <= SLOPE * leftward && SLOPE * leftward < ahead {
            return eighths;
        }
        if ahead <= SLOPE * leftward && leftward < SLOPE * ahead {
            return eighths + 1;
        }
        // The listener turns left, and tries the next two directions.
        heading = heading.left();
        eighths += 2;
    }
}
