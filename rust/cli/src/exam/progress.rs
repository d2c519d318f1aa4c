//! The progress bar, which is drawn only on a terminal.

use std::time::Duration;

use exam::{Progress, Target};
use indicatif::{ProgressBar, ProgressStyle};

use crate::say;

const TEMPLATE: &str = "{bar:30.green} {elapsed:>3}  {wide_msg}";
/// How often the elapsed time is redrawn.
const REDRAW_EVERY: Duration = Duration::from_millis(250);
/// The user is told when a running server's time unit makes the exam take longer than this.
const LONG_SECONDS: u32 = 90;
/// Above this time unit, a player starves in about a second.
const HIGHEST_SAFE_TIME_UNIT: u32 = 1000;

/// Shows how far the exam has come.
pub struct ProgressDisplay {
    bar: ProgressBar,
    /// Whether the user chose the server's time unit, and has not been advised on it yet.
    owes_advice: bool,
}

impl ProgressDisplay {
    /// Starts the bar.
    pub fn new(target: Target) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::no_length().with_style(style);
        bar.enable_steady_tick(REDRAW_EVERY);
        Self {
            bar,
            owes_advice: target != Target::StartedWithFlags,
        }
    }

    /// Moves the bar on to a new scene.
    pub fn show(&mut self, progress: Progress<'_>) {
        self.bar.set_length(progress.ticks_in_all.into());
        self.bar.set_position(progress.ticks_done.into());
        match progress.results.failures().count() {
            0 => self.bar.set_message(progress.scene),
            failed => self
                .bar
                .set_message(format!("{}  ({failed} failed so far)", progress.scene)),
        }
        if self.owes_advice
            && let Some(time_unit) = progress.time_unit
        {
            self.owes_advice = false;
            self.advise(time_unit, progress.ticks_in_all / time_unit);
        }
    }

    fn advise(&self, time_unit: u32, seconds: u32) {
        let trouble = if seconds > LONG_SECONDS {
            format!("the exam takes about {} minutes", seconds.div_ceil(60))
        } else if time_unit > HIGHEST_SAFE_TIME_UNIT {
            "players may starve too soon for some checks".to_owned()
        } else {
            return;
        };
        self.bar.suspend(|| {
            say(&format!(
                "at f={time_unit} {trouble}; a server started with -f 200 suits it best"
            ));
        });
    }

    /// Takes the bar off the screen.
    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
