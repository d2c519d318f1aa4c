//! Which team did better in one game, whether or not any team won it.

use std::cmp::{Ordering, Reverse};

use analysis::{GameStats, TeamStats};

use crate::Fixture;

/// The level at which every player starts.
const FIRST_LEVEL: u8 = 1;

/// The results of one game, as a summary takes them.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    /// Its seed, if a series played it. Games of the same teams on one seed make one sample.
    pub seed: Option<u64>,
    /// What each team did.
    pub stats: GameStats,
}

/// How far a team got. The fields are compared in order, and more is better.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Achievement {
    has_won: bool,
    level: u8,
    players_at_level: u64,
    /// It is `None` where the observer came too late to see it.
    reached_at: Option<Reverse<u64>>,
}

impl PlayedGame {
    /// Makes a game from its results and the name of its file, which may tell its seed.
    pub fn new(file_name: &str, stats: GameStats) -> Self {
        Self {
            seed: Fixture::seed_in(file_name),
            stats,
        }
    }

    /// Returns the team that did better than every other, by winning or else by levels.
    pub fn best_team(&self) -> Option<&TeamStats> {
        let best = self.teams().max_by_key(|team| self.achievement(team))?;
        let equals = self.teams().filter(|team| self.compare(team, best).is_eq());
        if equals.count() > 1 {
            return None;
        }
        Some(best)
    }

    /// Goes through the teams that took part. One that nobody joined has not lost anything.
    pub(crate) fn teams(&self) -> impl Iterator<Item = &TeamStats> {
        let teams = self.stats.teams.iter();
        teams.filter(|team| team.joined > 0 || self.stats.is_winner(team))
    }

    /// Returns [`Ordering::Greater`] if `team` did better than `other`.
    pub(crate) fn compare(&self, team: &TeamStats, other: &TeamStats) -> Ordering {
        self.achievement(team).cmp(&self.achievement(other))
    }

    fn achievement(&self, team: &TeamStats) -> Achievement {
        let has_won = self.stats.is_winner(team);
        // Having more players at the first level is no achievement.
        if team.max_level <= FIRST_LEVEL {
            return Achievement {
                has_won,
                ..Achievement::default()
            };
        }
        let reached_at = team.ticks_to_level.get(&team.max_level);
        Achievement {
            has_won,
            level: team.max_level,
            players_at_level: team.players_at_max_level,
            reached_at: reached_at.copied().map(Reverse),
        }
    }
}
