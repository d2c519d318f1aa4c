//! A game's results by team, counted as it is read.

use std::collections::{BTreeMap, VecDeque};

use history::{GameConsumer, TimeScale};
use protocol::{Message, Quirks};
use serde::Serialize;
use transcript::Tracker;
use world::{
    Ending, Event, Observer, Outcome, Player, Resource, Ritual, RitualId, TeamId, When, WorldState,
};

/// How many rituals' results can still be corrected. This is more than `world` keeps open to revision.
const REVISABLE_RITUALS: usize = 8192;

/// What one team did in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct TeamStats {
    /// The team's name.
    pub name: String,
    /// How many players it has had.
    pub joined: u64,
    /// How many of them died.
    pub deaths: u64,
    /// How many of them lived at the end.
    pub alive: u64,
    /// How many broadcasts they made.
    pub broadcasts: u64,
    /// The highest level that any of them had. It is 0 for a team that never had a player.
    pub max_level: u8,
    /// How many of them reached that level.
    pub players_at_max_level: u64,
    /// How many rituals with any of its players in them succeeded.
    pub rituals_won: u64,
    /// How many such rituals failed, or never got a result.
    pub rituals_failed: u64,
    /// How many `Incantation`s the server refused its bots, if the bots' side was recorded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rituals_refused: Option<u64>,
    /// How many times its players forked.
    pub forks: u64,
    /// How many times they ejected others.
    pub ejects: u64,
    /// How much food they picked up.
    pub food_taken: u64,
    /// How many stones they picked up.
    pub stones_taken: u64,
    /// When its first player rose to each level, from the start of the file's game.
    pub seconds_to_level: BTreeMap<u8, f64>,
    /// The same moments, in ticks.
    pub ticks_to_level: BTreeMap<u8, u64>,
}

/// The results of one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameStats {
    /// The name of the team that won.
    pub winner: Option<String>,
    /// How the game ended, where that is known.
    pub ending: Option<Ending>,
    /// The map's width, if the server told it.
    pub width: Option<u16>,
    /// The map's height, if the server told it.
    pub height: Option<u16>,
    /// How long the game lasted, up to the win if there was one.
    pub seconds: f64,
    /// The same length, in ticks.
    pub ticks: u64,
    /// When the first player joined. All of these times count from the server's first line, but
    /// the game's clock starts here.
    pub seconds_to_first_player: f64,
    /// The file has no clock, so times are the least that its actions can have taken.
    pub times_estimated: bool,
    /// The teams, in the order in which the server named them.
    pub teams: Vec<TeamStats>,
}

impl GameStats {
    /// Returns whether this team won the game.
    pub fn is_winner(&self, team: &TeamStats) -> bool {
        self.winner.as_ref() == Some(&team.name)
    }

    /// Returns what the game's clock showed at one of these results' times.
    pub fn on_game_clock(&self, seconds: f64) -> f64 {
        to_millisecond(seconds - self.seconds_to_first_player).max(0.0)
    }

    /// Returns how long the game lasted by its own clock.
    pub fn length(&self) -> f64 {
        self.on_game_clock(self.seconds)
    }

    /// Returns the time of a tick as results give it.
    ///
    /// It is rounded to the millisecond, which is what a recording stores. Any coarser rounding
    /// could carry a time into the next tenth of a second, where the window's clock does not have it.
    pub fn seconds_at(time_scale: &TimeScale, tick: f64) -> f64 {
        to_millisecond(time_scale.seconds_at(tick))
    }
}

fn to_millisecond(seconds: f64) -> f64 {
    (seconds * 1000.0).round() / 1000.0
}

/// The consumer that counts a game's results.
#[derive(Debug, Default)]
pub struct StatsCounter {
    world: WorldState,
    counts: Counts,
    bots: Tracker,
    /// Whether any line has come with a time. Not all do in a log with timestamps.
    has_clock: bool,
    ending: Option<Ending>,
}

#[derive(Debug, Default)]
struct Counts {
    /// The teams, by their ids.
    teams: Vec<TeamStats>,
    time_scale: TimeScale,
    first_joined_at: Option<f64>,
    won_at: Option<f64>,
    /// The latest rituals, in order of id.
    rituals: VecDeque<CountedRitual>,
}

/// What is needed to count a ritual's result, or to take it back.
#[derive(Debug)]
struct CountedRitual {
    id: RitualId,
    teams: Vec<TeamId>,
    outcome: Option<Outcome>,
}

impl StatsCounter {
    /// Returns the results of the lines so far.
    pub fn finish(mut self) -> GameStats {
        let world = &self.world;
        for player in world.players() {
            self.counts.count(player, |team| &mut team.alive);
        }
        let mut teams = Vec::new();
        for (id, team) in world.contenders() {
            teams.push(TeamStats {
                name: team.name.to_string(),
                rituals_refused: self.bots.refused_rituals_of(&team.name),
                ..self.counts.team(id).clone()
            });
        }
        if world.winner().is_some() {
            self.ending = Some(Ending::Won);
        }
        let first_tick = self.counts.first_joined_at.unwrap_or(0.0);
        let last_tick = self.counts.won_at.unwrap_or(world.now().tick);
        GameStats {
            winner: world.winner().map(|team| world.team(team).name.to_string()),
            ending: self.ending,
            width: world.size().map(|size| size.width()),
            height: world.size().map(|size| size.height()),
            seconds: GameStats::seconds_at(&self.counts.time_scale, last_tick),
            ticks: last_tick as u64,
            seconds_to_first_player: GameStats::seconds_at(&self.counts.time_scale, first_tick),
            times_estimated: !self.has_clock,
            teams,
        }
    }
}

impl GameConsumer for StatsCounter {
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        self.has_clock |= when != When::Estimated;
        let mut own_observers = (&mut self.counts, &mut self.bots);
        self.world
            .apply(line, when, &mut (&mut own_observers, observer));
    }

    fn overheard(&mut self, line: &[u8], tick: f64) {
        self.bots.hear(line, tick, &self.world, &mut ());
    }

    fn ended(&mut self, ending: Ending) {
        self.ending = Some(ending);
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

    /// Notes a player's level. If its team has never been so high, returns the team.
    fn raise_max_level(&mut self, player: &Player) -> Option<&mut TeamStats> {
        let level = player.level?.get();
        let team = self.team(player.team?);
        if level == team.max_level {
            team.players_at_max_level += 1;
        }
        if level <= team.max_level {
            return None;
        }
        team.max_level = level;
        team.players_at_max_level = 1;
        Some(team)
    }

    fn time_if_first(&mut self, player: &Player, tick: f64) {
        let seconds = GameStats::seconds_at(&self.time_scale, tick);
        if let Some(team) = self.raise_max_level(player) {
            team.seconds_to_level.insert(team.max_level, seconds);
            team.ticks_to_level.insert(team.max_level, tick as u64);
        }
    }

    fn start_ritual(&mut self, world: &WorldState, ritual: &Ritual) {
        let players = ritual.players.iter();
        let mut teams: Vec<_> = players.filter_map(|id| world.player(*id)?.team).collect();
        teams.sort();
        teams.dedup();
        if self.rituals.len() == REVISABLE_RITUALS {
            self.rituals.pop_front();
        }
        self.rituals.push_back(CountedRitual {
            id: ritual.id,
            teams,
            outcome: None,
        });
    }

    /// Counts a ritual's result, in place of any that was counted for it before.
    fn settle(&mut self, id: RitualId, outcome: Outcome) {
        let Ok(place) = self.rituals.binary_search_by_key(&id, |ritual| ritual.id) else {
            return;
        };
        let earlier_outcome = self.rituals[place].outcome.replace(outcome);
        for team in self.rituals[place].teams.clone() {
            let team = self.team(team);
            *team.rituals_with(outcome) += 1;
            if let Some(earlier_outcome) = earlier_outcome {
                *team.rituals_with(earlier_outcome) -= 1;
            }
        }
    }
}

impl TeamStats {
    fn rituals_with(&mut self, outcome: Outcome) -> &mut u64 {
        if outcome == Outcome::Succeeded {
            &mut self.rituals_won
        } else {
            &mut self.rituals_failed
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
                self.first_joined_at.get_or_insert(world.now().tick);
                self.count(player, |team| &mut team.joined);
                // A late observer finds players already at their levels, which is no first time.
                self.raise_max_level(player);
            }
            Event::Leveled { player, .. } => self.time_if_first(player, world.now().tick),
            Event::RitualStarted(ritual) => self.start_ritual(world, ritual),
            Event::RitualEnded { ritual, outcome } => self.settle(ritual.id, outcome),
            Event::RitualRevised { ritual, outcome } => self.settle(ritual, outcome),
            Event::GameOver => self.won_at = Some(world.now().tick),
            _ => {}
        }
    }
}
