//! Standard input as a file that can be opened again.
//!
//! The window opens its file anew when the user picks another of its games, but a pipe gives each
//! byte only once. So what comes in is also kept in a temporary file, which has no name and goes
//! with the process.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use parking_lot::Mutex;

/// Everything that has come in so far.
static KEPT: Mutex<Option<File>> = Mutex::new(None);

/// Returns whether a path is `-`, which stands for standard input.
pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads standard input from its first byte, however much of it others have read.
#[derive(Debug, Default)]
pub(crate) struct StandardInput {
    position: u64,
}

impl StandardInput {
    fn read_kept(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(file) = &mut *KEPT.lock() else {
            return Ok(0);
        };
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer)
    }

    fn read_new(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut input = io::stdin().lock();
        // Another reader may have taken more from the pipe while this one waited for the lock.
        let length = self.read_kept(buffer)?;
        if length > 0 {
            return Ok(length);
        }
        let length = input.read(buffer)?;
        keep(&buffer[..length])?;
        Ok(length)
    }
}

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.read_kept(buffer)?;
        if length == 0 {
            length = self.read_new(buffer)?;
        }
        self.position += length as u64;
        Ok(length)
    }
}

fn keep(bytes: &[u8]) -> io::Result<()> {
    let mut kept = KEPT.lock();
    let file = match &mut *kept {
        Some(file) => file,
        None => kept.insert(tempfile::tempfile()?),
    };
    file.seek(SeekFrom::End(0))?;
    file.write_all(bytes)
}
