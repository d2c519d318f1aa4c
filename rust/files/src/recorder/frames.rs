//! Packs a recording's text into small zstd frames, each of which can be verified and read alone.

use std::io::{self, Write};

use protocol::Message;
use zstd::bulk::Compressor;

use crate::Channel;
use crate::entry::{Checkpoint, Entry};

/// A frame is closed once it holds this much text, so one damaged byte costs about 1,200 lines.
const FULL_FRAME_BYTES: usize = 32 * 1024;
/// The zstd level for frames that fill up, which they do when lines come fast.
const FAST_LEVEL: i32 = 1;
/// The zstd level for frames that are flushed early. There is time to spare then, and the harder
/// search wins back what a small frame loses.
const THOROUGH_LEVEL: i32 = 9;

/// Gathers whole lines, and writes them a frame at a time.
pub(super) struct FrameWriter<W> {
    out: W,
    compressor: Compressor<'static>,
    /// The text of the frame under way.
    text: Vec<u8>,
    /// What the next frame would open with, if it began now.
    checkpoint: Checkpoint,
    latest_millis: u64,
    is_ended: bool,
}

impl<W: Write> FrameWriter<W> {
    /// Makes a writer whose every frame carries a checksum. Nothing is written to `out` yet.
    pub fn new(out: W) -> io::Result<Self> {
        let mut compressor = Compressor::new(FAST_LEVEL)?;
        compressor.include_checksum(true)?;
        Ok(Self {
            out,
            compressor,
            text: Vec::new(),
            checkpoint: Checkpoint::default(),
            latest_millis: 0,
            is_ended: false,
        })
    }

    /// Adds whole lines, each with its newline.
    pub fn add(&mut self, lines: &[u8]) -> io::Result<()> {
        let mut start = 0;
        for newline in memchr::memchr_iter(b'\n', lines) {
            self.add_line(&lines[start..=newline])?;
            start = newline + 1;
        }
        Ok(())
    }

    /// Writes the lines so far, though they do not fill a frame.
    pub fn flush(&mut self) -> io::Result<()> {
        self.write_frame(THOROUGH_LEVEL)?;
        self.out.flush()
    }

    /// Ends the file with a `!` line, by which a reader knows that nothing is missing.
    pub fn finish(mut self) -> io::Result<()> {
        if !self.is_ended {
            let mark = Entry::prefix(self.latest_millis, Channel::Ended as u8);
            self.add_line(format!("{}\n", mark.trim_end()).as_bytes())?;
        }
        self.flush()
    }

    fn add_line(&mut self, line: &[u8]) -> io::Result<()> {
        let Some(entry) = Entry::parse(&line[..line.len() - 1]) else {
            // This is the header. It has a frame to itself, by which a reader knows the format.
            self.text.extend_from_slice(line);
            return self.write_frame(FAST_LEVEL);
        };
        self.latest_millis = entry.millis;
        self.is_ended = entry.mark == Channel::Ended as u8;

        // The ending has a frame to itself too. Damage to the last bytes then spares the winner.
        if self.is_ended {
            self.write_frame(THOROUGH_LEVEL)?;
        }
        if self.text.is_empty() {
            let checkpoint = self.checkpoint.line(entry.millis);
            self.text.extend_from_slice(checkpoint.as_bytes());
        }
        self.text.extend_from_slice(line);
        if entry.mark == Channel::Received as u8 {
            self.count(entry.text);
        }
        if self.is_ended || self.text.len() >= FULL_FRAME_BYTES {
            self.write_frame(FAST_LEVEL)?;
        }
        Ok(())
    }

    /// Brings the checkpoint up to date with a line from the server.
    fn count(&mut self, line: &[u8]) {
        self.checkpoint.lines_before += 1;
        if line.starts_with(b"msz")
            && let Ok(parsed) = protocol::parse(line)
            && let Message::MapSize { width, height } = parsed.message
        {
            self.checkpoint.map_line = format!("msz {width} {height}");
        }
    }

    fn write_frame(&mut self, level: i32) -> io::Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        self.compressor.set_compression_level(level)?;
        let frame = self.compressor.compress(&self.text)?;
        self.text.clear();
        self.out.write_all(&frame)
    }
}
