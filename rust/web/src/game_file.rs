//! A file of games, on its way to the page.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::{Audience, Effort, FileError, OpenedFile};
use overlay::Templates;

use crate::stored_recording::StoredRecording;

/// An opened file, and how the page is to present it.
pub struct GameFile {
    /// The page's title. It does not tell where the file lies.
    pub name: String,
    /// Where the file lies, which is where a grid game's images are read from.
    pub path: PathBuf,
    /// The file.
    pub opened: OpenedFile,
    /// Which of its games the page opens, counted from 1. The default is the last.
    pub game: Option<usize>,
    /// Who the page is for, which decides whether it gets the bots' transcripts.
    pub audience: Audience,
}

/// A file that has been turned into a recording, which any number of visitors can fetch.
#[derive(Debug)]
pub struct ServedFile {
    pub(crate) name: String,
    pub(crate) recording: Arc<StoredRecording>,
    pub(crate) game: Option<usize>,
    /// Which of the file's lines are missing or in doubt.
    pub note: Option<String>,
}

impl GameFile {
    /// Names an opened file after its path. The page will open its last game.
    pub fn new(path: &Path, opened: OpenedFile) -> Self {
        let mut name = path.file_name().unwrap_or_default().display().to_string();
        if files::is_standard_input(path) {
            name = "Zappy game".to_owned();
        }
        Self {
            name,
            path: path.to_owned(),
            opened,
            game: None,
            audience: Audience::Visitors,
        }
    }

    /// Opens the file at `path`, which may use the `templates` if it is a grid game.
    pub fn open(path: &Path, templates: &Templates) -> Result<Self, FileError> {
        Ok(Self::new(path, OpenedFile::open_with(path, templates)?))
    }

    /// Reads the whole file, and keeps its recording for a [`Site`](crate::Site).
    pub fn prepare(self) -> Result<ServedFile, FileError> {
        let name = self.name.clone();
        let game = self.game;
        let recording = Arc::new(StoredRecording::default());
        let note = self.repack(Effort::Quick, &*recording)?;
        Ok(ServedFile {
            name,
            recording,
            game,
            note,
        })
    }

    /// Writes the page's recording to `out`. Returns the note about damage, if there is one.
    pub(crate) fn repack(
        self,
        effort: Effort,
        out: impl Write,
    ) -> Result<Option<String>, FileError> {
        let repacked = self.opened.repack(&self.path, effort, self.audience, out)?;
        if let Some(wanted) = self.game
            && wanted > repacked.games
        {
            let found = repacked.games;
            return Err(FileError::NoSuchGame { wanted, found });
        }
        Ok(repacked.note)
    }
}
