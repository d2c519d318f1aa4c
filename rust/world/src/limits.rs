//! How much of a game is held. Each limit is far above what real games bring.

use protocol::MapSize;
use words::tr;

/// A limit that a game has gone past. Its `Display` explains it to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    /// A side of the map is longer than [`MapSize::MAX_SIDE`].
    #[error("{}", tr!("limit-map", width = width, height = height, most = MapSize::MAX_SIDE))]
    MapSide {
        /// The width that the server told.
        width: u32,
        /// The height that the server told.
        height: u32,
    },
    /// More than [`Self::PLAYERS`] players are alive.
    #[error("{}", tr!("limit-players", most = Self::PLAYERS))]
    Players,
    /// More than [`Self::EGGS`] eggs lie on the map.
    #[error("{}", tr!("limit-eggs", most = Self::EGGS))]
    Eggs,
    /// More than [`Self::TEAMS`] teams have been named.
    #[error("{}", tr!("limit-teams", most = Self::TEAMS))]
    Teams,
    /// More than [`Self::RITUALS`] rituals are under way.
    #[error("{}", tr!("limit-rituals", most = Self::RITUALS))]
    Rituals,
}

impl Limit {
    /// The most players that a state holds.
    pub const PLAYERS: usize = 20_000;
    /// The most eggs that a state holds.
    pub const EGGS: usize = 100_000;
    /// The most teams that a state holds. Each has to fit a [`TeamId`](crate::TeamId).
    pub const TEAMS: usize = 250;
    /// The most rituals that a state holds.
    pub const RITUALS: usize = 4096;
}
