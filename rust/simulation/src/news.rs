//! What happens in a game, whether or not a server would tell it.

use protocol::bot::Reply;
use protocol::{EggId, Heading, Level, PlayerId, Position, Resource, Stock};

/// One thing that happened. Each kind has its message in the observer's protocol.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    /// A player joined (`pnw`).
    Joined {
        /// The new player.
        id: PlayerId,
        /// Where it stands.
        position: Position,
        /// The way that it faces.
        heading: Heading,
        /// Its level.
        level: Level,
        /// Its team, as a place in [`Game::teams`](crate::Game::teams).
        team: usize,
    },
    /// A player moved or turned (`ppo`).
    Moved {
        /// The player.
        id: PlayerId,
        /// Where it now stands.
        position: Position,
        /// The way that it now faces.
        heading: Heading,
        /// Whether another player's eject moved it.
        pushed: bool,
    },
    /// A player picked something up (`pgt`).
    Took {
        /// The player.
        id: PlayerId,
        /// What it picked up.
        resource: Resource,
    },
    /// A player put something down (`pdr`).
    Dropped {
        /// The player.
        id: PlayerId,
        /// What it put down.
        resource: Resource,
    },
    /// What a player holds changed (`pin`).
    Inventory {
        /// The player.
        id: PlayerId,
        /// Where it stands.
        position: Position,
        /// What it now holds.
        stock: Stock,
        /// Whether the change is a unit of food that it ate.
        hunger: bool,
    },
    /// What lies on a tile changed (`bct`).
    Tile {
        /// The tile.
        position: Position,
        /// What now lies there.
        stock: Stock,
        /// Whether the change is a resource that grew back.
        top_up: bool,
    },
    /// A player pushed the others off its tile (`pex`).
    Ejected {
        /// The player who pushed.
        pusher: PlayerId,
    },
    /// A player said something (`pbc`).
    Broadcast {
        /// The player.
        id: PlayerId,
        /// What it said.
        text: Vec<u8>,
    },
    /// A player began to lay an egg (`pfk`).
    Forked {
        /// The player.
        id: PlayerId,
    },
    /// An egg appeared (`enw`).
    EggLaid {
        /// The egg.
        id: EggId,
        /// Who laid it, unless the game started with it.
        parent: Option<PlayerId>,
        /// Where it lies.
        position: Position,
    },
    /// A player came out of an egg (`ebo`).
    EggUsed {
        /// The egg.
        id: EggId,
    },
    /// An eject destroyed an egg (`edi`).
    EggDied {
        /// The egg.
        id: EggId,
    },
    /// A ritual began (`pic`).
    RitualStarted {
        /// Its tile.
        position: Position,
        /// The level that its players have.
        level: Level,
        /// Its players, from the oldest.
        players: Vec<PlayerId>,
    },
    /// A player rose a level (`plv`).
    Leveled {
        /// The player.
        id: PlayerId,
        /// Its new level.
        level: Level,
    },
    /// A ritual ended (`pie`).
    RitualEnded {
        /// Its tile.
        position: Position,
        /// The level that its players had before it.
        level: Level,
        /// Whether they rose.
        success: bool,
        /// How many of its players were still on the tile.
        present: usize,
        /// What lay on the tile, before any stones were used up.
        stones: Stock,
    },
    /// A player is gone (`pdi`).
    Died {
        /// The player.
        id: PlayerId,
        /// Whether it ran out of food. Otherwise it left.
        starved: bool,
    },
    /// A team won (`seg`).
    Won {
        /// The team, as a place in [`Game::teams`](crate::Game::teams).
        team: usize,
    },
}

/// A line for the bot of a remote player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Told {
    /// The player.
    pub id: PlayerId,
    /// What its bot is told.
    pub reply: Reply,
    /// Whether this completes one of the bot's own orders.
    pub is_answer: bool,
}

impl Told {
    pub(crate) fn unasked(id: PlayerId, reply: Reply) -> Self {
        Self {
            id,
            reply,
            is_answer: false,
        }
    }
}
