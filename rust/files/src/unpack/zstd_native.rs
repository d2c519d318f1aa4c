//! Decodes zstd data of any make, and gives all of its text before it reports a fault.
//!
//! The library's own reader drops whatever it decoded in the call that met the fault. A wrong
//! checksum would then cost the last 128 KiB of good text. So the decoder is fed only as much as it
//! asks for, which is never more than one block, and the checksum comes in a call of its own.

use std::io::{self, BufRead, BufReader, Read};

use zstd::bulk::Decompressor;
use zstd::stream::raw::{DParameter, Decoder, InBuffer, Operation, OutBuffer};
use zstd::zstd_safe::{DCtx, find_frame_compressed_size};

use super::frames::Decoded;
use super::{GLANCE_BYTES, read_more};

/// `zstd --long` may refer this many bits' worth of bytes back, which a decoder must be told to allow.
const LONGEST_WINDOW_BITS: u32 = if usize::BITS >= 64 { 31 } else { 30 };

/// Returns the first text of the frame with which `packed` opens, if it can be decoded.
pub(super) fn start_of_frame(packed: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = zstd::Decoder::with_buffer(packed).ok()?.single_frame();
    let mut text = Vec::new();
    read_more(&mut decoder, &mut text, GLANCE_BYTES).ok()?;
    Some(text)
}

/// Decodes small frames, each in one go.
pub(super) struct FrameDecoder(Decompressor<'static>);

impl FrameDecoder {
    /// Makes a decoder. It fails only if zstd cannot be set up.
    pub fn new() -> io::Result<Self> {
        Decompressor::new().map(Self)
    }

    /// Decodes the frame with which `packed` opens into `text`, whose capacity it must fit in.
    pub fn decode(&mut self, packed: &[u8], text: &mut Vec<u8>) -> Decoded {
        let Ok(length) = find_frame_compressed_size(packed) else {
            return Decoded::Unfinished;
        };
        match self.0.decompress_to_buffer(&packed[..length], text) {
            Ok(_) => Decoded::Sound { length },
            Err(_) => Decoded::Damaged,
        }
    }
}

/// A reader of the text in zstd data.
pub(super) struct ZstdStream<R> {
    packed: BufReader<R>,
    decoder: Decoder<'static>,
    /// How many bytes the decoder asks for next. This is 0 between frames.
    wanted_bytes: usize,
    /// The text of the latest block.
    block: io::Cursor<Vec<u8>>,
}

impl<R: Read> ZstdStream<R> {
    /// Makes a reader that also accepts what `zstd --long` writes. Nothing is read yet.
    pub fn new(packed: R) -> io::Result<Self> {
        let mut decoder = Decoder::new()?;
        decoder.set_parameter(DParameter::WindowLogMax(LONGEST_WINDOW_BITS))?;
        Ok(Self {
            packed: BufReader::with_capacity(DCtx::in_size(), packed),
            decoder,
            wanted_bytes: 0,
            block: io::Cursor::new(Vec::with_capacity(DCtx::out_size())),
        })
    }

    /// Feeds the decoder once, which may or may not give text. Returns whether there was any input.
    fn decode_some(&mut self) -> io::Result<bool> {
        let available = self.packed.fill_buf()?;
        if available.is_empty() && self.wanted_bytes > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if available.is_empty() {
            return Ok(false);
        }
        // One byte of a new frame is enough for the decoder to say what it wants.
        let length = self.wanted_bytes.clamp(1, available.len());
        let mut input = InBuffer::around(&available[..length]);

        self.block.set_position(0);
        let block = self.block.get_mut();
        block.clear();
        let mut output = OutBuffer::around(block);
        self.wanted_bytes = self.decoder.run(&mut input, &mut output)?;

        let used_bytes = input.pos();
        self.packed.consume(used_bytes);
        Ok(true)
    }
}

impl<R: Read> Read for ZstdStream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.block.fill_buf()?.is_empty() {
            if !self.decode_some()? {
                return Ok(0);
            }
        }
        self.block.read(buffer)
    }
}
