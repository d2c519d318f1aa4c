//! Reads the results of a file's games, for standings and lists.

use std::ops::ControlFlow;
use std::path::Path;

use analysis::StatsCounter;
use files::{FileError, Header, Log, OpenedFile};
use history::GameConsumer;
use series::PlayedGame;
use words::text;

/// The results of every game in one file.
#[derive(Clone, Debug)]
pub struct FileResults {
    /// The games, in the file's order.
    pub games: Vec<PlayedGame>,
    is_demo: bool,
}

impl FileResults {
    /// Opens and reads a file, which must not be a grid game.
    pub fn of_file(path: &Path) -> Result<Self, FileError> {
        let OpenedFile::Zappy(mut log) = OpenedFile::open(path)? else {
            return Err(FileError::NoGame(text!("results-grid-game")));
        };
        Self::read(path, &mut log)
    }

    /// Reads the log that was opened from `path`. It fails if any game is past the limits.
    pub fn read(path: &Path, log: &mut Log) -> Result<Self, FileError> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let mut games = Vec::new();
        let mut exceeded = None;
        let keep_results = |_, counter: StatsCounter| {
            exceeded = exceeded.or(counter.world().exceeded());
            games.push(PlayedGame::new(&name, counter.finish()));
            ControlFlow::Continue(())
        };
        log.read_games(|_| StatsCounter::default(), None, keep_results)?;
        if let Some(limit) = exceeded {
            return Err(FileError::TooLarge(limit));
        }
        Ok(Self {
            games,
            is_demo: log.header().is_some_and(Header::is_demo),
        })
    }

    /// Returns the games that count in a folder's standings. Those of the demo do not.
    pub fn games_that_count(&self) -> &[PlayedGame] {
        if self.is_demo { &[] } else { &self.games }
    }
}
