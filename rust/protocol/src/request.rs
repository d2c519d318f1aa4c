//! What an observer asks.

use std::fmt::Write;

use bytes::BytesMut;

use crate::parse::{Quirks, next_id};
use crate::{PlayerId, Position};

/// How a server writes ids. Asked in the other form, some answer for the wrong player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum IdForm {
    #[default]
    Hash,
    Bare,
}

impl IdForm {
    pub const fn prefix(self) -> &'static str {
        match self {
            Self::Hash => "#",
            Self::Bare => "",
        }
    }

    /// The form of a parsed message that carries an id.
    pub fn of(quirks: Quirks) -> Self {
        if quirks.contains(Quirks::BARE_ID) {
            Self::Bare
        } else {
            Self::Hash
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    /// The answer to the greeting, which makes this client an observer.
    Graphic,
    MapSize,
    Tile(Position),
    AllTiles,
    Teams,
    Position(PlayerId),
    Level(PlayerId),
    Inventory(PlayerId),
    TimeUnit,
    SetTimeUnit(u32),
}

impl Request {
    /// Appends the request and its newline.
    pub fn write(self, form: IdForm, out: &mut BytesMut) {
        let hash = form.prefix();
        match self {
            Self::Graphic => writeln!(out, "GRAPHIC"),
            Self::MapSize => writeln!(out, "msz"),
            Self::Tile(Position { x, y }) => writeln!(out, "bct {x} {y}"),
            Self::AllTiles => writeln!(out, "mct"),
            Self::Teams => writeln!(out, "tna"),
            Self::Position(id) => writeln!(out, "ppo {hash}{}", id.0),
            Self::Level(id) => writeln!(out, "plv {hash}{}", id.0),
            Self::Inventory(id) => writeln!(out, "pin {hash}{}", id.0),
            Self::TimeUnit => writeln!(out, "sgt"),
            Self::SetTimeUnit(ticks_per_second) => writeln!(out, "sst {ticks_per_second}"),
        }
        .expect("a BytesMut grows as needed");
    }

    /// Reads a request in either id form, as a server does or as a terminal transcript holds it.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let words: Vec<&str> = str::from_utf8(line)
            .ok()?
            .split_ascii_whitespace()
            .take(4)
            .collect();
        let id = |word: &str| {
            let mut rest = word.as_bytes();
            next_id(&mut rest).filter(|_| rest.is_empty())
        };
        Some(match words[..] {
            ["GRAPHIC"] => Self::Graphic,
            ["msz"] => Self::MapSize,
            ["bct", x, y] => Self::Tile(Position {
                x: x.parse().ok()?,
                y: y.parse().ok()?,
            }),
            ["mct"] => Self::AllTiles,
            ["tna"] => Self::Teams,
            ["ppo", player] => Self::Position(id(player)?),
            ["plv", player] => Self::Level(id(player)?),
            ["pin", player] => Self::Inventory(id(player)?),
            ["sgt"] => Self::TimeUnit,
            ["sst", ticks_per_second] => Self::SetTimeUnit(ticks_per_second.parse().ok()?),
            _ => return None,
        })
    }
}
