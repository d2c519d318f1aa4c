//! Which of a folder's files are taken for games.

use std::io;
use std::path::{Path, PathBuf};

const LOG_ENDINGS: [&str; 2] = [crate::EXTENSION, "log"];
const COMPRESSED_ENDINGS: [&str; 3] = ["gz", "zst", "zstd"];

/// Returns a folder's recordings and logs, compressed or not, in order of name.
pub fn logs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut logs = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if is_named_like_a_log(&path) {
            logs.push(path);
        }
    }
    logs.sort();
    Ok(logs)
}

/// Returns the file that a compressed one was made from, if it still lies beside it, as `zstd` leaves it.
pub fn original_of(path: &Path) -> Option<PathBuf> {
    let original = uncompressed_name(path)?;
    if original.is_file() && is_named_like_a_log(&original) {
        return Some(original);
    }
    None
}

/// Returns whether a name ends as that of a recording or a log does, compressed or not.
pub fn is_named_like_a_log(path: &Path) -> bool {
    match uncompressed_name(path) {
        Some(name) => name.extension().is_none() || ends_in_one_of(&name, &LOG_ENDINGS),
        None => ends_in_one_of(path, &LOG_ENDINGS),
    }
}

/// Returns `game.log` for `game.log.gz`, and `None` for a name that is not a compressed file's.
fn uncompressed_name(path: &Path) -> Option<PathBuf> {
    if ends_in_one_of(path, &COMPRESSED_ENDINGS) {
        return Some(path.with_extension(""));
    }
    None
}

fn ends_in_one_of(path: &Path, endings: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    endings
        .iter()
        .any(|ending| own.eq_ignore_ascii_case(ending))
}
