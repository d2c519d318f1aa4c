//! The folder of a series: its settings, and a recording of each finished game.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde_json::Value;
use series::{Fixture, PlayedGame};
use sources::FileResults;
use tempfile::TempPath;

use crate::{Failure, input, say};

/// The file that says how the folder's games were played.
const SETTINGS_FILE: &str = "series.json";

/// The games that a folder holds, which a series adds to.
pub(super) struct SeriesFolder {
    pub path: PathBuf,
    /// The games that count, by their file.
    games: BTreeMap<PathBuf, Vec<PlayedGame>>,
}

impl SeriesFolder {
    /// Makes the folder or reads it. It fails if its games were played with other settings.
    pub fn open(path: &Path, setup: &launch::Play) -> Result<Self, Failure> {
        let failed = |error: io::Error| input::about(path, error);
        fs::create_dir_all(path).map_err(failed)?;
        let logs = files::logs_in(path).map_err(failed)?;
        let settings = settings_of(setup)?;
        if logs.is_empty() {
            // Settings that never gave a game, such as a misspelt command, bind nobody.
            write_settings(path, &settings).map_err(failed)?;
        } else {
            check_settings(path, &settings)?;
        }

        let mut games = BTreeMap::new();
        for file in logs {
            if files::original_of(&file).is_some() {
                continue;
            }
            match FileResults::of_file(&file) {
                Ok(results) => {
                    games.insert(file, results.games_that_count().to_vec());
                }
                Err(error) => say(&format!("left out {}", input::about(&file, error))),
            }
        }
        Ok(Self {
            path: path.to_owned(),
            games,
        })
    }

    /// Goes through all the games that count, as `stats` would.
    pub fn games(&self) -> impl Iterator<Item = &PlayedGame> {
        self.games.values().flatten()
    }

    /// Returns the results of a fixture, if it has been played.
    pub fn game(&self, fixture: &Fixture) -> Option<&PlayedGame> {
        self.games.get(&recording_of(&self.path, fixture))?.last()
    }

    /// Notes the results of a fixture whose recording has just been put into the folder.
    pub fn add(&mut self, fixture: &Fixture, results: FileResults) {
        self.games
            .insert(recording_of(&self.path, fixture), results.games);
    }
}

/// Returns where a fixture's recording lies once the game is over.
pub(super) fn recording_of(folder: &Path, fixture: &Fixture) -> PathBuf {
    folder
        .join(fixture.file_stem())
        .with_extension(files::EXTENSION)
}

/// Makes a hidden file for a game under way, which no list or standings take for a game.
pub(super) fn draft_in(folder: &Path) -> io::Result<TempPath> {
    // Made this way, the draft has the permissions of any new file.
    let draft = tempfile::Builder::new()
        .suffix(".part")
        .make_in(folder, |path| File::create_new(path))?;
    Ok(draft.into_temp_path())
}

/// Returns the settings that decide a game. Where the programs lie may differ between machines.
fn settings_of(setup: &launch::Play) -> serde_json::Result<Value> {
    let mut settings = serde_json::to_value(setup)?;
    if let Some(fields) = settings.as_object_mut() {
        fields.remove("keeper");
        fields.remove("folder");
    }
    Ok(settings)
}

fn write_settings(folder: &Path, settings: &Value) -> io::Result<()> {
    let text = format!("{settings:#}\n");
    files::copy(&folder.join(SETTINGS_FILE), None, |draft| {
        fs::write(draft, &text)
    })?;
    Ok(())
}

fn check_settings(folder: &Path, settings: &Value) -> Result<(), Failure> {
    let path = folder.join(SETTINGS_FILE);
    let text = match fs::read_to_string(&path) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let cause = "this folder holds games that are not from a series; pick another";
            return Err(input::about(folder, cause));
        }
        Err(error) => return Err(input::about(&path, error)),
    };
    let kept: Value = serde_json::from_str(&text).map_err(|error| input::about(&path, error))?;
    if let Some(difference) = first_difference("", &kept, settings) {
        let cause = format!("its games were played with {difference}; pick another folder");
        return Err(input::about(folder, cause));
    }
    Ok(())
}

/// Returns words such as `seed 1, not 2`. A setting that only one side knows is passed over.
fn first_difference(name: &str, kept: &Value, wanted: &Value) -> Option<String> {
    let (Value::Object(kept), Value::Object(wanted)) = (kept, wanted) else {
        if kept == wanted {
            return None;
        }
        return Some(format!("{name} {kept}, not {wanted}"));
    };
    kept.iter()
        .find_map(|(name, kept)| first_difference(name, kept, wanted.get(name)?))
}
