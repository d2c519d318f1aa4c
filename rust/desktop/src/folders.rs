//! Where the user's files are kept.

use std::path::PathBuf;

/// The folders that the viewer writes to. What has no folder is not kept.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// The folder of `settings.json`.
    pub config: Option<PathBuf>,
    /// The folder in which live games are recorded.
    pub recordings: Option<PathBuf>,
}

impl Folders {
    /// Returns the folders that this system's conventions give the user.
    pub fn of_user() -> Self {
        let Some(folders) = directories::ProjectDirs::from("", "", "zappy_gui") else {
            // The user has no home folder.
            return Self::default();
        };
        Self {
            config: Some(folders.config_dir().to_owned()),
            recordings: Some(folders.data_dir().join("recordings")),
        }
    }
}
