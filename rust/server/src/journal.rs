//! The record of a game, on the game's own clock.

use std::time::Duration;

/// The lines that an observer would have been sent, each with its time in a replay.
#[derive(Debug, Default)]
pub(crate) struct Journal {
    /// Whole lines, each with its newline.
    text: Vec<u8>,
    batches: Vec<Batch>,
}

/// Some lines of one moment.
#[derive(Debug)]
struct Batch {
    at: Duration,
    /// Where in the text they end.
    end: usize,
}

impl Journal {
    /// Adds whole lines.
    pub fn add(&mut self, at: Duration, lines: &[u8]) {
        self.text.extend_from_slice(lines);
        let end = self.text.len();
        self.batches.push(Batch { at, end });
    }

    /// Hands over each line without its newline, and forgets them all.
    pub fn drain(&mut self, mut on_line: impl FnMut(Duration, &[u8])) {
        let mut start = 0;
        for batch in self.batches.drain(..) {
            while let Some(length) = memchr::memchr(b'\n', &self.text[start..batch.end]) {
                on_line(batch.at, &self.text[start..start + length]);
                start += length + 1;
            }
        }
        self.text.clear();
    }
}
