//! Decodes zstd data of any make, and gives all of its text before it reports a fault.
//!
//! The library's own reader drops whatever it decoded in the call that met the fault. A wrong
//! checksum would then cost the last 128 KiB of good text. So the decoder is fed only as much as it
//! asks for, which is never more than one block, and the checksum comes in a call of its own.

use std::io::{self, BufRead, BufReader, Read};

use zstd::stream::raw::{DParameter, Decoder, InBuffer, Operation, OutBuffer};
use zstd::zstd_safe::DCtx;

/// The first bytes of a zstd frame.
pub(super) const MAGIC: &[u8] = b"\x28\xb5\x2f\xfd";
/// `zstd --long` may refer this many bits' worth of bytes back, which a decoder must be told to allow.
const LONGEST_WINDOW_BITS: u32 = if usize::BITS >= 64 { 31 } else { 30 };

/// Returns whether some bytes open with a frame, or with a skippable one as those of `pzstd` do.
pub(super) fn opens(start: &[u8]) -> bool {
    start.starts_with(MAGIC) || matches!(start, [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..])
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
