//! What a server tells a bot.

use std::io::{self, Write};

use super::command::parse_word;
use crate::{Level, MapSize, Resource, Stock};

/// What a player sees on one tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeenTile {
    /// How many players stand there. On its own tile, the player who looks is one of them.
    pub players: u32,
    /// What lies there.
    pub stock: Stock,
    /// How many eggs lie there.
    pub eggs: u32,
}

/// One line from a server to a bot. Each variant shows a line that gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `WELCOME` is the first line of a connection.
    Welcome,
    /// `3` tells a team's free slots, on joining and in answer to `Connect_nbr`.
    Slots(u32),
    /// `10 12` tells the map's size, on joining.
    MapSize(MapSize),
    /// `ok` says that a command was carried out.
    Ok,
    /// `ko` refuses a team or a command, or says that a ritual has failed.
    Ko,
    /// `[ player food,, egg, ]` answers `Look`: the player's own tile, then each row from the left.
    Look(Vec<SeenTile>),
    /// `[ food 9, linemate 0, … ]` answers `Inventory`.
    Inventory(Stock),
    /// `message K, text` passes on a broadcast.
    Message {
        /// Where the sound comes from: 0 on the same tile, 1 ahead, and on counter-clockwise to 8.
        direction: u8,
        /// What was said, as the sender's own bytes.
        text: Vec<u8>,
    },
    /// `eject: K` says that the player has been pushed off its tile.
    Ejected {
        /// The side from which it came, numbered as the directions of sound are.
        direction: u8,
    },
    /// `Elevation underway` says that the player is in a ritual.
    ElevationUnderway,
    /// `Current level: 2` says that a ritual has succeeded.
    CurrentLevel(Level),
    /// `dead` says that the player has starved.
    Dead,
}

impl Reply {
    /// Reads a line, without its newline. Returns `None` for a line that is no reply.
    ///
    /// Servers place the spaces round brackets, commas and colons as they like, and list things
    /// in any order, so neither matters here. Writing the result gives the reference's spelling.
    pub fn parse(line: &[u8]) -> Option<Self> {
        // A broadcast's text may be any bytes, and its last ones may be blank.
        if let Some(rest) = line.strip_prefix(b"message ") {
            return parse_message(rest);
        }
        let line = str::from_utf8(line).ok()?.trim_ascii();
        if let Some(rest) = line.strip_prefix('[') {
            return parse_list(rest.strip_suffix(']')?);
        }
        if let Some((label, number)) = line.split_once(':') {
            return parse_labelled(label.trim_ascii(), number.trim_ascii());
        }
        match line {
            "WELCOME" => Some(Self::Welcome),
            "ok" => Some(Self::Ok),
            "ko" => Some(Self::Ko),
            "dead" => Some(Self::Dead),
            "Elevation underway" => Some(Self::ElevationUnderway),
            _ => parse_numbers(line),
        }
    }

    /// Appends the reply and its newline to `out`, as the reference server spells it.
    pub fn write(&self, out: &mut Vec<u8>) {
        self.write_text(out).expect("a Vec grows as needed");
        out.push(b'\n');
    }

    fn write_text(&self, out: &mut Vec<u8>) -> io::Result<()> {
        match self {
            Self::Welcome => write!(out, "WELCOME"),
            Self::Slots(slots) => write!(out, "{slots}"),
            Self::MapSize(size) => write!(out, "{} {}", size.width(), size.height()),
            Self::Ok => write!(out, "ok"),
            Self::Ko => write!(out, "ko"),
            Self::Look(tiles) => write_list(tiles, write_seen_tile, out),
            Self::Inventory(stock) => write_list(
                stock.iter(),
                |(resource, count), out| write!(out, " {resource} {count}"),
                out,
            ),
            Self::Message { direction, text } => {
                write!(out, "message {direction}, ")?;
                out.write_all(text)
            }
            Self::Ejected { direction } => write!(out, "eject: {direction}"),
            Self::ElevationUnderway => write!(out, "Elevation underway"),
            Self::CurrentLevel(level) => write!(out, "Current level: {level}"),
            Self::Dead => write!(out, "dead"),
        }
    }
}

/// Writes entries between brackets. Each entry writes the space that goes before its words.
fn write_list<T>(
    entries: impl IntoIterator<Item = T>,
    write_entry: impl Fn(T, &mut Vec<u8>) -> io::Result<()>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    out.push(b'[');
    for (index, entry) in entries.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        write_entry(entry, out)?;
    }
    write!(out, " ]")
}

fn write_seen_tile(tile: &SeenTile, out: &mut Vec<u8>) -> io::Result<()> {
    write_repeated("player", tile.players, out);
    for (resource, count) in tile.stock.iter() {
        write_repeated(resource.into(), count, out);
    }
    write_repeated("egg", tile.eggs, out);
    Ok(())
}

fn write_repeated(word: &str, count: u32, out: &mut Vec<u8>) {
    for _ in 0..count {
        out.push(b' ');
        out.extend_from_slice(word.as_bytes());
    }
}

fn parse_message(rest: &[u8]) -> Option<Reply> {
    let comma = memchr::memchr(b',', rest)?;
    let text = &rest[comma + 1..];
    Some(Reply::Message {
        direction: parse_word(rest[..comma].trim_ascii())?,
        text: text.strip_prefix(b" ").unwrap_or(text).to_vec(),
    })
}

fn parse_labelled(label: &str, number: &str) -> Option<Reply> {
    match label {
        "eject" => Some(Reply::Ejected {
            direction: number.parse().ok()?,
        }),
        "Current level" => Level::new(number.parse().ok()?).map(Reply::CurrentLevel),
        _ => None,
    }
}

fn parse_numbers(line: &str) -> Option<Reply> {
    let Some((width, height)) = line.split_once(' ') else {
        return line.parse().ok().map(Reply::Slots);
    };
    let size = MapSize::new(width.parse().ok()?, height.trim_ascii().parse().ok()?)?;
    Some(Reply::MapSize(size))
}

/// Reads what stands between brackets. Only an inventory has numbers in it.
fn parse_list(entries: &str) -> Option<Reply> {
    if entries.contains(|character: char| character.is_ascii_digit()) {
        return parse_inventory(entries).map(Reply::Inventory);
    }
    let tiles: Option<Vec<SeenTile>> = entries.split(',').map(parse_seen_tile).collect();
    tiles.map(Reply::Look)
}

/// A resource that is not listed counts as none.
fn parse_inventory(entries: &str) -> Option<Stock> {
    let mut stock = Stock::default();
    for entry in entries.split(',') {
        let (name, count) = entry.trim_ascii().split_once(' ')?;
        let resource: Resource = name.parse().ok()?;
        stock[resource] = count.trim_ascii().parse().ok()?;
    }
    Some(stock)
}

fn parse_seen_tile(words: &str) -> Option<SeenTile> {
    let mut tile = SeenTile::default();
    for word in words.split_ascii_whitespace() {
        match word {
            "player" => tile.players += 1,
            "egg" => tile.eggs += 1,
            _ => tile.stock[word.parse::<Resource>().ok()?] += 1,
        }
    }
    Some(tile)
}
