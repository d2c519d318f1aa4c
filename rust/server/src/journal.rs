//! The record of a game, on the game's own clock.

use std::time::Duration;

use protocol::Framer;
use protocol::bot::{Traffic, TrafficEvent};

use crate::ConnectionId;

/// One line of the journal, without its newline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JournalLine<'a> {
    /// An observer would have been sent this.
    Observed(&'a [u8]),
    /// This line of [`Traffic`] passed on a client's connection.
    Overheard(&'a [u8]),
}

/// The game's lines, each with its time in a replay.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// Whole lines, each with its newline.
    text: Vec<u8>,
    batches: Vec<Batch>,
}

/// Some lines of one moment and one kind.
#[derive(Debug)]
struct Batch {
    at: Duration,
    is_traffic: bool,
    /// Where in the text they end.
    end: usize,
}

impl Journal {
    /// Adds whole lines for an observer.
    pub fn add(&mut self, at: Duration, lines: &[u8]) {
        self.text.extend_from_slice(lines);
        self.batches.push(Batch {
            at,
            is_traffic: false,
            end: self.text.len(),
        });
    }

    /// Adds something that passed on a client's connection.
    pub fn add_traffic(&mut self, at: Duration, id: ConnectionId, event: TrafficEvent<'_>) {
        let connection = id.0;
        Traffic { connection, event }.write(&mut self.text);
        self.batches.push(Batch {
            at,
            is_traffic: true,
            end: self.text.len(),
        });
    }

    /// Adds whole lines that a client was sent.
    pub fn add_told(&mut self, at: Duration, id: ConnectionId, lines: &[u8]) {
        Framer::default().feed(lines, |line| {
            self.add_traffic(at, id, TrafficEvent::Told(line));
        });
    }

    /// Hands over each line, and forgets them all.
    pub fn drain(&mut self, mut on_line: impl FnMut(Duration, JournalLine<'_>)) {
        let mut start = 0;
        for batch in self.batches.drain(..) {
            while let Some(length) = memchr::memchr(b'\n', &self.text[start..batch.end]) {
                let line = &self.text[start..start + length];
                if batch.is_traffic {
                    on_line(batch.at, JournalLine::Overheard(line));
                } else {
                    on_line(batch.at, JournalLine::Observed(line));
                }
                start += length + 1;
            }
        }
        self.text.clear();
    }
}
