//! The user's recordings, as the start menu lists them.

use std::path::{Path, PathBuf};

use history::Summary;
use words::Text;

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

#[derive(Debug)]
pub(crate) struct Recording {
    pub path: PathBuf,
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
    /// Whether Delete has been pressed once, so that the next press deletes.
    pub is_delete_pending: bool,
    /// The standings of a folder that the user has opened, once all its games are read.
    pub standings: Option<series::Summary>,
}

impl RecordingList {
    /// Makes a list of recordings that have not been read yet, with the latest picked.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let unread = |path| Recording {
            path,
            contents: None,
        };
        Self {
            recordings: paths.into_iter().map(unread).collect(),
            ..Self::default()
        }
    }

    /// Returns the picked recording's path, or `None` if the list is empty.
    pub fn picked(&self) -> Option<&Path> {
        Some(&self.recordings.get(self.picked)?.path)
    }

    /// Picks the recording at `path`, if it is listed. Either way, a pending Delete is called off.
    pub fn pick(&mut self, path: &Path) {
        self.is_delete_pending = false;
        if let Some(place) = self.place_of(path) {
            self.picked = place;
        }
    }

    /// Takes a press of Delete. Returns the recording to delete, at every second press.
    pub fn press_delete(&mut self) -> Option<PathBuf> {
        let path = self.picked()?.to_owned();
        if self.is_delete_pending {
            self.is_delete_pending = false;
            return Some(path);
        }
        self.is_delete_pending = true;
        None
    }

    /// Stores what reading a recording gave. One that has left the list meanwhile is ignored.
    pub fn set_contents(&mut self, path: &Path, contents: Result<RecordingContents, Text>) {
        if let Some(place) = self.place_of(path) {
            self.recordings[place].contents = Some(contents);
        }
    }

    /// The pick stays on the same row, which now holds the next recording.
    pub fn remove(&mut self, path: &Path) {
        self.recordings.retain(|recording| recording.path != path);
        self.picked = self.picked.min(self.recordings.len().saturating_sub(1));
    }

    fn place_of(&self, path: &Path) -> Option<usize> {
        self.recordings
            .iter()
            .position(|recording| recording.path == path)
    }
}
