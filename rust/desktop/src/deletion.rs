//! Decides which recordings may be deleted together, and deletes them on a thread of its own.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use app::SystemReport;
use files::OpenedFile;
use words::{Text, text};

/// A deletion that is under way.
#[derive(Debug)]
pub(crate) struct Deletion(JoinHandle<Vec<SystemReport>>);

impl Deletion {
    /// Starts the thread and returns at once.
    pub fn start(paths: Vec<PathBuf>) -> Self {
        Self(std::thread::spawn(|| delete_all(paths)))
    }

    /// Returns whether every file has been dealt with.
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the end, and returns what was deleted and why anything was not.
    pub fn finish(self) -> Vec<SystemReport> {
        // A panic in the thread has been printed already.
        self.0.join().unwrap_or_default()
    }
}

/// Returns whether a file is a finished recording that the viewer has made and named by itself.
///
/// One that the user has renamed or linked is not, and neither is anything else with such a name.
pub(crate) fn is_disposable(path: &Path) -> bool {
    let is_plain_file = path.symlink_metadata().is_ok_and(|found| found.is_file());
    is_plain_file
        && files::has_automatic_name(path)
        && begins_as_a_recording(path)
        && !files::is_being_recorded(path)
}

fn begins_as_a_recording(path: &Path) -> bool {
    match OpenedFile::open(path) {
        Ok(OpenedFile::Zappy(log) | OpenedFile::GridRecording(log)) => log.header().is_some(),
        Ok(OpenedFile::Grid(_)) | Err(_) => false,
    }
}

fn delete_all(paths: Vec<PathBuf>) -> Vec<SystemReport> {
    let mut deleted = Vec::new();
    // The window has room for one notice, so only the last failure is told.
    let mut notice = None;
    for path in paths {
        match delete(&path) {
            Ok(()) => deleted.push(path),
            Err(cause) => {
                let file = path.file_name().unwrap_or_default().display().to_string();
                notice = Some(text!(
                    "not-deleted",
                    file = file.as_str(),
                    error = cause.as_str()
                ));
            }
        }
    }
    let mut reports = vec![SystemReport::RecordingsDeleted(deleted)];
    reports.extend(notice.map(SystemReport::Notice));
    reports
}

/// The error is for the user to read.
fn delete(path: &Path) -> Result<(), Text> {
    if files::is_being_recorded(path) {
        return Err(text!("still-being-recorded"));
    }
    match std::fs::remove_file(path) {
        Ok(()) => Ok(()),
        // Another window has deleted it since it was listed.
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Text::of(error)),
    }
}
