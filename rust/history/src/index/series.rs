//! Figures over time, for charts. A game of any length keeps a bounded number of samples.

use std::sync::Arc;

use imbl::Vector;
use protocol::{Level, Resource};
use world::WorldState;

/// More than a chart is wide in pixels.
const MOST_SAMPLES: usize = 1024;

/// The time between samples in a young game. It doubles whenever there are too many.
const FIRST_INTERVAL_TICKS: f64 = 10.0;

/// The figures of a game at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// When the figures were taken.
    pub tick: f64,
    /// How much of each resource lies on the map, in protocol order.
    pub ground: [u64; 7],
    /// Each team's figures, indexed by `TeamId`. Teams that came later are missing.
    pub teams: Arc<[TeamSample]>,
}

/// The figures of one team at one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TeamSample {
    /// How many of its players are alive.
    pub players: u32,
    /// The highest level among them, or 0 with no players.
    pub top_level: u8,
    /// How much food they hold between them.
    pub food: u64,
}

impl Sample {
    /// Takes the figures of a state.
    pub fn of(world: &WorldState) -> Self {
        let mut teams = vec![TeamSample::default(); world.teams().len()];
        for player in world.players() {
            let Some(team_id) = player.team else {
                continue;
            };
            let team = &mut teams[usize::from(team_id.0)];
            team.players += 1;
            team.top_level = team.top_level.max(player.level.map_or(0, Level::get));
            if let Some(inventory) = &player.inventory {
                team.food += u64::from(inventory[Resource::Food]);
            }
        }
        let ground = world.tiles().map(|tiles| tiles.totals());
        Self {
            tick: world.now().tick,
            ground: ground.unwrap_or_default(),
            teams: teams.into(),
        }
    }
}

/// Decides when a sample is due, and keeps their number bounded.
#[derive(Debug)]
pub(super) struct Sampler {
    next_tick: f64,
    interval_ticks: f64,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            // Not at tick 0 itself, when the server is still telling its map.
            next_tick: f64::MIN_POSITIVE,
            interval_ticks: FIRST_INTERVAL_TICKS,
        }
    }
}

impl Sampler {
    /// Returns whether the interval since the last sample has passed. The first sample is due at
    /// any tick after 0.
    #[inline]
    pub fn is_due(&self, tick: f64) -> bool {
        tick >= self.next_tick
    }

    /// Adds the figures of this very moment to the series, whether or not they are due.
    pub fn sample(&mut self, world: &WorldState, series: &mut Vector<Sample>) {
        series.push_back(Sample::of(world));
        while series.len() > MOST_SAMPLES {
            self.interval_ticks *= 2.0;
            *series = self.thinned(series);
        }
        self.next_tick = world.now().tick + self.interval_ticks;
    }

    /// Keeps one sample for each interval, and always the latest.
    fn thinned(&self, series: &Vector<Sample>) -> Vector<Sample> {
        let mut kept = Vector::new();
        let mut next_tick = 0.0;
        for (place, sample) in series.iter().enumerate() {
            let is_latest = place + 1 == series.len();
            if sample.tick >= next_tick || is_latest {
                kept.push_back(sample.clone());
                next_tick = sample.tick + self.interval_ticks;
            }
        }
        kept
    }
}
