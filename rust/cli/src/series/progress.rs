//! Tells the user how far a series has got, and what has gone wrong with its bots.

use indicatif::{ProgressBar, ProgressStyle};
use play::BotFailure;
use series::Fixture;

use crate::say;

const BAR: &str = "{wide_bar} {pos}/{len} games, {eta} left";

/// With no terminal for a bar, so many lines tell the progress.
const PROGRESS_LINES: u64 = 10;

/// A bot that crashes in one game tends to crash in many, so only the first few are told in full.
const TOLD_FAILURES: usize = 3;

/// A progress bar on standard error.
pub(super) struct Progress {
    bar: ProgressBar,
    games: u64,
    games_with_failures: usize,
}

impl Progress {
    /// Starts the bar for so many games, of which some have been `played` before.
    pub fn new(games: usize, played: usize) -> Self {
        if played > 0 {
            say(&format!(
                "{played} of the {games} games have been played already"
            ));
        }
        let style = ProgressStyle::with_template(BAR).expect("the template is well formed");
        let bar = ProgressBar::new(games as u64).with_style(style);
        bar.set_position(played as u64);
        bar.reset_eta();
        Self {
            bar,
            games: games as u64,
            games_with_failures: 0,
        }
    }

    /// Counts a finished game.
    pub fn count(&mut self, fixture: &Fixture, failures: &[BotFailure]) {
        if let Some(failure) = failures.first() {
            self.games_with_failures += 1;
            if self.games_with_failures <= TOLD_FAILURES {
                self.bar.suspend(|| tell_failure(fixture, failure));
            }
        }

        self.bar.inc(1);
        let played = self.bar.position();
        if self.bar.is_hidden() && played.is_multiple_of(self.games.div_ceil(PROGRESS_LINES)) {
            say(&format!("{played} of {} games played", self.games));
        }
    }

    /// Takes the bar away.
    pub fn finish(self) {
        self.bar.finish_and_clear();
        if self.games_with_failures > TOLD_FAILURES {
            let games = self.games_with_failures;
            say(&format!(
                "a bot failed in {games} games, which count all the same"
            ));
        }
    }
}

fn tell_failure(fixture: &Fixture, failure: &BotFailure) {
    say(&format!("{}: {failure}", fixture.file_stem()));
    for line in &failure.last_lines {
        say(&format!("  {line}"));
    }
}
