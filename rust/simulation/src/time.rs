//! Game time, which is finer than ticks.

use std::ops::{Add, Sub};
use std::time::Duration;

/// How many parts a tick has.
const PARTS_PER_TICK: u64 = 1_000_000;

/// At a time unit of 1, one part of a tick lasts this many nanoseconds.
const NANOS_PER_PART: u128 = 1000;

/// A moment of a game, counted from its start, or a length of game time.
///
/// As on the reference server, a command starts when it arrives, which may be within a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(u64);

impl Time {
    /// The start of the game.
    pub const ZERO: Self = Self(0);

    /// Returns a whole number of ticks.
    pub const fn ticks(ticks: u32) -> Self {
        Self(ticks as u64 * PARTS_PER_TICK)
    }

    /// Returns the game time that passes in some real time, at so many ticks a second.
    pub fn from_real(real: Duration, time_unit: u32) -> Self {
        let parts = real.as_nanos() * u128::from(time_unit) / NANOS_PER_PART;
        Self(u64::try_from(parts).unwrap_or(u64::MAX))
    }

    /// Returns the real time in which this much game time passes, rounded up.
    pub fn to_real(self, time_unit: u32) -> Duration {
        let nanos = (u128::from(self.0) * NANOS_PER_PART).div_ceil(time_unit.into());
        Duration::from_nanos(u64::try_from(nanos).unwrap_or(u64::MAX))
    }

    /// Returns how many whole ticks this holds.
    pub fn whole_ticks(self) -> u32 {
        u32::try_from(self.0 / PARTS_PER_TICK).unwrap_or(u32::MAX)
    }

    /// Returns the start of the tick in which this moment lies.
    pub const fn start_of_tick(self) -> Self {
        Self(self.0 - self.0 % PARTS_PER_TICK)
    }

    /// Returns the first later moment that is a multiple of so many ticks.
    pub const fn next_multiple_of(self, ticks: u32) -> Self {
        let period = Self::ticks(ticks).0;
        Self((self.0 / period + 1) * period)
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

/// The difference is zero if the second time is the larger.
impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}
