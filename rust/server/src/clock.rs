//! Turns real time into game time.

use std::time::Duration;

use simulation::Time;

/// A game's clock. It runs at the time unit, and can also jump ahead and stand still.
#[derive(Debug)]
pub(crate) struct Clock {
    time_unit: u32,
    /// The latest real time that the server has been told.
    real: Duration,
    /// The game time that the clock shows.
    time: Time,
    /// The game time at which the time unit last changed.
    changed_at: Time,
    /// How long the game up to that change takes to replay.
    replay_time_at_change: Duration,
}

impl Clock {
    /// Makes a clock at the start of both real time and game time.
    pub fn new(time_unit: u32) -> Self {
        Self {
            time_unit,
            real: Duration::ZERO,
            time: Time::ZERO,

            changed_at: Time::ZERO,
            replay_time_at_change: Duration::ZERO,
        }
    }

    /// Returns how many ticks pass in a second.
    pub fn time_unit(&self) -> u32 {
        self.time_unit
    }

    /// Returns the latest real time that the server has been told.
    pub fn real(&self) -> Duration {
        self.real
    }

    /// Returns the game time that the clock shows.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Changes the time unit, from a moment of the game on.
    pub fn set_time_unit(&mut self, time_unit: u32, moment: Time) {
        self.replay_time_at_change = self.replay_time(moment);
        self.changed_at = moment;
        self.time_unit = time_unit;
    }

    /// Returns when a moment would have come in a game with no pause and no jump.
    pub fn replay_time(&self, moment: Time) -> Duration {
        self.replay_time_at_change + (moment - self.changed_at).to_real(self.time_unit)
    }

    /// Lets real time pass up to `now`. The clock first stands still for what is `owed` to bots.
    pub fn run_until(&mut self, now: Duration, owed: Time) {
        let passed = Time::from_real(now.saturating_sub(self.real), self.time_unit);

        self.time = self.time + (passed - owed);
        self.real = self.real.max(now);
    }

    /// Lets real time pass up to `now`, while the clock stays at a moment.
    pub fn stand_at(&mut self, moment: Time, now: Duration) {
        self.time = moment;
        self.real = self.real.max(now);
    }

    /// Puts the clock forward to a moment, in no real time.
    pub fn jump_to(&mut self, moment: Time) {
        self.time = self.time.max(moment);
    }

    /// Returns the real time at which the clock will show a moment, if it does not jump.
    pub fn real_time_of(&self, moment: Time, owed: Time) -> Duration {
        self.real + (moment - self.time + owed).to_real(self.time_unit)
    }
}
