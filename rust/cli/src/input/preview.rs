//! Looks into a file before the engine is started on it, so that a bad one opens no window.

use std::path::{Path, PathBuf};

use files::{FileError, Log, OpenedFile, is_standard_input};
use history::GameSplitter;
use world::{Limit, WorldState};

use super::{about, open_with, say_note};
use crate::Failure;
use crate::arguments::TemplatesFile;

/// Checks as much of a file as is quick, and returns the path to give to the window.
pub fn for_window(
    path: &Path,
    game: Option<usize>,
    templates: &TemplatesFile,
) -> Result<PathBuf, Failure> {
    // A pipe can be read only once, and that is the window's turn.
    if is_standard_input(path) {
        return Ok(path.to_owned());
    }
    let is_pipe = path.exists() && !path.is_file() && !path.is_dir();
    if !is_pipe && let OpenedFile::Zappy(mut log) = open_with(path, &templates.read()?)? {
        find_map(path, &mut log, game)?;
    }
    Ok(std::path::absolute(path)?)
}

/// Reads until the wanted game, or else the first, has a map that can be shown.
pub fn find_map(path: &Path, log: &mut Log, game: Option<usize>) -> Result<(), Failure> {
    let wanted = game.unwrap_or(1);
    let failed = |error: FileError| about(path, error);
    let mut games = GameSplitter::new(|_| WorldState::default());
    loop {
        let has_more = log
            .read_some(|record| games.push(record, &mut (), |_, _| {}))
            .map_err(failed)?;
        let goes_on = log
            .goes_on(has_more, games.has_seen_a_game())
            .map_err(failed)?;

        let found = games.start.number;
        if found > wanted {
            return Ok(());
        }
        if found == wanted {
            let exceeded = games.current.exceeded();
            if let Some(limit @ Limit::MapSide { .. }) = exceeded {
                return Err(about(path, limit));
            }
            if games.current.size().is_some() || exceeded.is_some() {
                return Ok(());
            }
        }
        if !goes_on {
            say_note(path, log);
            if found < wanted {
                return Err(failed(FileError::NoSuchGame { wanted, found }));
            }
            return Err(failed(FileError::no_map()));
        }
    }
}
