//! The user's recordings, as the start menu lists them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use history::Summary;
use words::Text;

/// A recording counts as old after a week.
const OLD_AGE: Duration = Duration::from_hours(7 * 24);

/// What the start menu says of one recording.
#[derive(Clone, Debug)]
pub enum RecordingContents {
    /// It is one of the user's own recordings.
    Dated {
        /// When it was made, in the user's time zone. A plain log does not say.
        started: Option<jiff::civil::DateTime>,
        /// Its last game.
        summary: Summary,
    },
    /// It lies in a folder whose standings are shown, and this is its last game.
    Ranked(series::PlayedGame),
}

/// A file that the start menu lists, as it was found in its folder.
#[derive(Clone, Debug)]
pub struct RecordingFile {
    /// Where it lies.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// How long ago it was last written.
    pub age: Duration,
    /// Whether it may be deleted along with others: it is a finished recording that the viewer has
    /// made and named by itself.
    pub is_disposable: bool,
}

/// Which recordings the user means to delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeletionScope {
    /// The picked one.
    Picked,
    /// The disposable ones that are over a week old.
    Old,
    /// All the disposable ones.
    All,
}

#[derive(Debug)]
pub(crate) struct Recording {
    pub file: RecordingFile,
    /// What it holds or why it cannot be read, once that is known.
    pub contents: Option<Result<RecordingContents, Text>>,
}

/// The list, with the row that the user has picked.
#[derive(Debug, Default)]
pub(crate) struct RecordingList {
    /// The latest first.
    pub recordings: Vec<Recording>,
    /// The place in `recordings` of the picked one.
    picked: usize,
    /// What the user is being asked to confirm. A new list drops the question, so the answer is
    /// always about the files that were counted in it.
    pub deletion: Option<DeletionScope>,
    /// The standings of a folder that the user has opened, once all its games are read.
    pub standings: Option<series::Summary>,
}

impl RecordingList {
    /// Makes a list of recordings that have not been read yet, with the latest picked.
    pub fn new(files: Vec<RecordingFile>) -> Self {
        let unread = |file| Recording {
            file,
            contents: None,
        };
        Self {
            recordings: files.into_iter().map(unread).collect(),
            ..Self::default()
        }
    }

    /// Goes through the listed files.
    pub fn files(&self) -> impl Iterator<Item = &RecordingFile> {
        self.recordings.iter().map(|recording| &recording.file)
    }

    /// Returns the picked recording's path, or `None` if the list is empty.
    pub fn picked(&self) -> Option<&Path> {
        Some(&self.recordings.get(self.picked)?.file.path)
    }

    /// Picks the recording at `path`, if it is listed. Either way, a deletion is called off.
    pub fn pick(&mut self, path: &Path) {
        self.deletion = None;
        if let Some(place) = self.place_of(path) {
            self.picked = place;
        }
    }

    /// Returns the files that a deletion would take.
    pub fn files_in(&self, scope: DeletionScope) -> Vec<&RecordingFile> {
        let is_in_scope = |file: &&RecordingFile| match scope {
            DeletionScope::Picked => self.picked() == Some(&file.path),
            DeletionScope::Old => file.is_disposable && file.age > OLD_AGE,
            DeletionScope::All => file.is_disposable,
        };
        self.files().filter(is_in_scope).collect()
    }

    /// Asks the user about a deletion, unless it would take nothing.
    pub fn propose_deletion(&mut self, scope: DeletionScope) {
        if !self.files_in(scope).is_empty() {
            self.deletion = Some(scope);
        }
    }

    /// Ends the question with a yes. Returns the files to delete, or `None` if nothing was asked.
    pub fn confirm_deletion(&mut self) -> Option<Vec<PathBuf>> {
        let scope = self.deletion.take()?;
        let files = self.files_in(scope);
        Some(files.iter().map(|file| file.path.clone()).collect())
    }

    /// Stores what reading a recording gave. One that has left the list meanwhile is ignored.
    pub fn set_contents(&mut self, path: &Path, contents: Result<RecordingContents, Text>) {
        if let Some(place) = self.place_of(path) {
            self.recordings[place].contents = Some(contents);
        }
    }

    /// The pick stays on the same row, which may now hold another recording.
    pub fn remove(&mut self, paths: &[PathBuf]) {
        let gone: HashSet<&PathBuf> = paths.iter().collect();
        self.recordings
            .retain(|recording| !gone.contains(&recording.file.path));
        self.picked = self.picked.min(self.recordings.len().saturating_sub(1));
        self.deletion = None;
    }

    fn place_of(&self, path: &Path) -> Option<usize> {
        self.files().position(|file| file.path == path)
    }
}
