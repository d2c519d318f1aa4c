//! Why a file cannot be used.

use std::io;

use overlay::GridGameError;
use words::{Text, text, tr};

use crate::Header;

/// Why a file cannot be used. Each message is written to follow the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// Nothing has that name.
    #[error("{}", tr!("file-not-found"))]
    NotFound,
    /// The name is that of a folder.
    #[error("{}", tr!("file-folder"))]
    Folder,
    /// The system could not read the file.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file holds nothing, or only white space.
    #[error("{}", tr!("file-empty"))]
    Empty,
    /// The file holds something else than a game, for the reason given.
    #[error("{}", tr!("file-no-game", cause = .0.as_str()))]
    NoGame(Text),
    /// The file is compressed by this program, whose format is not read.
    #[error("{}", tr!("file-other-compression", program = *_0))]
    OtherCompression(&'static str),
    /// The file is compressed, and so damaged that nothing of it can be used.
    #[error("{}", tr!("file-damaged"))]
    Damaged,
    /// The lines end as they did on the Macs of the last century.
    #[error("{}", tr!("file-bare-returns"))]
    BareCarriageReturns,
    /// The recording has this format version, which a later zappy_gui writes.
    #[error("{}", tr!("file-newer-format", version = .0, newest = Header::VERSION))]
    NewerFormat(u32),
    /// The file is a grid game with a mistake in it.
    #[error("{0}")]
    Grid(#[from] GridGameError),
    /// The file is a grid game that is too large.
    #[error("{}", tr!("file-grid-too-large"))]
    GridTooLarge,
    /// The file is a templates file that is too large.
    #[error("{}", tr!("file-templates-too-large"))]
    TemplatesTooLarge,
    /// The game is past one of the viewer's limits.
    #[error("{0}")]
    TooLarge(world::Limit),
    /// The file holds fewer games than the number asked for.
    #[error("{}", tr!("file-no-such-game", wanted = wanted, found = found))]
    NoSuchGame {
        /// The number of the game that was asked for, counted from 1.
        wanted: usize,
        /// How many games the file holds.
        found: usize,
    },
}

impl FileError {
    /// Returns the error for a file that has some of a game's lines, but no map to show them on.
    pub fn no_map() -> Self {
        Self::NoGame(text!("no-game-no-map"))
    }
}
