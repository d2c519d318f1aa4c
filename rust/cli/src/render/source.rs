//! The file that is rendered. The command checks its start, and the rest only if the engine doubts it.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use files::OpenedFile;
use launch::Source;
use overlay::Templates;
use tempfile::TempDir;

use crate::arguments::Moment;
use crate::{Failure, input, state};

/// A file that can be read more than once.
pub struct SourceFile {
    /// The name that the user gave.
    given: PathBuf,
    /// The file itself, or a copy of what came through a pipe.
    path: PathBuf,
    /// Dropping this removes the copy.
    _copy_folder: Option<TempDir>,
}

/// The game that the engine is to open.
pub struct ChosenGame {
    pub source: Source,
    /// The line of the file, or the step of a grid game, that a picture shows.
    pub line: Option<u64>,
    /// The size in pixels that a grid game asks for.
    pub size: Option<[u32; 2]>,
    /// Of a Zappy file, only the start has been checked.
    pub unchecked: Option<UncheckedLines>,
}

/// The lines of a Zappy file up to a moment.
pub struct UncheckedLines {
    path: PathBuf,
    moment: Moment,
}

impl SourceFile {
    /// Takes a file as it is, and copies standard input or a pipe into a temporary one.
    pub fn open(given: &Path) -> Result<Self, Failure> {
        if files::is_standard_input(given) {
            return Self::copy_of(given, io::stdin().lock());
        }
        // Even when these two name a plain file, they would name another in the engine.
        let is_own_descriptor = given.starts_with("/dev/stdin") || given.starts_with("/dev/fd");
        let is_pipe = given.exists() && !given.is_file() && !given.is_dir();
        if is_own_descriptor || is_pipe {
            let pipe = File::open(given).map_err(|error| input::about(given, error))?;
            return Self::copy_of(given, pipe);
        }
        Ok(Self {
            given: given.to_owned(),
            path: given.to_owned(),
            _copy_folder: None,
        })
    }

    fn copy_of(given: &Path, mut stream: impl Read) -> Result<Self, Failure> {
        let failed = |error: io::Error| {
            input::about(
                given,
                format!("cannot copy it to a temporary file: {error}"),
            )
        };
        let folder = tempfile::tempdir().map_err(failed)?;
        let path = folder.path().join("input");
        let mut copy = File::create(&path).map_err(failed)?;
        io::copy(&mut stream, &mut copy).map_err(failed)?;
        Ok(Self {
            given: given.to_owned(),
            path,
            _copy_folder: Some(folder),
        })
    }

    /// Returns a failure in which the name that the user gave stands for the temporary copy's.
    pub fn by_given_name(&self, failure: &Failure) -> Failure {
        let path = self.path.to_string_lossy();
        let given = self.given.to_string_lossy();
        failure.to_string().replace(&*path, &given).into()
    }

    /// Checks as much of the file as the engine's start depends on.
    pub fn find_game(&self, moment: &Moment, templates: &Templates) -> Result<ChosenGame, Failure> {
        let path = &self.path;
        match input::open_with(path, templates)? {
            OpenedFile::Zappy(mut log) => {
                input::find_map(path, &mut log, moment.game)?;
                Ok(ChosenGame {
                    line: moment.line,
                    unchecked: Some(UncheckedLines {
                        path: path.clone(),
                        moment: *moment,
                    }),
                    ..self.game(moment.game)?
                })
            }
            OpenedFile::Grid(game) => Ok(ChosenGame {
                line: Some(state::grid_steps(path, game.step_count(), moment)? as u64),
                size: game.resolution(),
                ..self.game(None)?
            }),
            OpenedFile::GridRecording(mut log) => {
                let played = state::play_grid_recording(path, &mut log, moment)?;
                Ok(ChosenGame {
                    line: Some(played.steps as u64),
                    size: played.resolution,
                    ..self.game(None)?
                })
            }
        }
    }

    fn game(&self, number: Option<usize>) -> Result<ChosenGame, Failure> {
        let source = Source::File {
            path: std::path::absolute(&self.path)?.into(),
            game: number,
            line: None,
        };
        Ok(ChosenGame {
            source,
            line: None,
            size: None,
            unchecked: None,
        })
    }
}

impl UncheckedLines {
    /// Checks that there is something to draw at the moment, and tells the user of any damage.
    pub fn check(&self) -> Result<(), Failure> {
        let path = &self.path;
        let mut log = input::open_log(path)?;
        if self.moment.line.is_none() {
            log.skip_to_end()
                .map_err(|error| input::about(path, error))?;
            input::say_note(path, &log);
            return Ok(());
        }
        let (_, world) = input::game_at(path, &mut log, &self.moment)?;
        if world.size().is_none() {
            let cause =
                "there is nothing to draw: the map's size (`msz`) has not been told by then";
            return Err(input::about(path, cause));
        }
        Ok(())
    }
}
