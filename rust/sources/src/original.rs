//! What a copy of a game is saved from.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::{EXTENSION, is_same_file};
use words::text;

use crate::live::GameStore;

/// Where a game's exact bytes are. It stays usable after the window has left the game.
#[derive(Clone, Debug)]
pub struct Original(Storage);

#[derive(Clone, Debug)]
enum Storage {
    /// The game was opened from this file.
    File(PathBuf),
    /// The game came from a server.
    Live(Arc<GameStore>),
}

impl Original {
    /// Returns the original that is the file at `path`.
    pub fn of_file(path: PathBuf) -> Self {
        Self(Storage::File(path))
    }

    pub(crate) fn of_live_game(store: Arc<GameStore>) -> Self {
        Self(Storage::Live(store))
    }

    /// Returns the name to suggest for a copy.
    pub fn file_name(&self) -> String {
        match &self.0 {
            Storage::File(path) => path.file_name().unwrap_or_default().display().to_string(),
            Storage::Live(store) => store.header.file_name(),
        }
    }

    /// Returns the file that the game was opened from. A live game has none.
    pub fn path(&self) -> Option<&Path> {
        match &self.0 {
            Storage::File(path) => Some(path),
            Storage::Live(_) => None,
        }
    }

    /// Returns why a live game is not in the folder of recordings, or is there only in part.
    pub fn why_not_recorded(&self) -> Option<&str> {
        match &self.0 {
            Storage::File(_) => None,
            Storage::Live(store) => store.why_not_recorded(),
        }
    }

    /// Saves a copy, and returns where it is. [`files::copy`] says how it is named.
    ///
    /// This waits until the copy is whole and on the disk, so a window leaves it to
    /// [`Background`](crate::Background).
    pub fn save_copy(&self, chosen: &Path) -> io::Result<PathBuf> {
        match &self.0 {
            Storage::File(path) => {
                if is_same_file(path, chosen) {
                    return Err(io::Error::other(text!("copy-same-file")));
                }
                files::copy(chosen, path.extension(), |draft| copy_file(path, draft))
            }
            Storage::Live(store) => {
                // The rest of the game would go on into a file that no longer has a name.
                if store
                    .file_being_recorded()
                    .is_some_and(|path| is_same_file(path, chosen))
                {
                    return Err(io::Error::other(text!("copy-being-recorded")));
                }
                let extension = OsStr::new(EXTENSION);
                files::copy(chosen, Some(extension), |draft| store.write_copy(draft))
            }
        }
    }
}

/// Copies byte for byte, so a recording that was cut off does not come to look whole.
fn copy_file(source: &Path, draft: &Path) -> io::Result<()> {
    let mut source = File::open(source).map_err(|error| {
        io::Error::other(text!(
            "copy-unreadable",
            file = source.display().to_string(),
            error = error.to_string()
        ))
    })?;
    io::copy(&mut source, &mut File::create(draft)?)?;
    Ok(())
}
