//! Between ticks and seconds, across changes of the time unit.

use world::WorldState;
use world::rules::DEFAULT_TIME_UNIT;

/// Turns arrival times into ticks, at the time unit then in force.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ArrivalClock {
    millis: u64,
    tick: f64,
}

impl ArrivalClock {
    /// A game's time starts with its map.
    #[inline]
    pub fn tick_at(&mut self, millis: u64, world: &WorldState) -> f64 {
        if millis > self.millis {
            if world.size().is_some() {
                self.tick += (millis - self.millis) as f64 * world.ticks_per_second() / 1000.0;
            }
            self.millis = millis;
        }
        self.tick
    }
}

/// The time unit over a game.
#[derive(Clone, Debug)]
pub struct Tempo(Vec<Stretch>);

#[derive(Clone, Copy, Debug)]
struct Stretch {
    tick: f64,
    seconds: f64,
    rate: f64,
}

impl Default for Tempo {
    fn default() -> Self {
        Self(vec![Stretch {
            tick: 0.0,
            seconds: 0.0,
            rate: DEFAULT_TIME_UNIT.into(),
        }])
    }
}

impl Tempo {
    /// Ticks a second.
    pub fn rate_at(&self, tick: f64) -> f64 {
        self.stretch(tick).rate
    }

    /// How long the game had run at a tick.
    pub fn seconds_at(&self, tick: f64) -> f64 {
        let stretch = self.stretch(tick);
        stretch.seconds + (tick - stretch.tick) / stretch.rate
    }

    pub fn tick_at(&self, seconds: f64) -> f64 {
        let stretch = self.0[self
            .0
            .partition_point(|stretch| stretch.seconds <= seconds)
            .saturating_sub(1)];
        stretch.tick + (seconds - stretch.seconds) * stretch.rate
    }

    /// Ticks must not go down from one call to the next.
    pub fn set(&mut self, tick: f64, rate: f64) {
        if rate != self.rate_at(tick) {
            let seconds = self.seconds_at(tick);
            self.0.pop_if(|last| last.tick == tick);
            self.0.push(Stretch {
                tick,
                seconds,
                rate,
            });
        }
    }

    fn stretch(&self, tick: f64) -> Stretch {
        self.0[self
            .0
            .partition_point(|stretch| stretch.tick <= tick)
            .saturating_sub(1)]
    }
}
