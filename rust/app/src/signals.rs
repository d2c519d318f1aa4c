//! The signals that scripts listen to, worked out by comparing the state with the one last told.
//!
//! Comparing makes them right after any play, seek or reconnect, and gives each once a frame at most.

mod entities;
mod tracker;

use world::{Position, Stock};

pub use tracker::{Listeners, SignalTracker};

/// A tile as a signal gives it. Both coordinates are -1 when the server has not told the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl From<Position> for Place {
    fn from(position: Position) -> Self {
        Self {
            x: position.x.into(),
            y: position.y.into(),
        }
    }
}

impl From<Option<Position>> for Place {
    fn from(position: Option<Position>) -> Self {
        position.map_or(Self { x: -1, y: -1 }, Self::from)
    }
}

/// One signal of `ZappyWorld`, with its arguments as scripts get them.
///
/// A number that the server has not told is 0, and such a name is empty. An orientation is 1 to 4
/// for north, east, south and west. A stock has the seven resources in protocol order.
#[derive(Clone, Debug, PartialEq)]
pub enum Signal {
    /// Everything told so far is void, because the game has changed or time has gone back.
    WorldReset,
    /// The map's size is known.
    MapInitialized {
        /// How many columns it has.
        width: i64,
        /// How many rows it has.
        height: i64,
    },
    /// What lies on a tile has changed.
    TileUpdated {
        /// The tile.
        at: Place,
        /// What lies there now.
        stock: [i64; 7],
    },
    /// A team of this name has appeared.
    TeamRegistered(String),
    /// A player has joined.
    PlayerSpawned {
        /// Its id.
        id: i64,
        /// Where it stands.
        at: Place,
        /// The way that it faces.
        orientation: i64,
        /// Its level.
        level: i64,
        /// Its team's name.
        team: String,
    },
    /// A player has moved or turned.
    PlayerMoved {
        /// Its id.
        id: i64,
        /// Where it stands now.
        at: Place,
        /// The way that it faces now.
        orientation: i64,
    },
    /// A player's level has changed.
    PlayerLeveled {
        /// Its id.
        id: i64,
        /// Its new level.
        level: i64,
    },
    /// What a player holds has changed.
    PlayerInventoryUpdated {
        /// Its id.
        id: i64,
        /// Where it stands.
        at: Place,
        /// What it holds now.
        stock: [i64; 7],
    },
    /// The player with this id has starved or left.
    PlayerDied(i64),
    /// An egg is on the map.
    EggLaid {
        /// Its id.
        egg: i64,
        /// The id of the player who laid it, or -1 for a starting egg.
        parent: i64,
        /// Where it lies.
        at: Place,
    },
    /// The egg with this id has hatched or been destroyed.
    EggRemoved(i64),
    /// A ritual has begun.
    IncantationStarted {
        /// Its tile.
        at: Place,
        /// The level that its players have.
        level: i64,
        /// Its players.
        ids: Vec<i64>,
    },
    /// A ritual has ended.
    IncantationEnded {
        /// Its tile.
        at: Place,
        /// Whether its players rose.
        success: bool,
    },
    /// A player has said something.
    Broadcast {
        /// Its id.
        id: i64,
        /// The latest thing that it said.
        message: String,
    },
    /// The time unit is now this many ticks a second.
    TimeUpdated(i64),
    /// The server has said this.
    ServerMessage(String),
    /// The team of this name has won.
    GameOver(String),
}

fn counts(stock: &Stock) -> [i64; 7] {
    stock.0.map(i64::from)
}
