//! Opens a file, and tells what it is by what it holds.

use std::io::Read;
use std::path::Path;

use overlay::{GridGame, Templates};

use crate::counting_reader::CountingReader;
use crate::unpack::{Text, unpack};
use crate::{FileError, Log, grid};

/// An opened file, told apart by what it holds and not by its name.
pub enum OpenedFile {
    /// A recording or a plain log, of which only the start has been read.
    Zappy(Box<Log>),
    /// A grid game.
    Grid(Box<GridGame>),
    /// The recording of a grid game, of which only the start has been read.
    GridRecording(Box<Log>),
}

impl OpenedFile {
    /// Opens a file. The path `-` stands for standard input, which may be opened any number of times.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::open_with(path, &Templates::default())
    }

    /// Opens a file, which may use the `templates` if it is a grid game.
    pub fn open_with(path: &Path, templates: &Templates) -> Result<Self, FileError> {
        Self::from_source(CountingReader::open(path)?, templates)
    }

    /// Opens a file that is in memory.
    pub fn from_bytes(bytes: std::sync::Arc<[u8]>) -> Result<Self, FileError> {
        Self::from_source(CountingReader::of_bytes(bytes), &Templates::default())
    }

    /// Opens bytes that come from anywhere, and keeps no copy of them.
    pub fn from_reader(bytes: impl Read + Send + 'static) -> Result<Self, FileError> {
        Self::from_reader_with(bytes, &Templates::default())
    }

    /// Does the same for bytes that may use the `templates`, if they are a grid game.
    pub fn from_reader_with(
        bytes: impl Read + Send + 'static,
        templates: &Templates,
    ) -> Result<Self, FileError> {
        Self::from_source(CountingReader::of_unknown_size(bytes), templates)
    }

    fn from_source(source: CountingReader, templates: &Templates) -> Result<Self, FileError> {
        let progress = source.progress();
        let text = unpack(source)?;
        if GridGame::is_opened_by(&text.start) {
            return Self::open_grid(text, progress.total_bytes(), templates);
        }
        let log = Log::new(text, progress)?;
        if log.is_grid_game() {
            return Ok(Self::GridRecording(Box::new(log)));
        }
        Ok(Self::Zappy(Box::new(log)))
    }

    fn open_grid(text: Text, file_bytes: u64, templates: &Templates) -> Result<Self, FileError> {
        let game = grid::open(text.start, text.rest, file_bytes, templates);
        // Damage is the true cause of whatever else is wrong with the JSON.
        if text.integrity.fault().is_some() {
            return Err(FileError::Damaged);
        }
        Ok(Self::Grid(Box::new(game?)))
    }
}
