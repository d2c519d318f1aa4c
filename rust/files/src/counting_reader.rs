//! The bytes of a file as they lie on the disk, and how many of them have been read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::FileError;
use crate::standard_input::{StandardInput, is_standard_input};

/// Bytes from anywhere.
pub(crate) type Reader = Box<dyn Read + Send>;

/// A reader that counts what is read from it.
pub(crate) struct CountingReader {
    bytes: Reader,
    progress: Progress,
}

/// How far a [`CountingReader`] has been read. It can be asked while a decoder owns the source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// This is 0 for a pipe, whose size is not known.
    total_bytes: u64,
    read_bytes: Arc<AtomicU64>,
}

impl CountingReader {
    /// Opens a file, or standard input for `-`. A folder and a missing file each have an error of
    /// their own.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if is_standard_input(path) {
            return Ok(Self::of_unknown_size(StandardInput::default()));
        }
        if path.is_dir() {
            return Err(FileError::Folder);
        }
        let file = File::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => FileError::NotFound,
            _ => error.into(),
        })?;
        let progress = Progress {
            total_bytes: file.metadata()?.len(),
            read_bytes: Arc::default(),
        };
        Ok(Self {
            bytes: Box::new(file),
            progress,
        })
    }

    /// Wraps bytes that are in memory.
    pub fn of_bytes(bytes: Arc<[u8]>) -> Self {
        let progress = Progress {
            total_bytes: bytes.len() as u64,
            read_bytes: Arc::default(),
        };
        Self {
            bytes: Box::new(io::Cursor::new(bytes)),
            progress,
        }
    }

    /// Wraps a stream such as a pipe, for which the share that has been read means nothing.
    pub fn of_unknown_size(bytes: impl Read + Send + 'static) -> Self {
        Self {
            bytes: Box::new(bytes),
            progress: Progress::default(),
        }
    }

    /// Returns a handle that goes on following this reader, even after the reader is given away.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }
}

impl Read for CountingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        let read_bytes = &self.progress.read_bytes;
        read_bytes.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

impl Progress {
    /// Returns the file's size on the disk when it was opened, or 0 if that is not known.
    pub fn total_bytes(&self) -> u64 {
        self.total_bytes
    }

    /// Returns the share that has been read, from 0 to 1.
    pub fn share(&self) -> f32 {
        let read_bytes = self.read_bytes.load(Ordering::Relaxed);
        let share = read_bytes as f64 / self.total_bytes.max(1) as f64;
        share.min(1.0) as f32
    }
}
