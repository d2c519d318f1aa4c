//! Reads a recording that arrives a few frames at a time, while its game goes on.

use std::io::Read;

use history::Record;

use super::first_line;
use super::recording::RecordedLines;
use crate::entry::Entry;
use crate::header::HeaderLine;
use crate::unpack::VerifiedFrames;
use crate::{FileError, Header};

/// Holds the lines that have arrived, and gives them out when their time has come.
///
/// Frames bring their lines in bursts. A reader that stays a little behind the newest line gets
/// them at the pace at which they were recorded.
#[derive(Debug, Default)]
pub struct GrowingRecording {
    /// Whole lines. Those before `read_bytes` have been given out.
    text: Vec<u8>,
    read_bytes: usize,
    header: Option<Header>,
    lines: RecordedLines,
}

impl GrowingRecording {
    /// Takes the recording's next frames, which must be whole.
    pub fn append(&mut self, frames: &[u8]) -> Result<(), FileError> {
        self.text.drain(..self.read_bytes);
        self.read_bytes = 0;
        VerifiedFrames::new(frames)?.read_to_end(&mut self.text)?;
        if let Some(header_line) = HeaderLine::parse(first_line(&self.text)) {
            header_line.check_version()?;
            self.header = header_line.header;
        }
        Ok(())
    }

    /// Returns the recording's header, once it has arrived.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// Returns the time of the newest line, unless that line has been given out.
    pub fn newest_millis(&self) -> Option<u64> {
        let waiting = self.text[self.read_bytes..].strip_suffix(b"\n")?;
        let last_line = waiting.rsplit(|byte| *byte == b'\n').next()?;
        Some(Entry::parse(last_line)?.millis)
    }

    /// Hands `on_record` every waiting record whose time is `millis` or earlier.
    pub fn read_until(&mut self, millis: u64, mut on_record: impl FnMut(Record<'_>)) {
        while self.read_bytes < self.text.len() {
            let line = first_line(&self.text[self.read_bytes..]);
            if Entry::parse(line).is_some_and(|entry| entry.millis > millis) {
                return;
            }
            self.lines.read(line, &mut on_record);
            let next_line = self.read_bytes + line.len() + 1;
            self.read_bytes = next_line.min(self.text.len());
        }
    }
}
