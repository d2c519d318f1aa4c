//! The settings file, which several windows may share.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use app::Settings;
use words::{Text, text};

const MAX_FILE_BYTES: u64 = 1 << 20;
const MOST_BROKEN_FILES: u32 = 999;

/// A file that could not be read as settings.
#[derive(Debug)]
pub(crate) struct Broken {
    /// What to tell the user.
    pub message: Text,
    /// Whether the file has been moved out of the way, so that saving harms nothing.
    pub is_set_aside: bool,
}

/// One window's way to the settings file.
#[derive(Debug)]
pub(crate) struct SettingsFile {
    path: PathBuf,
    /// This window's settings as they were when it last loaded or saved them.
    /// Whatever differs from them is this window's own change.
    last_stored: Settings,
}

impl SettingsFile {
    /// Names the file, and does not read it yet.
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            last_stored: Settings::default(),
        }
    }

    /// Reads the file. A missing one gives the defaults, and a broken one is set aside.
    pub(crate) fn load(&mut self) -> Result<Settings, Broken> {
        let path = &self.path;
        let error = match read(path) {
            Ok(settings) => {
                self.last_stored = settings.clone();
                return Ok(settings);
            }
            Err(error) => error,
        };
        let Ok(kept) = set_aside(path) else {
            return Err(Broken {
                message: text!(
                    "settings-unreadable",
                    file = path.display().to_string(),
                    error = error.to_string()
                ),
                is_set_aside: false,
            });
        };
        Err(Broken {
            message: text!(
                "settings-set-aside",
                error = error.to_string(),
                file = kept.display().to_string()
            ),
            is_set_aside: true,
        })
    }

    /// Writes this window's changes into the file as it is now, so that another window's stay.
    ///
    /// A file that has become unreadable meanwhile is left alone, and gives an error.
    pub(crate) fn save(&mut self, settings: &Settings) -> io::Result<()> {
        std::fs::create_dir_all(folder_of(&self.path))?;
        let _lock = lock(&self.path)?;
        let merged = read(&self.path)?.with_changes(&self.last_stored, settings)?;
        write(&self.path, &merged)?;
        self.last_stored = settings.clone();
        Ok(())
    }
}

/// Keeps other windows from saving until the returned file is closed.
fn lock(path: &Path) -> io::Result<File> {
    // The settings file is replaced by each save, so a lock on that file would not last.
    let file = File::create(path.with_extension("lock"))?;
    match file.lock() {
        // On a file system without locks, saving unlocked is better than never saving.
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

fn read(path: &Path) -> io::Result<Settings> {
    let file = match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Settings::default()),
        opened => opened?,
    };
    let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(file);
    let mut text = String::new();
    decoder.take(MAX_FILE_BYTES).read_to_string(&mut text)?;
    Settings::from_json(&text).map_err(io::Error::other)
}

/// Writes beside the file and moves the result over it, so that a crash never leaves half.
fn write(path: &Path, settings: &Settings) -> io::Result<()> {
    // A link into a dotfiles folder stays a link.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file = tempfile::NamedTempFile::new_in(folder_of(&target))?;
    writeln!(file, "{}", serde_json::to_string_pretty(settings)?)?;
    file.persist(target)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}

/// Renames the file to the first free `settings.broken-N.json`, and returns that name.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    for number in 1..=MOST_BROKEN_FILES {
        let name = path.with_extension(format!("broken-{number}.json"));
        if !name.exists() {
            std::fs::rename(path, &name)?;
            return Ok(name);
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

#[cfg(test)]
mod tests;
