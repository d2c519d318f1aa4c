//! Decodes zstd data in a browser, with a library that is written in Rust.

use std::io::{self, BufRead, BufReader, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{self, BlockDecodingStrategy, StreamingDecoder};

use super::frames::Decoded;
use super::{GLANCE_BYTES, read_more};

/// Returns the first text of the frame with which `packed` opens, if it can be decoded.
pub(super) fn start_of_frame(packed: &[u8]) -> Option<Vec<u8>> {
    let mut decoder = StreamingDecoder::new(packed).ok()?;
    let mut text = Vec::new();
    read_more(&mut decoder, &mut text, GLANCE_BYTES).ok()?;
    Some(text)
}

/// The library works out a frame's checksum as its text is read, and leaves the comparing to us.
fn fails_checksum(decoder: &decoding::FrameDecoder) -> bool {
    let written = decoder.get_checksum_from_data();
    written.is_some() && written != decoder.get_calculated_checksum()
}

/// Decodes small frames, each in one go.
pub(super) struct FrameDecoder(decoding::FrameDecoder);

impl FrameDecoder {
    /// Makes a decoder. Unlike that of the desktop, this never fails.
    pub fn new() -> io::Result<Self> {
        Ok(Self(decoding::FrameDecoder::new()))
    }

    /// Decodes the frame with which `packed` opens into `text`, whose capacity it must fit in.
    pub fn decode(&mut self, packed: &[u8], text: &mut Vec<u8>) -> Decoded {
        let mut rest = packed;
        if self.decode_blocks(&mut rest, text.capacity()).is_err() {
            if rest.is_empty() {
                return Decoded::Unfinished;
            }
            return Decoded::Damaged;
        }
        text.clear();
        let is_read = self.0.is_finished() && self.0.collect_to_writer(text).is_ok();
        if !is_read || fails_checksum(&self.0) {
            return Decoded::Damaged;
        }
        Decoded::Sound {
            length: packed.len() - rest.len(),
        }
    }

    fn decode_blocks(
        &mut self,
        packed: &mut &[u8],
        most_bytes: usize,
    ) -> Result<bool, FrameDecoderError> {
        self.0.reset(&mut *packed)?;
        self.0
            .decode_blocks(packed, BlockDecodingStrategy::UptoBytes(most_bytes))
    }
}

/// A reader of the text in zstd data of any make.
pub(super) struct ZstdStream<R> {
    packed: BufReader<R>,
    decoder: decoding::FrameDecoder,
    /// Why no more can be decoded. It is reported once the text before it has been read.
    fault: Option<io::ErrorKind>,
}

impl<R: Read> ZstdStream<R> {
    /// Makes a reader. Nothing is read yet.
    pub fn new(packed: R) -> io::Result<Self> {
        Ok(Self {
            packed: BufReader::new(packed),
            decoder: decoding::FrameDecoder::new(),
            fault: None,
        })
    }

    /// Reads the header of the next frame, or passes over a frame that is marked as skippable.
    fn open_frame(&mut self) -> io::Result<()> {
        use FrameDecoderError::ReadFrameHeaderError as BadHeader;
        match self.decoder.reset(&mut self.packed) {
            Ok(()) => Ok(()),
            Err(BadHeader(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                let mut skipped = (&mut self.packed).take(length.into());
                io::copy(&mut skipped, &mut io::sink())?;
                Ok(())
            }
            Err(_) => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    fn decode_block(&mut self) -> io::Result<()> {
        let one_block = BlockDecodingStrategy::UptoBlocks(1);
        if self
            .decoder
            .decode_blocks(&mut self.packed, one_block)
            .is_ok()
        {
            return Ok(());
        }
        if self.packed.fill_buf()?.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Err(io::ErrorKind::InvalidData.into())
    }

    /// The library holds back the latest text until its frame ends. An empty last block, with
    /// room for a checksum, ends a frame that has met a fault.
    fn release_text(&mut self) {
        const EMPTY_LAST_BLOCK: &[u8] = &[1, 0, 0, 0, 0, 0, 0];
        // If even that fails, the text is lost, and the fault is reported all the same.
        let _ = self
            .decoder
            .decode_blocks(EMPTY_LAST_BLOCK, BlockDecodingStrategy::All);
    }
}

impl<R: Read> Read for ZstdStream<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.decoder.can_collect() == 0 {
            if let Some(fault) = self.fault {
                return Err(fault.into());
            }
            if !self.decoder.is_finished() {
                if let Err(error) = self.decode_block() {
                    self.fault = Some(error.kind());
                    self.release_text();
                }
            } else if fails_checksum(&self.decoder) {
                return Err(io::ErrorKind::InvalidData.into());
            } else if self.packed.fill_buf()?.is_empty() {
                return Ok(0);
            } else {
                self.open_frame()?;
            }
        }
        self.decoder.read(buffer)
    }
}
