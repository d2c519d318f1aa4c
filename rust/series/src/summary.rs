//! What a number of games say about their teams.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use analysis::TeamStats;
use serde::Serialize;
use words::tr;

use crate::rating::{Meeting, ratings};
use crate::samples::{EVEN, SampleId, Samples};
use crate::{Interval, PlayedGame, shown};

/// A game with more teams than this is left out, since every two of them would be compared.
const MOST_TEAMS_IN_A_GAME: usize = 32;

/// The standings after some games.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// How many games count. A game in which only one team played does not.
    pub games: usize,
    /// How many of them nobody won, so that they were ranked by levels.
    pub ranked_by_levels: usize,
    /// The teams, from the highest rating down.
    pub teams: Vec<TeamSummary>,
    /// Every two teams that met, in the order of `teams`.
    pub matchups: Vec<Matchup>,
    /// The team that is shown to beat every other, if there is one.
    pub best: Option<String>,
    /// The conclusion in plain words, such as `new beats old`.
    pub verdict: String,
    /// Whether the verdict is so sure that a series may stop here.
    pub is_settled: bool,
}

/// One team's line of the standings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TeamSummary {
    /// The team's name.
    pub name: String,
    /// How many games it played.
    pub games: usize,
    /// In how many it did better than every other team, by winning or by levels.
    pub wins: usize,
    /// In how many it shared the first place.
    pub draws: usize,
    /// In how many another team did better.
    pub losses: usize,
    /// The share of the points that it took from all its opponents. A draw is half a win.
    pub score: f64,
    /// Where its true score lies.
    pub interval: Interval,
    /// Its Elo rating. The mean of all teams is 0.
    pub rating: f64,
    /// How soon it reached each level.
    pub levels: BTreeMap<u8, LevelTime>,
}

/// How soon a team's first player reached one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LevelTime {
    /// In how many games it did.
    pub games: usize,
    /// The median over those games.
    pub median_ticks: u64,
}

/// The games between two teams, from the side of the one with the higher rating.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matchup {
    /// The team with the higher rating.
    pub team: String,
    /// The other team.
    pub opponent: String,
    /// How many games both played in.
    pub games: usize,
    /// The share of the points that `team` took.
    pub score: f64,
    /// Where its true score lies. The intervals of all matchups hold together.
    pub interval: Interval,
    /// The team that is shown to be better, if either is.
    pub better: Option<String>,
}

/// What is counted for one team.
#[derive(Default)]
struct Tally<'a> {
    wins: usize,
    draws: usize,
    losses: usize,
    against_all: Samples,
    against: BTreeMap<&'a str, Samples>,
    ticks_to_level: BTreeMap<u8, Vec<u64>>,
}

type Tallies<'a> = BTreeMap<&'a str, Tally<'a>>;

impl Summary {
    /// Sums up some games. Their order does not matter.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a PlayedGame>) -> Self {
        let mut summary = Self::default();
        let mut tallies = Tallies::new();
        for (place, game) in games.into_iter().enumerate() {
            if !(2..=MOST_TEAMS_IN_A_GAME).contains(&game.teams().count()) {
                continue;
            }
            summary.games += 1;
            summary.ranked_by_levels += usize::from(game.stats.winner.is_none());
            let sample = game.seed.map_or(SampleId::Game(place), SampleId::Seed);
            for team in game.teams() {
                let tally = tallies.entry(&team.name).or_default();
                tally.add(game, team, sample);
            }
        }
        summary.teams = rated_teams(&tallies);
        summary.compare_teams(&tallies);
        summary
    }

    fn compare_teams(&mut self, tallies: &Tallies<'_>) {
        let opponents: usize = tallies.values().map(|tally| tally.against.len()).sum();
        let comparisons = opponents / 2;
        for (place, team) in self.teams.iter().enumerate() {
            let against = &tallies[team.name.as_str()].against;
            for opponent in &self.teams[place + 1..] {
                if let Some(samples) = against.get(opponent.name.as_str()) {
                    let matchup = Matchup::new(&team.name, &opponent.name, samples, comparisons);
                    self.matchups.push(matchup);
                }
            }
        }

        for (name, tally) in tallies {
            let has_met_all = tally.against.len() == tallies.len() - 1;
            let is_ahead = |samples: &Samples| samples.interval(comparisons).low > EVEN;
            if has_met_all && tally.against.values().all(is_ahead) {
                self.best = Some((*name).to_owned());
                let is_sure = |samples: &Samples| samples.is_surely_ahead(comparisons);
                self.is_settled = tally.against.values().all(is_sure);
            }
        }
        self.verdict = self.word_verdict();
    }

    /// Returns the verdict in this thread's language. The field `verdict` is the one for JSON.
    pub fn word_verdict(&self) -> String {
        match (&self.best, &self.matchups[..]) {
            (_, []) => tr!("verdict-none"),
            (_, [only]) => only.verdict(),
            (Some(best), _) => tr!("verdict-best", team = shown(best)),
            (None, _) => tr!("verdict-first-place-close", games = self.games),
        }
    }
}

impl Matchup {
    fn new(team: &str, opponent: &str, samples: &Samples, comparisons: usize) -> Self {
        let interval = samples.interval(comparisons);
        let mut better = None;
        if interval.low > EVEN {
            better = Some(team.to_owned());
        } else if interval.high < EVEN {
            better = Some(opponent.to_owned());
        }
        Self {
            team: team.to_owned(),
            opponent: opponent.to_owned(),
            games: samples.games() as usize,
            score: samples.score(),
            interval,
            better,
        }
    }

    /// Returns words such as `new beats old`, or `too close to call after 200 games`.
    pub fn verdict(&self) -> String {
        let Some(better) = &self.better else {
            return tr!("verdict-close", games = self.games);
        };
        let worse = if *better == self.team {
            &self.opponent
        } else {
            &self.team
        };
        tr!(
            "verdict-beats",
            better = shown(better),
            worse = shown(worse)
        )
    }
}

impl<'a> Tally<'a> {
    fn add(&mut self, game: &'a PlayedGame, team: &TeamStats, sample: SampleId) {
        let mut worst_result = Ordering::Greater;
        for opponent in game.teams() {
            if opponent.name == team.name {
                continue;
            }
            let result = game.compare(team, opponent);
            worst_result = worst_result.min(result);
            let points = match result {
                Ordering::Greater => 1.0,
                Ordering::Equal => EVEN,
                Ordering::Less => 0.0,
            };
            self.against_all.add(sample, points);
            let against = self.against.entry(&opponent.name).or_default();
            against.add(sample, points);
        }
        match worst_result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
        for (level, ticks) in &team.ticks_to_level {
            self.ticks_to_level.entry(*level).or_default().push(*ticks);
        }
    }

    fn level_times(&self) -> BTreeMap<u8, LevelTime> {
        let mut levels = BTreeMap::new();
        for (level, ticks) in &self.ticks_to_level {
            let mut ticks = ticks.clone();
            ticks.sort_unstable();
            let games = ticks.len();
            let time = LevelTime {
                games,
                median_ticks: ticks[(games - 1) / 2].midpoint(ticks[games / 2]),
            };
            levels.insert(*level, time);
        }
        levels
    }
}

/// Returns the teams' lines, from the highest rating down.
fn rated_teams(tallies: &Tallies<'_>) -> Vec<TeamSummary> {
    let ratings = ratings(tallies.len(), &meetings(tallies));
    let mut teams = Vec::new();
    for ((name, tally), rating) in tallies.iter().zip(ratings) {
        teams.push(TeamSummary {
            name: (*name).to_owned(),
            games: tally.wins + tally.draws + tally.losses,
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            score: tally.against_all.score(),
            interval: tally.against_all.interval(1),
            rating,
            levels: tally.level_times(),
        });
    }
    teams.sort_by(|one, other| other.rating.total_cmp(&one.rating));
    teams
}

fn meetings(tallies: &Tallies<'_>) -> Vec<Meeting> {
    let names: Vec<&str> = tallies.keys().copied().collect();
    let mut meetings = Vec::new();
    for (place, tally) in tallies.values().enumerate() {
        for (opponent, samples) in &tally.against {
            // Each meeting is in the tallies of both its teams, and is taken from the first.
            if let Ok(opponent_place) = names.binary_search(opponent)
                && place < opponent_place
            {
                meetings.push(Meeting {
                    teams: [place, opponent_place],
                    points: [samples.points(), samples.games() - samples.points()],
                });
            }
        }
    }
    meetings
}
