//! A game's results by team, counted as it is read.

use std::collections::{BTreeMap, VecDeque};

use history::{GameConsumer, TimeScale};
use protocol::{Message, Quirks};
use serde::Serialize;
use world::{
    Event, Level, Observer, Outcome, Player, Resource, RitualId, TeamId, When, WorldState,
};

/// More than `world` keeps open to revision.
const REVISABLE_RITUALS: usize = 8192;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TeamStats {
    pub name: String,
    pub joined: u64,
    pub deaths: u64,
    pub alive: u64,
    pub broadcasts: u64,
    /// 0 for a team that never had a player.
    pub max_level: u8,
    pub rituals_won: u64,
    pub rituals_failed: u64,
    pub forks: u64,
    pub ejects: u64,
    pub food_taken: u64,
    pub stones_taken: u64,
    /// When its first player rose to each level, from the start of the file's game.
    pub seconds_to_level: BTreeMap<u8, f64>,
    pub ticks_to_level: BTreeMap<u8, u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameStats {
    pub winner: Option<String>,
    pub width: Option<u16>,
    pub height: Option<u16>,
    pub seconds: f64,
    pub ticks: u64,
    /// The file has no clock, so times are the least that its actions can have taken.
    pub times_estimated: bool,
    pub teams: Vec<TeamStats>,
}

impl GameStats {
    pub fn is_winner(&self, team: &TeamStats) -> bool {
        self.winner.as_ref() == Some(&team.name)
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    world: WorldState,
    counts: Counts,
    estimated: bool,
}

#[derive(Debug, Default)]
struct Counts {
    teams: Vec<TeamStats>,
    time_scale: TimeScale,
    ended_at: Option<f64>,
    /// The latest rituals, with their teams and how they were counted.
    rituals: VecDeque<(RitualId, Vec<TeamId>, Option<Outcome>)>,
}

impl Tally {
    pub fn finish(mut self) -> GameStats {
        let (world, counts) = (&self.world, &mut self.counts);
        world
            .players()
            .filter_map(|player| player.team)
            .for_each(|team| counts.team(team).alive += 1);
        let tick = counts.ended_at.unwrap_or(world.now().tick);
        let named = |(id, team): (TeamId, &world::Team)| TeamStats {
            name: team.name.to_string(),
            ..counts.team(id).clone()
        };
        GameStats {
            teams: world.contenders().map(named).collect(),
            winner: world.winner().map(|team| world.team(team).name.to_string()),
            width: world.size().map(|size| size.width()),
            height: world.size().map(|size| size.height()),
            seconds: counts.seconds(tick),
            ticks: tick as u64,
            times_estimated: self.estimated,
        }
    }
}

impl GameConsumer for Tally {
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        self.estimated = when == When::Estimated;
        self.world
            .apply(line, when, &mut (&mut self.counts, observer));
    }
}

impl Counts {
    #[inline]
    fn team(&mut self, team: TeamId) -> &mut TeamStats {
        let index = usize::from(team.0);
        if index >= self.teams.len() {
            self.teams.resize(index + 1, TeamStats::default());
        }
        &mut self.teams[index]
    }

    #[inline]
    fn count(&mut self, player: &Player, counter: impl FnOnce(&mut TeamStats) -> &mut u64) {
        if let Some(team) = player.team {
            *counter(self.team(team)) += 1;
        }
    }

    fn seconds(&self, tick: f64) -> f64 {
        (self.time_scale.seconds_at(tick) * 100.0).round() / 100.0
    }

    fn reach(&mut self, player: &Player, rose_at: Option<f64>) {
        let Some((team, level)) = player.team.zip(player.level.map(Level::get)) else {
            return;
        };
        let times = rose_at.map(|tick| (self.seconds(tick), tick as u64));
        let team = self.team(team);
        if let Some((seconds, tick)) = times.filter(|_| level > team.max_level) {
            team.seconds_to_level.insert(level, seconds);
            team.ticks_to_level.insert(level, tick);
        }
        team.max_level = team.max_level.max(level);
    }

    fn settle(&mut self, ritual: RitualId, outcome: Outcome) {
        let Ok(index) = self.rituals.binary_search_by_key(&ritual, |(id, ..)| *id) else {
            return;
        };
        let before = self.rituals[index].2.replace(outcome);
        for team in self.rituals[index].1.clone() {
            let TeamStats {
                rituals_won,
                rituals_failed,
                ..
            } = self.team(team);
            let counters = [rituals_failed, rituals_won];
            *counters[usize::from(outcome == Outcome::Succeeded)] += 1;
            if let Some(before) = before {
                *counters[usize::from(before == Outcome::Succeeded)] -= 1;
            }
        }
    }
}

impl Observer for Counts {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, _quirks: Quirks) {
        if let Message::TimeUnit { ticks_per_second } | Message::TimeUnitSet { ticks_per_second } =
            *message
        {
            self.time_scale
                .set(world.now().tick, ticks_per_second.into());
        }
    }

    #[inline]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        match event {
            Event::Took {
                player,
                resource: Resource::Food,
            } => self.count(player, |team| &mut team.food_taken),
            Event::Took { player, .. } => self.count(player, |team| &mut team.stones_taken),
            Event::Broadcast { player, .. } => self.count(player, |team| &mut team.broadcasts),
            Event::Forked(player) => self.count(player, |team| &mut team.forks),
            Event::Ejected { pusher } => self.count(pusher, |team| &mut team.ejects),
            Event::Died(player) => self.count(player, |team| &mut team.deaths),
            Event::Joined(player) | Event::Announced(player) => {
                self.count(player, |team| &mut team.joined);
                self.reach(player, None);
            }
            Event::Leveled { player, .. } => self.reach(player, Some(world.now().tick)),
            Event::RitualStarted(ritual) => {
                let mut teams: Vec<_> = ritual
                    .players
                    .iter()
                    .filter_map(|id| world.player(*id)?.team)
                    .collect();
                teams.sort();
                teams.dedup();
                if self.rituals.len() == REVISABLE_RITUALS {
                    self.rituals.pop_front();
                }
                self.rituals.push_back((ritual.id, teams, None));
            }
            Event::RitualEnded { ritual, outcome } => self.settle(ritual.id, outcome),
            Event::RitualRevised { ritual, outcome } => self.settle(ritual, outcome),
            Event::GameOver => self.ended_at = Some(world.now().tick),
            _ => {}
        }
    }
}
