//! Reads the file of a grid game.

use std::io::Read;

use overlay::GridGame;

use crate::FileError;

const MAX_GRID_GAME_BYTES: u64 = 1 << 30;

/// Reads a grid game from the bytes already taken from a file, and the rest of it.
pub(crate) fn open(
    mut start: Vec<u8>,
    rest: Box<dyn Read + Send>,
    file_bytes: u64,
) -> Result<GridGame, FileError> {
    if file_bytes > MAX_GRID_GAME_BYTES {
        return Err(FileError::GridTooLarge);
    }
    let rest_bytes = rest.take(MAX_GRID_GAME_BYTES).read_to_end(&mut start)?;
    if rest_bytes as u64 == MAX_GRID_GAME_BYTES {
        return Err(FileError::GridTooLarge);
    }
    Ok(GridGame::parse(&start)?)
}
