//! Reads the frames of a recording of format 2. No text is given out before its checksum has matched.

use std::io::{self, BufRead, Read};

use memchr::memmem;
use zstd::bulk::Decompressor;
use zstd::zstd_safe::find_frame_compressed_size;

use super::zstd_stream::MAGIC;
use super::{GLANCE_BYTES, read_more};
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
    for place in memmem::find_iter(start, MAGIC) {
        if start_of_frame(&start[place..]).is_some_and(|text| opens_with_checkpoint(&text)) {
            return true;
        }
    }
    false
}

/// Returns the first text of the frame with which `packed` opens, if it can be decoded.
fn start_of_frame(packed: &[u8]) -> Option<Vec<u8>> {
    if !packed.starts_with(MAGIC) {
        return None;
    }
    let mut decoder = zstd::Decoder::with_buffer(packed).ok()?.single_frame();
    let mut text = Vec::new();
    read_more(&mut decoder, &mut text, GLANCE_BYTES).ok()?;
    Some(text)
}

fn is_lone_header(text: &[u8]) -> bool {
    let is_one_line = !text.trim_ascii_end().contains(&b'\n');
    is_one_line && HeaderLine::parse(text).is_some_and(|line| line.version != Some(1))
}

fn opens_with_checkpoint(text: &[u8]) -> bool {
    let first_line = text.split(|byte| *byte == b'\n').next();
    first_line.and_then(Checkpoint::parse).is_some()
}

/// A reader of the text of each sound frame.
pub(super) struct VerifiedFrames<R> {
    file: R,
    /// Bytes from the file. Those before `used_bytes` are done with.
    packed: Vec<u8>,
    used_bytes: usize,
    decompressor: Decompressor<'static>,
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
            decompressor: Decompressor::new()?,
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
        if let Some(length) = self.frame_length()?
            && self.decode(length)
        {
            self.used_bytes += length;
        } else {
            let text = self.text.get_mut();
            text.clear();
            text.extend_from_slice(DAMAGED_STRETCH);
            self.skip_to_next_frame()?;
        }
        Ok(true)
    }

    /// Reads in the whole of the next frame. Returns its length, unless it has no end.
    fn frame_length(&mut self) -> io::Result<Option<usize>> {
        loop {
            if let Ok(length) = find_frame_compressed_size(self.unused()) {
                return Ok(Some(length));
            }
            if self.unused().len() > MAX_FRAME_BYTES || !self.fill()? {
                return Ok(None);
            }
        }
    }

    /// Decodes the next frame into `text`. Returns whether it has a checksum, and matches it.
    fn decode(&mut self, length: usize) -> bool {
        let frame = &self.packed[self.used_bytes..][..length];
        let flags = frame.strip_prefix(MAGIC).and_then(<[u8]>::first);
        if flags.is_none_or(|flags| flags & CHECKSUM_FLAG == 0) {
            return false;
        }
        let text = self.text.get_mut();
        self.decompressor.decompress_to_buffer(frame, text).is_ok()
    }

    /// A damaged frame's own length cannot be trusted, so the next is found by its first bytes.
    fn skip_to_next_frame(&mut self) -> io::Result<()> {
        self.used_bytes += 1;
        loop {
            if let Some(place) = memmem::find(self.unused(), MAGIC) {
                self.used_bytes += place;
                return Ok(());
            }
            // The last few bytes stay, since a frame may begin in them.
            self.used_bytes += self.unused().len().saturating_sub(MAGIC.len());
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
