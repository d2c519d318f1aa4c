//! Game time, worked out from when lines arrive. The protocol itself carries no clock.

use world::WorldState;

/// Turns arrival times into ticks, at the time unit then in force. It stands still while the
/// lines so far show that the game is paused.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ArrivalClock {
    /// The latest arrival time, in milliseconds.
    millis: u64,
    /// The tick at that time.
    tick: f64,
}

impl ArrivalClock {
    /// Returns the tick at a time, without moving the clock.
    #[inline]
    pub fn tick_at(&self, millis: u64, world: &WorldState) -> f64 {
        // A game's time starts with its map, and never goes back.
        if millis <= self.millis || world.size().is_none() {
            return self.tick;
        }
        if world.is_paused() {
            return self.tick;
        }
        let elapsed_millis = (millis - self.millis) as f64;
        self.tick + elapsed_millis * world.ticks_per_second() / 1000.0
    }

    /// Moves the clock to a line's arrival, and returns that line's tick.
    #[inline]
    pub fn advance_to(&mut self, millis: u64, world: &WorldState) -> f64 {
        self.tick = self.tick_at(millis, world);
        self.millis = self.millis.max(millis);
        self.tick
    }
}
