//! Where one game ends and the next begins, in a stream that holds several.

use protocol::{MapSize, Message, Request};

use super::WorldState;

/// What the stream has shown about the meaning of its next `msz`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Boundaries {
    /// The map's size has been told more than once, so the observer is one that asks for it.
    size_is_asked_for: bool,
    /// A saved terminal shows that its user has connected again.
    has_reconnected: bool,
}

impl WorldState {
    /// Returns whether `line` opens another game. A new greeting does, and so does an `msz` that
    /// cannot be the answer to a request.
    #[inline]
    pub fn is_ended_by(&self, line: &[u8]) -> bool {
        // Nearly every line is about a player, a tile or an egg, and need not be parsed twice.
        if matches!(line, [b'p' | b'b' | b'e', ..]) {
            return false;
        }
        let Ok(parsed) = protocol::parse(line) else {
            return false;
        };
        match parsed.message {
            Message::Greeting => self.has_game(),
            Message::MapSize { width, height } => self.is_ended_by_size(width, height),
            _ => false,
        }
    }

    fn is_ended_by_size(&self, width: u32, height: u32) -> bool {
        let (Some(known), Some(told)) = (self.size(), MapSize::new(width, height)) else {
            return false;
        };
        if told != known || self.boundaries.has_reconnected {
            return true;
        }
        self.winner.is_some() && !self.boundaries.size_is_asked_for
    }

    /// Notes that the map's size has been told again within this game.
    pub(super) fn note_repeated_size(&mut self) {
        self.boundaries.size_is_asked_for = true;
    }

    /// Notes a line that is no message, which in a saved terminal may be one that the user typed.
    pub(super) fn note_foreign_line(&mut self, line: &[u8]) {
        // A terminal may put control codes or a prompt before the greeting.
        let text = line.trim_ascii_end();
        let is_greeting = text.ends_with(b"WELCOME") || text.ends_with(b"BIENVENUE");
        let request = Request::parse(line);
        if request == Some(Request::MapSize) {
            self.boundaries.size_is_asked_for = true;
        }
        let is_new_connection = is_greeting || request == Some(Request::Graphic);
        if is_new_connection && self.size().is_some() {
            self.boundaries.has_reconnected = true;
        }
    }
}
