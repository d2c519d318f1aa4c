//! Converts between ticks and seconds, across changes of the time unit.

use imbl::Vector;
use world::rules::DEFAULT_TIME_UNIT;

use crate::index::count_leading;

/// The time unit (how many ticks make a second) at each moment of a game.
#[derive(Clone, Debug)]
pub struct TimeScale {
    /// In order of time. There is always at least one, and the first starts at tick 0.
    periods: Vector<Period>,
    /// How many seconds after tick 0 the game's clock starts.
    clock_start_seconds: f64,
}

/// A part of the game that runs at one time unit. It lasts until the next one starts.
#[derive(Clone, Copy, Debug)]
struct Period {
    start_tick: f64,
    start_seconds: f64,
    ticks_per_second: f64,
}

impl Default for TimeScale {
    fn default() -> Self {
        let first = Period {
            start_tick: 0.0,
            start_seconds: 0.0,
            ticks_per_second: DEFAULT_TIME_UNIT.into(),
        };
        Self {
            periods: Vector::unit(first),
            clock_start_seconds: 0.0,
        }
    }
}

impl TimeScale {
    /// Returns how many ticks make a second at a tick.
    pub fn rate_at(&self, tick: f64) -> f64 {
        self.period_at(tick).ticks_per_second
    }

    /// Returns how many seconds the game had run at a tick. Before its clock starts, that is 0.
    pub fn seconds_at(&self, tick: f64) -> f64 {
        (self.seconds_since_tick_zero(tick) - self.clock_start_seconds).max(0.0)
    }

    /// Makes the game's clock start at a tick. The ticks themselves stay as they are.
    pub(crate) fn start_clock_at(&mut self, tick: f64) {
        self.clock_start_seconds = self.seconds_since_tick_zero(tick);
    }

    /// Returns the tick at which the game had run for so many seconds.
    pub fn tick_at(&self, seconds: f64) -> f64 {
        let seconds = seconds + self.clock_start_seconds;
        let period = self.last_period_where(|period| period.start_seconds <= seconds);
        period.start_tick + (seconds - period.start_seconds) * period.ticks_per_second
    }

    /// Notes the time unit from a tick on. Ticks must not go down from one call to the next.
    pub fn set(&mut self, tick: f64, ticks_per_second: f64) {
        let current = self.period_at(tick);
        if current.ticks_per_second == ticks_per_second {
            return;
        }
        let start_seconds = self.seconds_since_tick_zero(tick);
        if current.start_tick == tick {
            // A period that never lasted is replaced.
            self.periods.pop_back();
        }
        self.periods.push_back(Period {
            start_tick: tick,
            start_seconds,
            ticks_per_second,
        });
    }

    /// Returns how many different periods the game has had.
    pub(crate) fn period_count(&self) -> usize {
        self.periods.len()
    }

    fn seconds_since_tick_zero(&self, tick: f64) -> f64 {
        let period = self.period_at(tick);
        period.start_seconds + (tick - period.start_tick) / period.ticks_per_second
    }

    fn period_at(&self, tick: f64) -> Period {
        self.last_period_where(|period| period.start_tick <= tick)
    }

    /// A time before the game's start is taken to lie in the first period.
    fn last_period_where(&self, has_started: impl Fn(&Period) -> bool) -> Period {
        let started = count_leading(&self.periods, has_started);
        self.periods[started.saturating_sub(1)]
    }
}
