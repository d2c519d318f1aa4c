//! Everything that was said in one play of a scene.

use std::time::Duration;

use protocol::{Message, Quirks, printable};

/// The name of the observer's connection. Each bot has a first name.
pub const OBSERVER: &str = "gui";

/// How much of a line is shown to the user.
const SHOWN_CHARS: usize = 200;

/// What an [`Entry`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// It was sent to the server, in one write.
    Sent,
    /// It is a line from the server.
    Received,
    /// It tells of something other than bytes, such as a connection's close.
    Note,
}

/// One line of a transcript.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The time since the play began.
    pub at: Duration,
    /// The name of the connection.
    pub who: &'static str,
    /// Which way the text went.
    pub direction: Direction,
    /// The bytes, without their last newline.
    pub text: Vec<u8>,
}

impl Entry {
    /// Returns the text, cut to a length that can be read and safe to print.
    pub fn shown_text(&self) -> String {
        shown(&self.text)
    }

    /// Returns the text up to its first space.
    pub(crate) fn first_word(&self) -> &[u8] {
        self.text
            .split(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default()
    }

    /// Returns whether this is a line that the server sent to the observer.
    pub fn is_observed(&self) -> bool {
        self.who == OBSERVER && self.direction == Direction::Received
    }
}

/// A place in a transcript. What is said after it was taken comes after it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark(usize);

/// What was said on all connections, in the order in which it happened.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// The lines, the oldest first.
    pub entries: Vec<Entry>,
}

impl Transcript {
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.entries.len())
    }

    pub(crate) fn since(&self, mark: Mark) -> &[Entry] {
        &self.entries[mark.0..]
    }

    /// Returns the messages that the observer has understood since a mark.
    pub(crate) fn messages_since(&self, mark: Mark) -> impl Iterator<Item = Message<'_>> {
        let lines = self.since(mark).iter().filter(|entry| entry.is_observed());
        lines
            .flat_map(|entry| messages_in(&entry.text))
            .map(|parsed| parsed.message)
    }

    /// Returns how the latest `pnw` differs from the reference server's.
    pub(crate) fn quirks_of_joins(&self) -> Quirks {
        for entry in self.entries.iter().rev() {
            if entry.is_observed()
                && let Ok(parsed) = protocol::parse(&entry.text)
                && matches!(parsed.message, Message::PlayerJoined { .. })
            {
                return parsed.quirks;
            }
        }
        Quirks::empty()
    }
}

/// Goes through the messages of a line, which has several if the server forgot a newline.
fn messages_in(line: &[u8]) -> impl Iterator<Item = protocol::Parsed<'_>> {
    let first = protocol::parse(line).ok();
    std::iter::successors(first, |parsed| protocol::parse(parsed.glued?).ok())
}

/// Returns text from the server, cut to a length that can be read and safe to print.
pub(crate) fn shown(text: &[u8]) -> String {
    printable(text, SHOWN_CHARS)
}
