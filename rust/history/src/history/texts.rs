//! Reads the texts that events and transcripts name.

use protocol::Message;
use transcript::TextId;
use world::WorldState;

use super::History;
use super::transcripts::NoState;
use crate::{Entry, LineReader};

/// Gives the texts of one history. It is quickest when asked in order of time.
#[derive(Debug)]
pub struct Texts<'a> {
    server_lines: LineReader<'a, WorldState>,
    kept: LineReader<'a, NoState>,
}

impl History {
    /// Returns a reader of the history's texts.
    pub fn texts(&self) -> Texts<'_> {
        Texts {
            server_lines: self.world.lines(),
            kept: self.transcripts.texts.lines(),
        }
    }
}

impl Texts<'_> {
    /// Returns one of the server's lines, counted from 1.
    pub fn server_line(&mut self, line: u32) -> &[u8] {
        self.server_lines.get(line).map_or(&[], |line| line.text)
    }

    /// Returns a text of a transcript.
    pub fn get(&mut self, id: TextId) -> &[u8] {
        self.kept.get(id).map_or(&[], |line| line.text)
    }

    /// Returns the text of a broadcast, a server message or a drawing, and nothing for any other entry.
    pub fn of(&mut self, entry: &Entry) -> &[u8] {
        if let Some(id) = entry.drawn_text() {
            return self.get(id);
        }
        // Where the server left out a newline, the text is in a later message of the same line.
        let mut rest = Some(self.server_line(entry.line));
        while let Some(Ok(parsed)) = rest.map(protocol::parse) {
            if let Message::Broadcast { text, .. } | Message::ServerText { text } = parsed.message {
                return text;
            }
            rest = parsed.glued;
        }
        &[]
    }
}
