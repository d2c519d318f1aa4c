//! Reads the file of a grid game.

use std::io::{Cursor, Read};

use overlay::{GridGame, Templates};

use crate::FileError;

const MAX_GRID_GAME_BYTES: u64 = 1 << 30;

/// A game's steps stay in memory up to this size, so that a small game needs no temporary file.
/// A browser has no files, so there they all stay.
const STEP_BYTES_IN_MEMORY: usize = if cfg!(target_family = "wasm") {
    usize::MAX
} else {
    4 << 20
};

/// Reads a grid game from the bytes already taken from a file, and the rest of it.
pub(crate) fn open(
    start: Vec<u8>,
    rest: Box<dyn Read + Send>,
    file_bytes: u64,
    templates: &Templates,
) -> Result<GridGame, FileError> {
    if file_bytes > MAX_GRID_GAME_BYTES {
        return Err(FileError::GridTooLarge);
    }
    // The length of a pipe or of a compressed file shows only as it is read.
    let mut text = Cursor::new(start).chain(rest).take(MAX_GRID_GAME_BYTES + 1);
    let storage = tempfile::spooled_tempfile(STEP_BYTES_IN_MEMORY);
    let game = GridGame::read_with(&mut text, storage, templates);
    if text.limit() == 0 {
        return Err(FileError::GridTooLarge);
    }
    Ok(game?)
}
