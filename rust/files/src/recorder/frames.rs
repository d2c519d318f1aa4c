//! Packs a recording's text into small zstd frames, each of which can be verified and read alone.

use std::io::{self, Write};

use protocol::Message;
use zstd::bulk::Compressor;

use crate::Channel;
use crate::audience::Audience;
use crate::entry::{Checkpoint, Entry};

/// How a recording is cut into frames and compressed, and whom it is for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    /// A frame is closed once it holds this much text.
    pub full_frame_bytes: usize,
    /// The zstd level for frames that fill up.
    pub full_level: i32,
    /// The zstd level for frames that are closed early.
    pub early_level: i32,
    /// Who will read the recording, which decides what it holds.
    pub audience: Audience,
}

impl Framing {
    /// The framing of a `.zappy` file.
    pub const FILE: Self = Self {
        // One damaged byte then costs about 1,200 lines.
        full_frame_bytes: 32 * 1024,
        // Frames fill up when lines come fast.
        full_level: 1,
        // There is time to spare then, and the harder search wins back what a small frame loses.
        early_level: 9,
        audience: Audience::Owner,
    };
}

/// Gathers whole lines, and writes them a frame at a time.
pub(crate) struct FrameWriter<W> {
    out: W,
    framing: Framing,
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
    pub fn new(out: W, framing: Framing) -> io::Result<Self> {
        let mut compressor = Compressor::new(framing.full_level)?;
        compressor.include_checksum(true)?;
        Ok(Self {
            out,
            framing,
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
        self.write_frame(self.framing.early_level)?;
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
            return self.write_frame(self.framing.full_level);
        };
        if !self.framing.audience.may_read(entry.mark) {
            return Ok(());
        }
        self.latest_millis = entry.millis;
        self.is_ended = entry.mark == Channel::Ended as u8;

        // The ending has a frame to itself too. Damage to the last bytes then spares the winner.
        if self.is_ended {
            self.write_frame(self.framing.early_level)?;
        }
        if self.text.is_empty() {
            let checkpoint = self.checkpoint.line(entry.millis);
            self.text.extend_from_slice(checkpoint.as_bytes());
        }
        self.text.extend_from_slice(line);
        if Channel::is_counted(entry.mark) {
            self.count(entry.text);
        }
        if self.is_ended || self.text.len() >= self.framing.full_frame_bytes {
            self.write_frame(self.framing.full_level)?;
        }
        Ok(())
    }

    /// Brings the checkpoint up to date with a line from the server, or a grid game's step.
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
