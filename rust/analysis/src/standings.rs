//! Who is ahead.

use std::cmp::Ordering;

use world::rules::WINNING_PLAYERS;
use world::{Level, TeamId, WorldState};

/// How far one team has come.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// The team.
    pub team: TeamId,
    /// How many of its players are alive.
    pub players: u32,
    /// How many are at each level, indexed by [`Level::index`].
    pub by_level: [u32; Level::COUNT],
    /// The levels of the six players who count for the win, the highest first. A team of fewer
    /// than six has 0 in the remaining places.
    pub best: [u8; WINNING_PLAYERS as usize],
}

impl Standing {
    fn new(team: TeamId, by_level: [u32; Level::COUNT]) -> Self {
        let highest_first = Level::all().rev().flat_map(|level| {
            let players = by_level[level.index()] as usize;
            std::iter::repeat_n(level.get(), players)
        });
        let mut best = [0; WINNING_PLAYERS as usize];
        for (slot, level) in best.iter_mut().zip(highest_first) {
            *slot = level;
        }
        Self {
            team,
            players: by_level.iter().sum(),
            by_level,
            best,
        }
    }

    /// Returns its highest level, unless it has no player.
    pub fn top_level(&self) -> Option<Level> {
        Level::new(self.best[0].into())
    }

    /// Returns the share of the way to six players at level 8, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let levels_to_win = WINNING_PLAYERS * u32::from(Level::LAST.get() - 1);
        self.levels_climbed() as f32 / levels_to_win as f32
    }

    /// Counts the levels that the best six have risen between them.
    pub(crate) fn levels_climbed(&self) -> u32 {
        // Players start at level 1, and an empty place holds 0.
        let climbed = self.best.iter().map(|level| level.saturating_sub(1));
        climbed.map(u32::from).sum()
    }

    /// Returns `Greater` if this team is ahead. The winner is ahead of all. Then progress
    /// decides, then the best player's level, then the second best's, and so on.
    fn compare(&self, other: &Self, winner: Option<TeamId>) -> Ordering {
        let has_won = |standing: &Self| winner == Some(standing.team);
        has_won(self)
            .cmp(&has_won(other))
            .then(self.levels_climbed().cmp(&other.levels_climbed()))
            .then(self.best.cmp(&other.best))
    }
}

/// Ranks the teams: the winner first, and then by progress. Equal teams stay in order of appearance.
pub fn standings(world: &WorldState) -> Vec<Standing> {
    let census = world.census();
    let mut standings = Vec::new();
    for (id, team) in world.contenders() {
        let standing = Standing::new(id, census[usize::from(id.0)]);
        // An operator can add a player from the console, in a team that the server never listed.
        // That team is shown only while the player is there.
        if team.listed || standing.players > 0 || world.winner() == Some(id) {
            standings.push(standing);
        }
    }
    standings.sort_by(|first, second| second.compare(first, world.winner()));
    standings
}
