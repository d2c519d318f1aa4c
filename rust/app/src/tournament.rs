//! The games that one server has played while it was watched, and how each team has done in them.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::IndexMap;
use world::TeamId;

use crate::ShownGame;

/// The tally of a server's finished games.
#[derive(Debug, Default)]
pub(crate) struct Tournament {
    /// How many games have ended, with a winner or cut short.
    pub games: u32,
    /// How many of them had a winner.
    pub won_games: u32,
    /// Every team that played in those games, by name, in the order of their first game.
    teams: IndexMap<Arc<str>, TeamRecord>,
}

/// How one team has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TeamRecord {
    pub played: u32,
    pub wins: u32,
    /// How many of its games another team won. Nobody loses one that is cut short.
    losses: u32,
}

impl Tournament {
    /// Counts a game that has ended.
    pub fn add(&mut self, game: &ShownGame) {
        let index = game.history().index();
        self.games += 1;
        if index.winner().is_some() {
            self.won_games += 1;
        }
        for (place, name) in index.teams.iter().enumerate() {
            let team = TeamId(place as u8);
            let has_won = index.winner() == Some(team);
            // A server may list teams whose bots never come.
            let has_played = has_won || index.lives.iter().any(|life| life.team == Some(team));
            if has_played {
                let record = self.teams.entry(Arc::clone(name)).or_default();
                record.played += 1;
                record.wins += u32::from(has_won);
                record.losses += u32::from(!has_won && index.winner().is_some());
            }
        }
    }

    /// Returns a team's record, which is empty before its first game has ended.
    pub fn record_of(&self, team_name: &str) -> TeamRecord {
        self.teams.get(team_name).copied().unwrap_or_default()
    }

    /// Returns the names of all its teams and of some that are yet to play: the most wins first,
    /// and then the fewest losses.
    pub fn ranking(&self, newcomers: &[Arc<str>]) -> Vec<Arc<str>> {
        let mut names: Vec<Arc<str>> = self.teams.keys().cloned().collect();
        for name in newcomers {
            if !self.teams.contains_key(name) {
                names.push(Arc::clone(name));
            }
        }
        names.sort_by_key(|name| self.record_of(name).rank());
        names
    }
}

impl TeamRecord {
    /// Returns a key by which the better of two records sorts first.
    pub fn rank(self) -> impl Ord + use<> {
        let has_not_played = self.played == 0;
        (Reverse(self.wins), has_not_played, self.losses)
    }
}
