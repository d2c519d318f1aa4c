//! Figures over time, for charts. A game of any length keeps a bounded number of samples.

use protocol::{Level, Resource};
use world::WorldState;

const MOST_SAMPLES: usize = 1024;
const FIRST_INTERVAL_TICKS: f64 = 10.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub tick: f64,
    pub ground: [u64; 7],
    /// Indexed by `TeamId`. Teams that came later are missing.
    pub teams: Box<[TeamSample]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TeamSample {
    pub players: u32,
    /// 0 with no players.
    pub top_level: u8,
    pub food: u64,
}

impl Sample {
    pub fn of(world: &WorldState) -> Self {
        let mut teams = vec![TeamSample::default(); world.teams().len()];
        for player in world.players() {
            let Some(team) = player.team.map(|team| &mut teams[usize::from(team.0)]) else {
                continue;
            };
            team.players += 1;
            team.top_level = team.top_level.max(player.level.map_or(0, Level::get));
            team.food += player
                .inventory
                .map_or(0, |inventory| u64::from(inventory[Resource::Food]));
        }
        Self {
            tick: world.now().tick,
            ground: world.tiles().map_or([0; 7], |tiles| tiles.totals()),
            teams: teams.into(),
        }
    }
}

#[derive(Debug)]
pub(super) struct Sampler {
    pub next_tick: f64,
    interval: f64,
    unpublished: Vec<Sample>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            next_tick: f64::MIN_POSITIVE,
            interval: FIRST_INTERVAL_TICKS,
            unpublished: Vec::new(),
        }
    }
}

impl Sampler {
    pub fn sample(&mut self, world: &WorldState) {
        self.unpublished.push(Sample::of(world));
        self.next_tick = world.now().tick + self.interval;
    }

    pub fn publish(&mut self, series: &mut Vec<Sample>) {
        series.append(&mut self.unpublished);
        while series.len() > MOST_SAMPLES {
            self.interval *= 2.0;
            let (last, mut next) = (series[series.len() - 1].tick, 0.0);
            series.retain(|sample| {
                let kept = sample.tick >= next || sample.tick == last;
                next = if kept {
                    sample.tick + self.interval
                } else {
                    next
                };
                kept
            });
            series.dedup_by(|later, earlier| {
                later.tick == earlier.tick && {
                    std::mem::swap(later, earlier);
                    true
                }
            });
        }
    }
}
