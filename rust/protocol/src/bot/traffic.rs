//! What passed on a bot's connection, as one line of text for a recording.

use std::io::Write;

use super::command::parse_word;
use crate::PlayerId;

/// The team's name with which a client joins as an observer, and so is no bot.
pub const OBSERVER_TEAM: &[u8] = b"GRAPHIC";

/// One thing that passed on one connection. It is written as in `3 > Take food`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traffic<'a> {
    /// The connection's number. No other connection of the game has the same.
    pub connection: u64,
    /// What passed.
    pub event: TrafficEvent<'a>,
}

/// What can pass on a connection. A line is given without its newline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrafficEvent<'a> {
    /// The bot connected from this port of its own machine.
    Connected(u16),
    /// The bot sent a line.
    Sent(&'a [u8]),
    /// The bot sent a further line in the same write. Some servers let those past a full queue.
    AlsoSent(&'a [u8]),
    /// The bot sent this text, and never the newline after it.
    Unfinished(&'a [u8]),
    /// The server sent the bot a line.
    Told(&'a [u8]),
    /// The bot's program printed a line.
    Printed(&'a [u8]),
    /// The connection is this player's. Only the server itself can say so.
    Player(PlayerId),
    /// The connection has ended.
    Closed(Closer),
}

/// Why the record of a connection ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Closer {
    /// The bot closed it.
    Bot,
    /// The server closed it.
    Server,
    /// It went on, but its record could not be kept up.
    Lost,
}

impl<'a> Traffic<'a> {
    /// Reads a line, without its newline. Returns `None` if it is not one of these.
    pub fn parse(line: &'a [u8]) -> Option<Self> {
        let (number, rest) = line.split_at(memchr::memchr(b' ', line)?);
        let (mark, text) = match *rest {
            [b' ', mark, b' ', ref text @ ..] => (mark, text),
            // An editor may have taken the space from the end of the line.
            [b' ', mark] => (mark, &[][..]),
            _ => return None,
        };
        let event = match mark {
            b'+' => TrafficEvent::Connected(parse_word(text.trim_ascii())?),
            b'>' => TrafficEvent::Sent(text),
            b'&' => TrafficEvent::AlsoSent(text),
            b'~' => TrafficEvent::Unfinished(text),
            b'<' => TrafficEvent::Told(text),
            b'|' => TrafficEvent::Printed(text),
            b'=' => TrafficEvent::Player(PlayerId(parse_word(text.trim_ascii())?)),
            b'-' => TrafficEvent::Closed(parse_word(text.trim_ascii())?),
            _ => return None,
        };
        Some(Self {
            connection: parse_word(number)?,
            event,
        })
    }

    /// Appends the line and its newline to `out`.
    pub fn write(&self, out: &mut Vec<u8>) {
        let connection = self.connection;
        let mut write_text = |mark: char, text: &[u8]| {
            write!(out, "{connection} {mark} ").expect("a Vec grows as needed");
            out.extend_from_slice(text);
            out.push(b'\n');
        };
        match self.event {
            TrafficEvent::Connected(port) => write_text('+', port.to_string().as_bytes()),
            TrafficEvent::Sent(text) => write_text('>', text),
            TrafficEvent::AlsoSent(text) => write_text('&', text),
            TrafficEvent::Unfinished(text) => write_text('~', text),
            TrafficEvent::Told(text) => write_text('<', text),
            TrafficEvent::Printed(text) => write_text('|', text),
            TrafficEvent::Player(id) => write_text('=', id.0.to_string().as_bytes()),
            TrafficEvent::Closed(closer) => write_text('-', closer.to_string().as_bytes()),
        }
    }
}

impl<'a> TrafficEvent<'a> {
    /// Returns the event for a line that a bot has sent, which has this place in its write, from 0.
    pub fn sent(line: &'a [u8], place_in_write: usize) -> Self {
        if place_in_write == 0 {
            Self::Sent(line)
        } else {
            Self::AlsoSent(line)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_event_is_read_back_as_it_was_written() {
        let events = [
            TrafficEvent::Connected(51234),
            TrafficEvent::Sent(b" Right\r"),
            TrafficEvent::AlsoSent(b""),
            TrafficEvent::Unfinished(b"Look"),
            TrafficEvent::Told(b"message 3, \xff 1 > x"),
            TrafficEvent::Printed(b"  indented"),
            TrafficEvent::Player(PlayerId(7)),
            TrafficEvent::Closed(Closer::Server),
        ];
        for event in events {
            let traffic = Traffic {
                connection: 12,
                event,
            };
            let mut line = Vec::new();
            traffic.write(&mut line);
            assert_eq!(line.pop(), Some(b'\n'));
            assert_eq!(Traffic::parse(&line), Some(traffic));
        }
    }
}
