//! `zappy_gui play --games N -o FOLDER`: plays many games side by side, and says who is better.

mod folder;
mod progress;
mod runner;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use series::{Schedule, Shard, Summary};

use crate::arguments::values::from_one;
use crate::interruption::Interruption;
use crate::stats::standings;
use crate::{Failure, print_json, say};
use folder::SeriesFolder;
use runner::{Conclusion, Runner};

/// The seed of a series that is given none. It is fixed, so that all its shards agree on it.
pub const DEFAULT_SEED: u64 = 1;

const MOST_GAMES: u64 = 1_000_000;

/// The options that turn `play` into a series.
#[derive(Debug, Args)]
#[command(next_help_heading = "A series")]
pub struct SeriesArguments {
    /// Play so many games with no window, and say which team is better
    #[arg(long, value_name = "N", requires = "output", conflicts_with = "record", conflicts_with_all = crate::play::WINDOW_OPTIONS, value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_GAMES))]
    games: Option<usize>,
    /// Where the games are recorded; those that are there already are not played again
    #[arg(short, long, value_name = "FOLDER", requires = "games")]
    output: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(short, long, value_name = "N", requires = "games", value_parser = from_one())]
    jobs: Option<usize>,
    /// Play only part K of N, to spread a series over machines
    #[arg(long, value_name = "K/N", requires = "games")]
    shard: Option<Shard>,
    /// Stop as soon as one team is surely the best
    #[arg(long, requires = "games", conflicts_with = "shard")]
    stop_early: bool,
    /// Print the standings as JSON
    #[arg(long, requires = "games")]
    json: bool,
}

impl SeriesArguments {
    /// Returns whether a series is asked for, in place of one game.
    pub fn is_wanted(&self) -> bool {
        self.games.is_some()
    }

    fn jobs(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.jobs.unwrap_or(cores)
    }
}

/// Plays the games that the folder lacks, and prints the standings of all that it then holds.
///
/// `setup` describes the first game. The others differ from it in their seed and their teams.
pub fn run(
    options: &SeriesArguments,
    setup: &launch::Play,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let (Some(games), Some(path)) = (options.games, &options.output) else {
        return Err("a series needs --games N and -o FOLDER".into());
    };
    let schedule = Schedule::new(setup.teams.len(), games, setup.server.seed)
        .ok_or("a series needs two teams or more")?;
    let round = schedule.games_per_round();
    if !games.is_multiple_of(round) {
        say(&format!(
            "only a multiple of {round} games gives every team each side against each other equally often"
        ));
    }

    let mut folder = SeriesFolder::open(path, setup)?;
    let runner = Runner {
        setup,
        fixtures: schedule.fixtures(options.shard.unwrap_or(Shard::WHOLE)),
        games_per_round: round,
        jobs: options.jobs(),
        may_stop_early: options.stop_early,
    };
    let conclusion = runner.run(&mut folder, &Interruption::watch()?)?;

    let summary = Summary::of(folder.games());
    if options.json {
        print_json(serde_json::to_string_pretty(&summary))?;
    } else if summary.games > 0 {
        standings::print(&summary, out)?;
    }
    match conclusion {
        Conclusion::AllPlayed => {}
        Conclusion::Settled => say("stopped early, because the answer is clear"),
        Conclusion::Interrupted => {
            return Err("the series was interrupted; the same command resumes it".into());
        }
    }
    Ok(())
}
