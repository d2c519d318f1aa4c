//! Packs a recording's text into small zstd frames, each of which can be verified and read alone.

use std::io::{self, Write};

use protocol::Message;
use zstd::bulk::Compressor;

use crate::audience::Audience;
use crate::entry::Checkpoint;
use crate::{Channel, Header};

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
    /// Many lines have one time, so its digits are kept for the next.
    latest_millis_text: String,
    is_ended: bool,
}

impl<W: Write> FrameWriter<W> {
    /// Makes a writer whose every frame carries a checksum, and writes the header.
    pub fn new(out: W, header: &Header, framing: Framing) -> io::Result<Self> {
        let mut compressor = Compressor::new(framing.full_level)?;
        compressor.include_checksum(true)?;
        let mut writer = Self {
            out,
            framing,
            compressor,
            text: header.line().into_bytes(),
            checkpoint: Checkpoint::default(),
            latest_millis: 0,
            latest_millis_text: "0".to_owned(),
            is_ended: false,
        };
        // The header has a frame to itself, by which a reader knows the format.
        writer.write_frame(framing.full_level)?;
        Ok(writer)
    }

    /// Returns the time of the latest line that had one.
    pub fn latest_millis(&self) -> u64 {
        self.latest_millis
    }

    /// Adds a line, which is given without its newline. A line from a log with no clock has no time.
    #[inline]
    pub fn add(&mut self, millis: Option<u64>, channel: Channel, line: &[u8]) -> io::Result<()> {
        if !self.framing.audience.may_read(channel) {
            return Ok(());
        }
        if let Some(millis) = millis
            && millis != self.latest_millis
        {
            self.latest_millis = millis;
            self.latest_millis_text = millis.to_string();
        }
        self.is_ended = channel == Channel::Ended;

        // The ending has a frame to itself too. Damage to the last bytes then spares the winner.
        if self.is_ended {
            self.write_frame(self.framing.early_level)?;
        }
        if self.text.is_empty() {
            let checkpoint = self.checkpoint.line(self.latest_millis);
            self.text.extend_from_slice(checkpoint.as_bytes());
        }
        if millis.is_some() {
            self.text
                .extend_from_slice(self.latest_millis_text.as_bytes());
        }
        self.text.extend_from_slice(&[b' ', channel as u8]);
        let is_bare_ending = self.is_ended && line.is_empty();
        if !is_bare_ending {
            self.text.push(b' ');
        }
        self.text.extend_from_slice(line);
        self.text.push(b'\n');
        if channel.is_counted() {
            self.count(line);
        }
        if self.is_ended || self.text.len() >= self.framing.full_frame_bytes {
            self.write_frame(self.framing.full_level)?;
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
            self.add(Some(self.latest_millis), Channel::Ended, b"")?;
        }
        self.flush()
    }

    /// Brings the checkpoint up to date with a line from the server, or a grid game's step.
    #[inline]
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
