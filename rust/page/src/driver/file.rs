//! Reads a file that is in memory, a little in each frame.

use std::sync::Arc;

use app::{App, SourcedGame, SystemReport};
use files::{
    FileError, GridLoader, GridPart, LoadNews, LogLoader, OpenedFile, WantedGames, read_grid_parts,
};
use history::{GridWriter, History, HistoryOptions};
use overlay::GridGame;
use words::{Text, text};

use super::memory::MemoryLimit;
use crate::dom;

/// A recording, a plain log or a grid game.
pub struct HeldFile {
    /// What the user knows it by.
    pub name: String,
    /// The name to give a copy of it.
    pub copy_name: String,
    pub bytes: Arc<[u8]>,
}

/// A file that is being read. Dropping it marks its game as complete.
pub struct FileReader {
    name: String,
    copy_name: String,
    loader: Loader,
    memory_limit: MemoryLimit,
    game_count: usize,
}

enum Loader {
    Zappy(Box<LogLoader>),
    Grid(Box<GridLoader>),
}

impl FileReader {
    /// Opens a file. Returns `None` if there is nothing left to read, having told the app why.
    pub fn start(file: &HeldFile, game: Option<usize>, app: &mut App) -> Option<Self> {
        let name = file.name.clone();
        let loader = match OpenedFile::from_bytes(Arc::clone(&file.bytes)) {
            Ok(OpenedFile::Zappy(log)) => Loader::Zappy(Box::new(LogLoader::new(
                log,
                name.clone(),
                WantedGames {
                    number: game,
                    last_line: None,
                },
                HistoryOptions::default,
            ))),
            Ok(OpenedFile::GridRecording(log)) => Loader::Grid(Box::new(GridLoader::new(
                log,
                name.clone(),
                HistoryOptions::default(),
            ))),
            Ok(OpenedFile::Grid(game)) => {
                let outcome = read_grid_game(*game, file, app);
                report_end(
                    app,
                    1,
                    outcome.map_err(|error| Text::of(error).about(&name)),
                );
                return None;
            }
            Err(error) => {
                report_end(app, 0, Err(Text::of(error).about(&name)));
                return None;
            }
        };
        Some(Self {
            name,
            copy_name: file.copy_name.clone(),
            loader,
            memory_limit: MemoryLimit::starting_now(),
            game_count: 0,
        })
    }

    /// Reads until `deadline`, and tells the app what that brings. Returns whether there is more.
    pub fn read(&mut self, app: &mut App, deadline: f64) -> bool {
        let outcome = loop {
            match self.read_some(app) {
                Ok(false) => break Ok(()),
                Err(error) => break Err(Text::of(error).about(&self.name)),
                Ok(true) if self.memory_limit.is_passed() => break Err(text!("too-large")),
                Ok(true) if dom::now() < deadline => {}
                Ok(true) => {
                    app.receive(SystemReport::FileProgress {
                        share: Some(self.progress()),
                        game_count: self.game_count,
                    });
                    return true;
                }
            }
        };
        report_end(app, self.game_count, outcome);
        false
    }

    fn read_some(&mut self, app: &mut App) -> Result<bool, FileError> {
        let mut on_news = |news| match news {
            LoadNews::GameBegan(history) => offer(app, history, &self.copy_name),
            LoadNews::GamesRead(count) => self.game_count = count,
            LoadNews::Notice(text) => app.receive(SystemReport::Notice(text)),
        };
        match &mut self.loader {
            Loader::Zappy(loader) => loader.read_some(&mut on_news),
            Loader::Grid(loader) => loader.read_some(&mut on_news),
        }
    }

    fn progress(&self) -> f32 {
        match &self.loader {
            Loader::Zappy(loader) => loader.progress(),
            Loader::Grid(loader) => loader.progress(),
        }
    }
}

/// Hands the app a game, of which a copy may be saved under `name`.
pub fn offer(app: &mut App, history: Arc<History>, name: &str) {
    app.receive(SystemReport::GameBegan(SourcedGame {
        history,
        copy_name: Some(name.to_owned()),
        why_not_recorded: None,
    }));
}

fn report_end(app: &mut App, game_count: usize, outcome: Result<(), Text>) {
    app.receive(SystemReport::FileProgress {
        share: None,
        game_count,
    });
    if let Err(cause) = outcome {
        app.receive(SystemReport::FileFailed(cause));
    }
}

/// Reads a grid game's JSON in one go. It comes with no folder, so only with the images inside it.
fn read_grid_game(game: GridGame, file: &HeldFile, app: &mut App) -> Result<(), FileError> {
    let memory_limit = MemoryLimit::starting_now();
    let mut writer = GridWriter::new(HistoryOptions::default());
    let outcome = read_grid_parts(game, file.name.as_ref(), |part| {
        match part {
            GridPart::Setup(setup) => writer.set_up(setup),
            GridPart::Step { step, millis } => writer.add_step(step, millis),
        }
        !memory_limit.is_passed()
    });
    writer.publish();
    offer(app, Arc::clone(writer.history()), &file.copy_name);
    if memory_limit.is_passed() {
        app.receive(SystemReport::FileFailed(text!("too-large")));
    }
    outcome
}
