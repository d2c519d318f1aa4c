//! The reasons for which a ritual fails, and their words.

use std::fmt;

use words::tr;
use world::{DeathCause, Moment, PlayerId, Resource, Stock};

use crate::sentences::{death_sentence, list_stock, one_of};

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
    /// It was refused for want of these stones.
    LackedStones(Stock),
    /// It was refused for want of players.
    LackedPlayers {
        /// How many it needed.
        needed: u32,
        /// How many of its level were on the tile.
        present: u32,
    },
    /// It was refused because its player can rise no further.
    AtLastLevel,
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
        let sentence = match self {
            Self::StoneTaken { by, stone } => {
                tr!("event-took", who = by.to_string(), what = one_of(*stone))
            }
            Self::StonesUsedByAnother => tr!("cause-stones-used"),
            Self::NeverHadStones(lacking) => tr!("cause-few-stones", stones = list_stock(lacking)),
            Self::LackedStones(lacking) => tr!("cause-lacked-stones", stones = list_stock(lacking)),
            Self::LackedPlayers { needed, present } => {
                tr!("cause-lacked-players", needed = *needed, present = *present)
            }
            Self::AtLastLevel => tr!("cause-last-level"),
            Self::NeverHadPlayers => tr!("cause-few-players"),
            Self::Ejected {
                player,
                by: Some(by),
            } => tr!(
                "cause-ejected-by",
                who = player.to_string(),
                by = by.to_string()
            ),
            Self::Ejected { player, by: None } => tr!("cause-ejected", who = player.to_string()),
            Self::Left(player) => tr!("cause-left", who = player.to_string()),
            Self::Died(player, cause) => death_sentence(&player.to_string(), *cause),
        };
        f.write_str(&sentence)
    }
}
