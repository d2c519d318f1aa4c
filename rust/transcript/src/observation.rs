//! What the first stage hands to the second: things that the observer's lines can confirm.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use protocol::bot::SeenTile;
use protocol::{Level, PlayerId, Resource, Stock};
use world::Moment;

use crate::matching::Joining;
use crate::{BotId, Walk};

/// Something that a bot did or was told.
#[derive(Clone, Debug)]
pub(crate) struct Observation {
    pub bot: BotId,
    /// The observer's latest line at the time, and the tick.
    pub at: Moment,
    /// Where the bot had got to once it had happened.
    pub walk: Walk,
    /// When the bot last moved or turned.
    pub moved_at: f64,
    pub what: Observed,
}

/// The kinds of [`Observation`]. Each `line` is what the server sent, kept to be quoted.
#[derive(Clone, Debug)]
pub(crate) enum Observed {
    /// The server let it join the team that it had named at this tick.
    Joined {
        asked_at: f64,
        joining: Joining,
    },
    /// The server itself has said which player it is.
    Named(PlayerId),
    /// It moved, turned or was pushed.
    Moved,
    Did(Deed),
    Saw {
        tiles: Vec<SeenTile>,
        level: Level,
        line: Box<[u8]>,
    },
    Holds {
        stock: Stock,
        line: Box<[u8]>,
    },
    Heard {
        direction: u8,
        text: TextHash,
        line: Box<[u8]>,
    },
    Ended(LastMoment),
}

/// An action of which observers are told as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed {
    Took(Resource),
    Dropped(Resource),
    Said(TextHash),
    Died,
}

/// What a bot was doing when its connection ended.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastMoment {
    pub was_told_dead: bool,
    pub was_in_ritual: bool,
    pub was_silent: bool,
    /// Whether it had just put food down. Some bots starve on purpose, to feed their team.
    pub gave_food_away: bool,
}

/// Stands for a broadcast's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TextHash(u64);

impl TextHash {
    /// Hashes a text without the blanks and quotes at its ends, which some servers take off.
    pub fn of(text: &[u8]) -> Self {
        let text = text.trim_ascii();
        let text = text.strip_prefix(b"\"").unwrap_or(text);
        let text = text.strip_suffix(b"\"").unwrap_or(text);
        Self(FixedState::default().hash_one(text))
    }
}

/// Returns whether a bot's line and the observer's have the same broadcast's text.
pub fn is_same_text(one: &[u8], other: &[u8]) -> bool {
    TextHash::of(one) == TextHash::of(other)
}
