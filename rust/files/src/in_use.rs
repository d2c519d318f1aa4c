//! Lets every process see that a recording is still being written.

use std::fs::File;
use std::path::Path;

/// Marks a recording as being written, until the file is closed or its process dies.
pub fn mark_as_being_recorded(file: &File) {
    // A lock on Windows would keep readers out as well, and none is needed there.
    if !cfg!(windows) {
        // On a disk that has no locks, the game is recorded all the same.
        let _ = file.try_lock();
    }
}

/// Returns whether any process is still writing this recording.
#[cfg(not(windows))]
pub fn is_being_recorded(path: &Path) -> bool {
    let Ok(file) = File::open(path) else {
        return false;
    };
    matches!(
        file.try_lock_shared(),
        Err(std::fs::TryLockError::WouldBlock)
    )
}

/// Returns whether any process is still writing this recording.
#[cfg(windows)]
pub fn is_being_recorded(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = File::options()
        .read(true)
        .share_mode(FILE_SHARE_READ)
        .open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}
