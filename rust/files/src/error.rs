//! Why a file cannot be used.

use std::io;

use overlay::GridGameError;

use crate::Header;

/// Why a file cannot be used. Each message is written to follow the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// Nothing has that name.
    #[error("no such file")]
    NotFound,
    /// The name is that of a folder.
    #[error("this is a folder, not a file")]
    Folder,
    /// The system could not read the file.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file holds nothing, or only white space.
    #[error("the file is empty")]
    Empty,
    /// The file holds something else than a game, for the reason given.
    #[error("the file holds no game: {0}")]
    NoGame(String),
    /// The file is compressed by this program, whose format is not read.
    #[error(
        "the file is compressed with {0}, and only zstd and gzip are read; unpack it, or pipe its text to `-`"
    )]
    OtherCompression(&'static str),
    /// The file is compressed, and so damaged that nothing of it can be used.
    #[error("the compressed file is cut off or damaged")]
    Damaged,
    /// The lines end as they did on the Macs of the last century.
    #[error("its lines end in CR alone; save it with LF or CR LF line ends")]
    BareCarriageReturns,
    /// The recording has this format version, which a later zappy_gui writes.
    #[error(
        "this recording has format version {0}, and this zappy_gui reads up to version {newest}; update it",
        newest = Header::VERSION
    )]
    NewerFormat(u32),
    /// The file is a grid game with a mistake in it.
    #[error("{0}")]
    Grid(#[from] GridGameError),
    /// The file is a grid game that is too large.
    #[error("a grid game may be up to 1 GiB")]
    GridTooLarge,
    /// The file is a templates file that is too large.
    #[error("a templates file may be up to 16 MiB")]
    TemplatesTooLarge,
    /// The game is past one of the viewer's limits.
    #[error("{0}")]
    TooLarge(world::Limit),
    /// The file holds fewer games than the number asked for.
    #[error("there is no game {wanted}: the file holds {found}")]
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
        Self::NoGame("it never tells the map's size (`msz`)".into())
    }
}
