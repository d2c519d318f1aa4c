//! Turns a decoder's complaint into the end of its text, so that all before it can still be used.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use crate::counting_reader::Reader;

/// What is wrong with compressed data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// It stops before its end, and so before its checksum.
    CutOff,
    /// It cannot be decoded, or does not match its checksum.
    Damaged,
}

/// The first fault that any decoder of a file has met.
#[derive(Clone, Debug, Default)]
pub(crate) struct Integrity(Arc<OnceLock<Fault>>);

impl Integrity {
    /// Returns the first fault so far. `None` vouches for the whole file only once it is all read.
    pub fn fault(&self) -> Option<Fault> {
        self.0.get().copied()
    }

    /// Returns a reader of the decoder's text, which ends at a fault and notes the fault here.
    pub(super) fn watch(&self, decoder: impl Read + Send + 'static) -> Reader {
        Box::new(Watched {
            decoder: Some(decoder),
            integrity: self.clone(),
        })
    }
}

struct Watched<Decoder> {
    /// This is `None` once the decoder has met a fault.
    decoder: Option<Decoder>,
    integrity: Integrity,
}

impl<Decoder: Read> Read for Watched<Decoder> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(decoder) = &mut self.decoder else {
            return Ok(0);
        };
        let fault = match decoder.read(buffer) {
            Ok(length) => return Ok(length),
            // The disk has failed, which says nothing about the data.
            Err(error) if error.raw_os_error().is_some() => return Err(error),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Fault::CutOff,
            Err(_) => Fault::Damaged,
        };
        self.integrity.0.get_or_init(|| fault);
        self.decoder = None;
        Ok(0)
    }
}
