//! Which of a folder's files may be served, and what each holds.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use files::OpenedFile;
use overlay::Templates;
use sources::FileResults;

/// The ending of a grid game's file.
const GRID_ENDING: &str = "json";

/// A file as it was when the folder was listed. It compares unequal once the file has changed.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct FoundFile {
    pub path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

/// What a file holds.
#[derive(Debug)]
pub(super) enum Contents {
    Zappy(FileResults),
    GridGame,
    /// It holds no game, or cannot be read.
    Nothing,
}

/// Returns the files that are named like games, by name. `folder` must have no link in it.
pub(super) fn files_in(folder: &Path) -> io::Result<BTreeMap<String, FoundFile>> {
    let mut found_files = BTreeMap::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().display().to_string();
        let is_named_like_a_game = files::is_named_like_a_log(&path)
            || path.extension().is_some_and(|ending| ending == GRID_ENDING);
        let is_hidden = name.starts_with('.');
        if is_named_like_a_game
            && !is_hidden
            && files::original_of(&path).is_none()
            && let Some(found) = FoundFile::inside(folder, path)
        {
            found_files.insert(name, found);
        }
    }
    Ok(found_files)
}

impl FoundFile {
    /// Returns `None` for a link that leads out of the folder, and for all that is not a plain file.
    fn inside(folder: &Path, path: PathBuf) -> Option<Self> {
        if path.is_symlink() && !path.canonicalize().ok()?.starts_with(folder) {
            return None;
        }
        let metadata = path.metadata().ok()?;
        if !metadata.is_file() {
            return None;
        }
        Some(Self {
            path,
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
        })
    }
}

impl Contents {
    /// Reads a file to its end.
    pub fn of(path: &Path, templates: &Templates) -> Self {
        match OpenedFile::open_with(path, templates) {
            Ok(OpenedFile::Zappy(mut log)) => match FileResults::read(path, &mut log) {
                Ok(results) => Self::Zappy(results),
                Err(_) => Self::Nothing,
            },
            Ok(_) => Self::GridGame,
            Err(_) => Self::Nothing,
        }
    }
}
