//! `zappy_gui stats`.

mod sheet;
mod tables;

use std::io::Write;

use analysis::{GameStats, Tally, TeamStats};

use crate::arguments::Stats;
use crate::{Failure, input};

const TIMED_LEVELS: std::ops::RangeInclusive<u8> = 2..=8;

type Counter = fn(&TeamStats) -> u64;

/// Each with its name in JSON and CSV, and its heading in a table.
const COUNTERS: [(&str, &str, Counter); 10] = [
    ("joined", "Joined", |team| team.joined),
    ("deaths", "Deaths", |team| team.deaths),
    ("alive", "Alive", |team| team.alive),
    ("rituals_won", "Rituals won", |team| team.rituals_won),
    ("rituals_failed", "Failed", |team| team.rituals_failed),
    ("broadcasts", "Broadcasts", |team| team.broadcasts),
    ("forks", "Forks", |team| team.forks),
    ("ejects", "Ejects", |team| team.ejects),
    ("food_taken", "Food", |team| team.food_taken),
    ("stones_taken", "Stones", |team| team.stones_taken),
];

#[derive(serde::Serialize)]
struct Game {
    file: String,
    game: usize,
    #[serde(flatten)]
    stats: GameStats,
}

pub fn run(options: &Stats, out: &mut impl Write) -> Result<(), Failure> {
    let mut games = Vec::new();
    for path in &options.files {
        let before = games.len();
        for file in input::games_in(path)? {
            let read = input::each_game(&file, options.game, |start, tally: Tally| {
                games.push(Game {
                    file: file.display().to_string(),
                    game: start.number,
                    stats: tally.finish(),
                });
            });
            // A folder may hold other logs too.
            match read {
                Err(failure) if file != *path => crate::say(&format!("left out {failure}")),
                read => read?,
            }
        }
        if games.len() == before && path.is_dir() {
            return Err(input::about(
                path,
                "no .zappy or .log file in this folder holds a game",
            ));
        }
    }
    if options.json {
        return crate::print_json(serde_json::to_string_pretty(&games));
    }
    if options.csv {
        return Ok(out.write_all(&sheet::csv(&games)?)?);
    }
    games
        .iter()
        .try_for_each(|game| tables::print_game(game, out))?;
    if games.len() > 1 {
        tables::print_totals(&games, out)?;
    }
    Ok(())
}
