//! What an observer asks.

use std::fmt::Write;

use bytes::BytesMut;

use crate::parse::{Quirks, next_id};
use crate::{PlayerId, Position};

/// The longest request, `bct X Y`, has this many words.
const MOST_WORDS: usize = 3;

/// How a server writes ids. Asked in the other form, some answer for the wrong player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IdForm {
    /// An id has a `#` in front, as in `#7`.
    #[default]
    Hash,
    /// An id is a number alone, as in `7`.
    Bare,
}

impl IdForm {
    /// Returns what is written before an id's number.
    pub const fn prefix(self) -> &'static str {
        match self {
            Self::Hash => "#",
            Self::Bare => "",
        }
    }

    /// Returns the form of the ids in a message, from the quirks that it was parsed with.
    pub fn of(quirks: Quirks) -> Self {
        if quirks.contains(Quirks::BARE_ID) {
            Self::Bare
        } else {
            Self::Hash
        }
    }
}

/// One line from an observer to a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    /// `GRAPHIC` answers the greeting, and makes this client an observer.
    Graphic,
    /// `msz` asks for the map's size.
    MapSize,
    /// `bct X Y` asks what lies on one tile.
    Tile(Position),
    /// `mct` asks what lies on every tile.
    AllTiles,
    /// `tna` asks for the names of the teams.
    Teams,
    /// `ppo #n` asks where a player is.
    Position(PlayerId),
    /// `plv #n` asks for a player's level.
    Level(PlayerId),
    /// `pin #n` asks what a player carries.
    Inventory(PlayerId),
    /// `sgt` asks how many ticks pass in a second.
    TimeUnit,
    /// `sst T` asks the server to run at this many ticks a second.
    SetTimeUnit(u32),
}

impl Request {
    /// Appends the request and its newline to `out`.
    pub fn write(self, form: IdForm, out: &mut BytesMut) {
        let prefix = form.prefix();
        let written = match self {
            Self::Graphic => writeln!(out, "GRAPHIC"),
            Self::MapSize => writeln!(out, "msz"),
            Self::Tile(Position { x, y }) => writeln!(out, "bct {x} {y}"),
            Self::AllTiles => writeln!(out, "mct"),
            Self::Teams => writeln!(out, "tna"),
            Self::Position(PlayerId(id)) => writeln!(out, "ppo {prefix}{id}"),
            Self::Level(PlayerId(id)) => writeln!(out, "plv {prefix}{id}"),
            Self::Inventory(PlayerId(id)) => writeln!(out, "pin {prefix}{id}"),
            Self::TimeUnit => writeln!(out, "sgt"),
            Self::SetTimeUnit(ticks_per_second) => writeln!(out, "sst {ticks_per_second}"),
        };
        written.expect("a BytesMut grows as needed");
    }

    /// Reads a request in either id form, as a server does or as a terminal transcript holds it.
    ///
    /// Returns `None` for a line that is no request.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line).ok()?;
        // One word more than any request has is enough to refuse a line, however long it is.
        let words: Vec<&str> = line.split_ascii_whitespace().take(MOST_WORDS + 1).collect();
        let request = match words[..] {
            ["GRAPHIC"] => Self::Graphic,
            ["msz"] => Self::MapSize,
            ["bct", x, y] => Self::Tile(Position::new(x.parse().ok()?, y.parse().ok()?)),
            ["mct"] => Self::AllTiles,
            ["tna"] => Self::Teams,
            ["ppo", id] => Self::Position(parse_id(id)?),
            ["plv", id] => Self::Level(parse_id(id)?),
            ["pin", id] => Self::Inventory(parse_id(id)?),
            ["sgt"] => Self::TimeUnit,
            ["sst", ticks_per_second] => Self::SetTimeUnit(ticks_per_second.parse().ok()?),
            _ => return None,
        };
        Some(request)
    }
}

/// Reads a word that is an id and nothing more.
fn parse_id(word: &str) -> Option<PlayerId> {
    let mut rest = word.as_bytes();
    let id = next_id(&mut rest)?;
    if rest.is_empty() { Some(id) } else { None }
}
