//! What a server says.

use crate::{EggId, Facing, Level, PlayerId, Position, Resource, Stock};

/// One message from a server. Each variant shows a line that gives it.
///
/// Text borrows from the line, and is whatever bytes the sender chose: pass it through
/// [`printable`](crate::printable) before it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message<'a> {
    /// `WELCOME` is the first line of a connection.
    Greeting,
    /// `msz X Y` tells the map's size.
    MapSize {
        /// The number of tiles along x, not yet checked against any limit.
        width: u32,
        /// The number of tiles along y, not yet checked against any limit.
        height: u32,
    },
    /// `bct X Y q0 … q6` tells what lies on a tile.
    Tile {
        /// Where the tile is.
        position: Position,
        /// What lies on it.
        stock: Stock,
    },
    /// `tna N` names one team.
    Team {
        /// The team's name.
        name: &'a [u8],
    },
    /// `pnw #n X Y O L N` announces a player.
    PlayerJoined {
        /// The new player's id.
        id: PlayerId,
        /// Where it stands.
        position: Position,
        /// Which way it looks. Some servers leave this out.
        facing: Option<Facing>,
        /// Its level, which may be above the first if the observer joined late.
        level: Level,
        /// The name of its team.
        team: &'a [u8],
    },
    /// `ppo #n X Y O` tells where a player is.
    PlayerPosition {
        /// The player.
        id: PlayerId,
        /// Where it stands.
        position: Position,
        /// Which way it looks. Some servers leave this out.
        facing: Option<Facing>,
    },
    /// `plv #n L` tells a player's level.
    PlayerLevel {
        /// The player.
        id: PlayerId,
        /// Its level now.
        level: Level,
    },
    /// `pin #n X Y q0 … q6` tells what a player carries.
    Inventory {
        /// The player.
        id: PlayerId,
        /// Where it stands. Some servers leave this out, and some tell a false position.
        position: Option<Position>,
        /// What it carries.
        stock: Stock,
    },
    /// `pex #n` says that a player has pushed the others off its tile.
    Eject {
        /// The player who pushed. Some servers name each victim instead.
        id: PlayerId,
    },
    /// `pbc #n M` says that a player has called out to all the others.
    Broadcast {
        /// The player who called.
        id: PlayerId,
        /// What it said.
        text: &'a [u8],
    },
    /// `pic X Y L #n …` says that players have begun a ritual, to rise by one level.
    RitualStarted {
        /// The ritual's tile.
        position: Position,
        /// The players' level. Some servers tell the level that they would rise to instead.
        level: Level,
        /// The players who take part.
        ids: Ids<'a>,
    },
    /// `pie X Y R` says that a ritual is over.
    RitualEnded {
        /// The ritual's tile.
        position: Position,
        /// What the server says of the result.
        report: RitualReport,
    },
    /// `pfk #n` says that a player has begun to lay an egg.
    Fork {
        /// The player who lays.
        id: PlayerId,
    },
    /// `pdr #n i` says that a player has put a resource on its tile.
    Drop {
        /// The player.
        id: PlayerId,
        /// What it dropped one unit of.
        resource: Resource,
    },
    /// `pgt #n i` says that a player has picked a resource up from its tile.
    Take {
        /// The player.
        id: PlayerId,
        /// What it took one unit of.
        resource: Resource,
    },
    /// `pdi #n` says that a player has starved, or that its bot has left.
    Death {
        /// The player who died.
        id: PlayerId,
    },
    /// `enw #e #n X Y` announces an egg.
    EggLaid {
        /// The new egg's id.
        egg: EggId,
        /// The player who laid it. The eggs that a game starts with have none.
        parent: Option<PlayerId>,
        /// Where it lies.
        position: Position,
    },
    /// `eht #e` says that an egg is ready for a bot. Only older editions of the game send it.
    EggRipe {
        /// The egg.
        egg: EggId,
    },
    /// `ebo #e` says that a bot has connected, and that its player hatches from an egg.
    EggUsed {
        /// The egg.
        egg: EggId,
    },
    /// `edi #e` says that an egg has been destroyed.
    EggDied {
        /// The egg.
        egg: EggId,
    },
    /// `sgt T` tells the time unit, which is the game's speed.
    TimeUnit {
        /// How many ticks pass in a second.
        ticks_per_second: u32,
    },
    /// `sst T` says that the time unit has been changed.
    TimeUnitSet {
        /// How many ticks pass in a second from now on.
        ticks_per_second: u32,
    },
    /// `seg N` says that a team has won.
    GameOver {
        /// The name of that team.
        winner: &'a [u8],
    },
    /// `smg M` is free text from the server.
    ServerText {
        /// What the server said.
        text: &'a [u8],
    },
    /// `suc` refuses a request that the server does not know.
    UnknownCommand,
    /// `sbp` refuses a request for its arguments.
    BadParameter,
}

/// The result in a `pie`, whose spelling the protocol leaves to each server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RitualReport {
    /// It is a number. Most servers mean success by 1, but some tell the level afterwards.
    Number(u32),
    /// It is a known word, such as `ok` or `ko`.
    Word {
        /// Whether the word means that the ritual succeeded.
        success: bool,
    },
    /// It is missing, or it is neither a number nor a known word.
    Unreadable,
}

/// An iterator over the players of a `pic`.
///
/// It holds their part of the line and reads each id on demand, so that parsing need not allocate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ids<'a>(pub(crate) &'a [u8]);

impl Iterator for Ids<'_> {
    type Item = PlayerId;

    fn next(&mut self) -> Option<PlayerId> {
        crate::parse::next_id(&mut self.0)
    }
}
