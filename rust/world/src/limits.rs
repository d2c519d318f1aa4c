//! How much of a game is held. Each limit is far above what real games bring.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error(
        "the map is {width}x{height}, and sides go up to {}",
        protocol::MapSize::MAX_SIDE
    )]
    MapSide { width: u32, height: u32 },
    #[error("the game has more than {} players at once", Self::PLAYERS)]
    Players,
    #[error("the game has more than {} eggs at once", Self::EGGS)]
    Eggs,
    #[error("the game has more than {} teams", Self::TEAMS)]
    Teams,
    #[error("the game has more than {} rituals at once", Self::RITUALS)]
    Rituals,
}

impl Limit {
    pub const PLAYERS: usize = 20_000;
    pub const EGGS: usize = 100_000;
    pub const TEAMS: usize = 250;
    pub const RITUALS: usize = 4096;
}
