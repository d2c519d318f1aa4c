//! Reads the frames of a recording of format 2. No text is given out before its checksum has matched.

use std::io::{self, BufRead, Read};

use memchr::memmem;

use super::zstd_codec::{self, FrameDecoder};
use super::{ZSTD_MAGIC, read_more};
use crate::entry::Checkpoint;
use crate::header::HeaderLine;

/// No frame of a recording is larger than this, packed or not, even with the longest overlay step.
const MAX_FRAME_BYTES: usize = 4 << 20;
const READ_BYTES: usize = 128 * 1024;
/// The bit of a frame's fifth byte which says that the frame ends in a checksum.
const CHECKSUM_FLAG: u8 = 0b100;
/// What is given in place of a damaged stretch. It is no valid line, so the reader of lines notes it.
const DAMAGED_STRETCH: &[u8] = b"damaged\n";

/// Returns whether the first bytes of a file are those of a recording in small frames.
pub(super) fn are_in(start: &[u8]) -> bool {
    if let Some(text) = start_of_frame(start) {
        // Other programs may compress a recording's text too, but never the header by itself.
        return is_lone_header(&text) || opens_with_checkpoint(&text);
    }
    // The first frame is damaged, if there is one at all. Any later one will do.
    for place in memmem::find_iter(start, ZSTD_MAGIC) {
        if start_of_frame(&start[place..]).is_some_and(|text| opens_with_checkpoint(&text)) {
            return true;
        }
    }
    false
}

/// Returns the first text of the frame with which `packed` opens, if it can be decoded.
fn start_of_frame(packed: &[u8]) -> Option<Vec<u8>> {
    if !packed.starts_with(ZSTD_MAGIC) {
        return None;
    }
    zstd_codec::start_of_frame(packed)
}

fn is_lone_header(text: &[u8]) -> bool {
    let is_one_line = !text.trim_ascii_end().contains(&b'\n');
    is_one_line && HeaderLine::parse(text).is_some_and(|line| line.version != Some(1))
}

fn opens_with_checkpoint(text: &[u8]) -> bool {
    let first_line = text.split(|byte| *byte == b'\n').next();
    first_line.and_then(Checkpoint::parse).is_some()
}

fn has_checksum(frame: &[u8]) -> bool {
    let flags = frame.strip_prefix(ZSTD_MAGIC).and_then(<[u8]>::first);
    flags.is_some_and(|flags| flags & CHECKSUM_FLAG != 0)
}

/// What came of decoding one frame.
pub(super) enum Decoded {
    /// The frame is this many bytes long, and matches its checksum if it has one.
    Sound { length: usize },
    /// The frame's end has not been found, so more bytes may help.
    Unfinished,
    /// The frame cannot be decoded, or does not match its checksum.
    Damaged,
}

/// A reader of the text of each sound frame.
pub(crate) struct VerifiedFrames<R> {
    file: R,
    /// Bytes from the file. Those before `used_bytes` are done with.
    packed: Vec<u8>,
    used_bytes: usize,
    decoder: FrameDecoder,
    /// The text of the latest frame.
    text: io::Cursor<Vec<u8>>,
}

impl<R: Read> VerifiedFrames<R> {
    /// Makes the reader without reading anything yet. It fails only if zstd cannot be set up.
    pub fn new(file: R) -> io::Result<Self> {
        Ok(Self {
            file,
            packed: Vec::new(),
            used_bytes: 0,
            decoder: FrameDecoder::new()?,
            text: io::Cursor::new(Vec::with_capacity(MAX_FRAME_BYTES)),
        })
    }

    fn unused(&self) -> &[u8] {
        &self.packed[self.used_bytes..]
    }

    /// Takes more bytes from the file. Returns whether there were any.
    fn fill(&mut self) -> io::Result<bool> {
        self.packed.drain(..self.used_bytes);
        self.used_bytes = 0;
        let length = read_more(&mut self.file, &mut self.packed, READ_BYTES)?;
        Ok(length > 0)
    }

    /// Moves on to the next frame or damaged stretch. Returns whether there was one.
    fn advance(&mut self) -> io::Result<bool> {
        if self.unused().is_empty() && !self.fill()? {
            return Ok(false);
        }
        self.text.set_position(0);
        self.text.get_mut().clear();
        if let Some(length) = self.decode_frame()? {
            self.used_bytes += length;
        } else {
            let text = self.text.get_mut();
            text.clear();
            text.extend_from_slice(DAMAGED_STRETCH);
            self.skip_to_next_frame()?;
        }
        Ok(true)
    }

    /// Reads in the next frame and decodes it into `text`. Returns its length, if it is sound.
    fn decode_frame(&mut self) -> io::Result<Option<usize>> {
        loop {
            let packed = &self.packed[self.used_bytes..];
            match self.decoder.decode(packed, self.text.get_mut()) {
                Decoded::Sound { length } if has_checksum(packed) => return Ok(Some(length)),
                Decoded::Sound { .. } | Decoded::Damaged => return Ok(None),
                Decoded::Unfinished => {}
            }
            if packed.len() > MAX_FRAME_BYTES || !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// A damaged frame's own length cannot be trusted, so the next is found by its first bytes.
    fn skip_to_next_frame(&mut self) -> io::Result<()> {
        self.used_bytes += 1;
        loop {
            if let Some(place) = memmem::find(self.unused(), ZSTD_MAGIC) {
                self.used_bytes += place;
                return Ok(());
            }
            // The last few bytes stay, since a frame may begin in them.
            self.used_bytes += self.unused().len().saturating_sub(ZSTD_MAGIC.len());
            if !self.fill()? {
                self.used_bytes = self.packed.len();
                return Ok(());
            }
        }
    }
}

impl<R: Read> Read for VerifiedFrames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() {
            if !self.advance()? {
                return Ok(0);
            }
        }
        self.text.read(buffer)
    }
}
