//! Reading recordings, plain logs and grid games, and writing recordings. docs/formats.md has the layouts.

mod games;
mod grid;
mod header;
mod image;
mod keeping;
mod log;
mod recorder;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use overlay::{GridGame, GridGameError};

pub use header::Header;
pub use image::read_image;
pub use keeping::{copy, create_in};
pub use log::Log;
pub use recorder::{Channel, Recorder};

pub const EXTENSION: &str = "zappy";

const ZSTD_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const GLANCE_BYTES: u64 = 4096;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("no such file")]
    NotFound,
    #[error("this is a folder, not a file")]
    Folder,
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file holds no game: {0}")]
    NoGame(String),
    #[error("its lines end in CR alone; save it with LF or CR LF line ends")]
    BareCarriageReturns,
    #[error("this recording has format version {0}, and this zappy_gui reads up to version {v}; update it", v = Header::VERSION)]
    NewerFormat(u32),
    #[error("the recording's header is damaged")]
    DamagedHeader,
    #[error("line {0} of the recording's text is not `TIME < TEXT`")]
    DamagedLine(u64),
    #[error("{0}")]
    Grid(#[from] GridGameError),
    #[error("a grid game may be up to 1 GiB")]
    GridTooLarge,
    #[error("{0}")]
    TooLarge(world::Limit),
    #[error("there is no game {wanted}: the file holds {found}")]
    NoSuchGame { wanted: usize, found: usize },
}

impl FileError {
    pub fn no_map() -> Self {
        Self::NoGame("it never tells the map's size (`msz`)".into())
    }
}

/// An opened file, told apart by what it holds and not by its name.
pub enum OpenedFile {
    Zappy(Box<Log>),
    Grid(Box<GridGame>),
}

impl OpenedFile {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        if path.is_dir() {
            return Err(FileError::Folder);
        }
        let file = File::open(path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => FileError::NotFound,
            _ => error.into(),
        })?;
        let progress = Progress {
            total: file.metadata()?.len(),
            read: Arc::default(),
        };
        let mut file = Counted {
            file,
            read: Arc::clone(&progress.read),
        };

        let magic = glance(&mut file, ZSTD_MAGIC.len() as u64)?;
        let packed = magic == ZSTD_MAGIC;
        let bytes = io::Cursor::new(magic).chain(file);
        let mut text: Box<dyn Read + Send> = match packed {
            true => Box::new(zstd::Decoder::new(bytes)?),
            false => Box::new(
                DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(bytes),
            ),
        };
        // A cut-off recording fails here with what it has, and again when it is read on.
        let mut start = Vec::new();
        let cut = (&mut text).take(GLANCE_BYTES).read_to_end(&mut start).err();
        match cut {
            Some(error) if !packed => return Err(error.into()),
            Some(_) if start.is_empty() => {
                return Err(FileError::NoGame(
                    "it is cut off before its first line".into(),
                ));
            }
            _ if start.trim_ascii().is_empty() && start.len() < GLANCE_BYTES as usize => {
                return Err(FileError::Empty);
            }
            _ => {}
        }
        if GridGame::is_opened_by(&start)
            || path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("json"))
        {
            return grid::open(start, text, progress.total).map(|game| Self::Grid(Box::new(game)));
        }
        Log::new(start, text, packed, progress).map(|log| Self::Zappy(Box::new(log)))
    }
}

fn glance(reader: &mut impl Read, bytes: u64) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    reader.take(bytes).read_to_end(&mut start).map(|_| start)
}

#[derive(Debug)]
struct Progress {
    total: u64,
    read: Arc<AtomicU64>,
}

struct Counted {
    file: File,
    read: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.read.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}
