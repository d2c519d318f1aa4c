//! `zappy_gui stats`.

mod sheet;
pub mod standings;
mod tables;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use analysis::{GameStats, StatsCounter, TeamStats};
use files::{Header, Log};
use series::{PlayedGame, Summary};

use crate::arguments::Stats;
use crate::{Failure, input, print_json, say};

/// The levels that a team can rise to.
const TIMED_LEVELS: RangeInclusive<u8> = 2..=8;

pub use tables::without_borders;

/// One of the things that are counted for each team.
struct Counter {
    /// Its name in CSV, which is also its name in JSON.
    key: &'static str,
    /// Its heading in a table.
    heading: &'static str,
    of: fn(&TeamStats) -> u64,
}

impl Counter {
    const fn new(key: &'static str, heading: &'static str, of: fn(&TeamStats) -> u64) -> Self {
        Self { key, heading, of }
    }
}

const COUNTERS: [Counter; 10] = [
    Counter::new("joined", "Joined", |team| team.joined),
    Counter::new("deaths", "Deaths", |team| team.deaths),
    Counter::new("alive", "Alive", |team| team.alive),
    Counter::new("rituals_won", "Rituals won", |team| team.rituals_won),
    Counter::new("rituals_failed", "Failed", |team| team.rituals_failed),
    Counter::new("broadcasts", "Broadcasts", |team| team.broadcasts),
    Counter::new("forks", "Forks", |team| team.forks),
    Counter::new("ejects", "Ejects", |team| team.ejects),
    Counter::new("food_taken", "Food", |team| team.food_taken),
    Counter::new("stones_taken", "Stones", |team| team.stones_taken),
];

/// A game's results, and where the game is from.
#[derive(serde::Serialize)]
struct GameResults {
    file: String,
    /// Which of the file's games it is, counted from 1.
    #[serde(rename = "game")]
    number: usize,
    #[serde(flatten)]
    stats: GameStats,
}

/// Prints the results of every game in the files and folders that are named.
pub fn run(options: &Stats, out: &mut impl Write) -> Result<(), Failure> {
    let mut games = Vec::new();
    for path in &options.files {
        if input::is_folder(path) {
            games.extend(games_in_folder(path, options.game)?);
        } else {
            let mut log = input::open_log(path)?;
            games.extend(games_in_log(path, &mut log, options.game)?);
        }
    }

    if options.summary && options.json {
        print_json(serde_json::to_string_pretty(&summary_of(&games)))?;
    } else if options.summary {
        standings::print(&summary_of(&games), out)?;
    } else if options.json {
        print_json(serde_json::to_string_pretty(&games))?;
    } else if options.csv {
        out.write_all(&sheet::csv(&games)?)?;
    } else {
        tables::print(&games, out)?;
        let summary = summary_of(&games);
        if summary.is_worth_showing() {
            standings::print(&summary, out)?;
        }
    }
    Ok(())
}

fn summary_of(games: &[GameResults]) -> Summary {
    let mut played = Vec::new();
    for game in games {
        let name = Path::new(&game.file).file_name().unwrap_or_default();
        played.push(PlayedGame::new(&name.to_string_lossy(), game.stats.clone()));
    }
    Summary::of(&played)
}

/// A folder may hold other logs too, so a file that does not count is only named.
fn games_in_folder(folder: &Path, wanted: Option<usize>) -> Result<Vec<GameResults>, Failure> {
    let mut games = Vec::new();
    for file in files::logs_in(folder).map_err(|error| input::about(folder, error))? {
        match games_that_count(&file, wanted) {
            Ok(games_of_file) => games.extend(games_of_file),
            Err(reason) => say(&format!("left out {reason}")),
        }
    }
    if games.is_empty() {
        return Err(input::about(
            folder,
            "no .zappy or .log file in this folder holds a game that counts",
        ));
    }
    Ok(games)
}

/// Returns the games of a file that was found in a folder, or the reason to leave it out.
fn games_that_count(file: &Path, wanted: Option<usize>) -> Result<Vec<GameResults>, Failure> {
    if let Some(original) = files::original_of(file) {
        let reason = format!("it is the compressed copy of {}", original.display());
        return Err(input::about(file, reason));
    }
    let mut log = input::open_log(file)?;
    if log.header().is_some_and(Header::is_demo) {
        let reason = "it is a demo game, which counts only when the file is named";
        return Err(input::about(file, reason));
    }
    games_in_log(file, &mut log, wanted)
}

fn games_in_log(
    file: &Path,
    log: &mut Log,
    wanted: Option<usize>,
) -> Result<Vec<GameResults>, Failure> {
    let mut games = Vec::new();
    input::each_game_of(file, log, wanted, |start, tally: StatsCounter| {
        games.push(GameResults {
            file: file.display().to_string(),
            number: start.number,
            stats: tally.finish(),
        });
    })?;
    Ok(games)
}
