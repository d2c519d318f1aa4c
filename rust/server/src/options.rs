//! How a server runs its game.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::Dialect;

/// The time units at which a server may run, as on the reference server.
pub const TIME_UNITS: RangeInclusive<u32> = 1..=10_000;

/// How a server runs its game. The default is real time at 100 ticks a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// How many ticks pass in a second. It must be one of [`TIME_UNITS`].
    pub time_unit: u32,
    /// Whether the clock jumps to the next event whenever every bot is waiting for a reply.
    pub is_fast: bool,
    /// How long a fast clock keeps from jumping for a bot that may be about to take a free slot.
    pub hatching_patience: Duration,
    /// The tick at which time stops, if nobody has won by then.
    pub last_tick: Option<u32>,
    /// How it speaks to observers.
    pub dialect: Dialect,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            time_unit: 100,
            is_fast: false,
            hatching_patience: Duration::ZERO,
            last_tick: None,
            dialect: Dialect::TELLS_ALL,
        }
    }
}
