//! The reasons for which a ritual fails, and their words.

use std::fmt;

use world::{DeathCause, Moment, PlayerId, Resource, Stock};

use crate::words::{list_stock, one_of};

/// One reason for a ritual's failure.
#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    /// When it happened.
    pub at: Moment,
    /// What happened.
    pub kind: CauseKind,
}

/// What made a ritual fail. It displays as a short sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum CauseKind {
    /// Someone picked up a stone that it needed.
    StoneTaken {
        /// Who took it.
        by: PlayerId,
        /// Which stone.
        stone: Resource,
    },
    /// Another ritual on the same tile succeeded first.
    StonesUsedByAnother,
    /// These stones were missing from the start.
    NeverHadStones(Stock),
    /// It had too few players from the start.
    NeverHadPlayers,
    /// One of its players was pushed off the tile.
    Ejected {
        /// Who was pushed.
        player: PlayerId,
        /// Who pushed, if the stream shows it.
        by: Option<PlayerId>,
    },
    /// This player moved off the tile, with no eject to explain it.
    Left(PlayerId),
    /// This player died, of this cause.
    Died(PlayerId, DeathCause),
}

impl fmt::Display for CauseKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StoneTaken { by, stone } => write!(f, "{by} took {}", one_of(*stone)),
            Self::StonesUsedByAnother => write!(f, "Another ritual used the stones"),
            Self::NeverHadStones(lacking) => write!(f, "It began short of {}", list_stock(lacking)),
            Self::NeverHadPlayers => write!(f, "It began with too few players"),
            Self::Ejected {
                player,
                by: Some(by),
            } => write!(f, "{player} was ejected by {by}"),
            Self::Ejected { player, by: None } => write!(f, "{player} was ejected"),
            Self::Left(player) => write!(f, "{player} left the tile"),
            Self::Died(player, cause) => write!(f, "{player} {cause}"),
        }
    }
}
