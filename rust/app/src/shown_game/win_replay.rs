//! Shows the winning moment again, in slow motion, while the end screen is open.
//!
//! The replay has a playhead of its own, which only the board follows. The panels, the timeline
//! and the scripting signals stay at the end of the game.

use std::sync::Arc;

use history::{EntryKind, History, Mode, Playback, Transport};

use crate::ShownGame;

/// The winners celebrate for this long on the end screen before the replay starts.
const DELAY_SECONDS: f64 = 1.5;
/// The replay starts this many ticks before the winners rise, which is half way through their ritual.
const TICKS_BEFORE_RISE: f64 = 150.0;
/// Those ticks take this long, whatever the server's time unit.
const SECONDS_BEFORE_RISE: f64 = 3.0;
/// The replay goes on for this long after the rise.
const SECONDS_AFTER_RISE: f64 = 2.5;
/// How fast it plays then, where 1 is normal.
const SPEED_AFTER_RISE: f64 = 0.5;
/// A replay that repeats starts this often.
const SECONDS_BETWEEN_STARTS: f64 = 15.0;
/// The winners' rise is looked for among this many events before the win.
const MOST_EVENTS_SEARCHED: usize = 256;

/// Whether the replay comes again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Repeat {
    Never,
    Forever,
}

#[derive(Debug, Default)]
pub(super) struct WinReplay {
    /// How long the end screen has been open.
    open_seconds: f64,
    /// The replay's playhead, while it runs.
    playback: Option<Playback>,
}

impl ShownGame {
    /// Returns the playback that the board draws. That is the game's own, except during the
    /// replay of the winning moment.
    pub fn pictured(&self) -> &Playback {
        self.win_replay.playback.as_ref().unwrap_or(&self.playback)
    }

    /// Returns whether the board is showing the winning moment again.
    pub fn is_replaying_win(&self) -> bool {
        self.win_replay.playback.is_some()
    }

    /// Lets real time pass while the end screen is open.
    pub(crate) fn advance_win_replay(&mut self, seconds: f64, repeat: Repeat) {
        self.win_replay.open_seconds += seconds;
        let mut age = self.win_replay.open_seconds - DELAY_SECONDS;
        if repeat == Repeat::Forever {
            age %= SECONDS_BETWEEN_STARTS;
        }
        let Some(tick) = self.replayed_tick(age) else {
            self.win_replay.playback = None;
            return;
        };

        let history = self.playback.history();
        let start = || Playback::new(Arc::clone(history), Mode::Paused);
        let playback = self.win_replay.playback.get_or_insert_with(start);
        playback.command(Transport::Tick(tick));
    }

    /// Ends the replay, which starts afresh when the end screen next opens.
    pub(crate) fn stop_win_replay(&mut self) {
        self.win_replay = WinReplay::default();
    }

    /// Returns the tick that a replay shows so many seconds after its start, while it runs.
    fn replayed_tick(&self, age: f64) -> Option<f64> {
        if !(0.0..SECONDS_BEFORE_RISE + SECONDS_AFTER_RISE).contains(&age) {
            return None;
        }
        let rise_tick = tick_of_winning_rise(self.history())?;
        let since_rise = age - SECONDS_BEFORE_RISE;
        let ticks_per_second = if since_rise < 0.0 {
            TICKS_BEFORE_RISE / SECONDS_BEFORE_RISE
        } else {
            self.playback.rate() * SPEED_AFTER_RISE
        };
        Some(rise_tick + since_rise * ticks_per_second)
    }
}

/// Returns when the winning team last gained a level. Without that, there is nothing to show again.
fn tick_of_winning_rise(history: &History) -> Option<f64> {
    let index = history.index();
    let winner = index.winner();
    let events = history
        .rare_entries
        .between(0, index.end()?.line, MOST_EVENTS_SEARCHED);
    let mut latest_first = events.rev();
    let rise =
        latest_first.find(|entry| entry.kind() == EntryKind::Leveled && entry.team() == winner)?;
    Some(rise.tick)
}
