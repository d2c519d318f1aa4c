//! What happens in the game, whether or not a server would tell it.

use protocol::{EggId, Heading, Level, PlayerId, Position, Resource, Stock};

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Joined {
        id: PlayerId,
        position: Position,
        heading: Heading,
        level: Level,
        team: usize,
    },
    Moved {
        id: PlayerId,
        position: Position,
        heading: Heading,
        pushed: bool,
    },
    Handled {
        id: PlayerId,
        resource: Resource,
        took: bool,
    },
    Inventory {
        id: PlayerId,
        position: Position,
        stock: Stock,
        hunger: bool,
    },
    Tile {
        position: Position,
        stock: Stock,
        top_up: bool,
    },
    Ejected {
        pusher: PlayerId,
    },
    Broadcast {
        id: PlayerId,
        text: String,
    },
    Forked {
        id: PlayerId,
    },
    EggLaid {
        id: EggId,
        parent: Option<PlayerId>,
        position: Position,
    },
    EggUsed {
        id: EggId,
    },
    EggDied {
        id: EggId,
    },
    RitualStarted {
        position: Position,
        level: Level,
        players: Vec<PlayerId>,
    },
    Leveled {
        id: PlayerId,
        level: Level,
    },
    /// `present` and `stones` are what the tile held at the end, before any were used up.
    RitualEnded {
        position: Position,
        level: Level,
        success: bool,
        present: usize,
        stones: Stock,
    },
    Died {
        id: PlayerId,
        starved: bool,
    },
    Won {
        team: usize,
    },
}
