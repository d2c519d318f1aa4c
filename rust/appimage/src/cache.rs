//! Keeps one unpacked copy of the AppImage, and clears away those of other builds.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::Result;

/// The file that is locked in the cache while it is changed, and in a copy while that is in use.
const LOCK_FILE: &str = "lock";
/// What a copy is called until it is whole.
const DRAFT_FOLDER: &str = "draft";

/// An AppImage's files on the disk.
pub struct UnpackedCopy {
    /// Where they are.
    pub folder: PathBuf,
    /// No other build clears the copy away for as long as this is open.
    pub lock: File,
}

/// Returns the copy that is named `id` in `cache`. If there is none, `unpack` makes it.
pub fn unpacked_copy(
    cache: &Path,
    id: &str,
    unpack: impl FnOnce(&Path) -> Result<()>,
) -> Result<UnpackedCopy> {
    fs::create_dir_all(cache)?;
    // Of several that start at once, the first unpacks and the others wait.
    let turn = open_lock(cache)?;
    turn.lock()?;

    let folder = cache.join(id);
    if !folder.is_dir() {
        remove_unused_copies(cache)?;
        let draft = cache.join(DRAFT_FOLDER);
        unpack(&draft)?;
        fs::rename(draft, &folder)?;
    }
    let lock = open_lock(&folder)?;
    lock.lock_shared()?;
    Ok(UnpackedCopy { folder, lock })
}

/// This also removes the draft of a start that was interrupted.
fn remove_unused_copies(cache: &Path) -> io::Result<()> {
    for entry in cache.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() && !is_in_use(&entry.path())? {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

fn is_in_use(copy: &Path) -> io::Result<bool> {
    Ok(open_lock(copy)?.try_lock().is_err())
}

fn open_lock(folder: &Path) -> io::Result<File> {
    // A network drive locks only a file that is open for both reading and writing.
    let mut options = File::options();
    options.read(true).append(true).create(true);
    options.open(folder.join(LOCK_FILE))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpack_empty(folder: &Path) -> Result<()> {
        Ok(fs::create_dir(folder)?)
    }

    #[test]
    fn a_new_build_clears_away_the_copies_that_nobody_runs() {
        let cache = tempfile::tempdir().unwrap();
        let running = unpacked_copy(cache.path(), "running", unpack_empty).unwrap();
        let old = unpacked_copy(cache.path(), "old", unpack_empty).unwrap();
        drop(old.lock);

        let new = unpacked_copy(cache.path(), "new", unpack_empty).unwrap();
        assert!(new.folder.is_dir());
        assert!(running.folder.is_dir());
        assert!(!old.folder.exists());
    }

    #[test]
    fn a_copy_is_unpacked_once_and_again_only_after_a_failure() {
        let cache = tempfile::tempdir().unwrap();
        let fail_halfway = |folder: &Path| {
            fs::create_dir(folder)?;
            Err("the disk is full".into())
        };
        assert!(unpacked_copy(cache.path(), "build", fail_halfway).is_err());
        assert!(unpacked_copy(cache.path(), "build", unpack_empty).is_ok());
        assert!(unpacked_copy(cache.path(), "build", fail_halfway).is_ok());
    }
}
