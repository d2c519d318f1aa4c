//! Who is ahead.

use world::rules::WINNING_PLAYERS;
use world::{Level, TeamId, WorldState};

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub team: TeamId,
    pub players: u32,
    /// Indexed by `Level::index`.
    pub by_level: [u32; Level::COUNT],
    /// The levels of the six players who count for the win, highest first; 0 where there is none.
    pub best: [u8; WINNING_PLAYERS as usize],
}

impl Standing {
    /// The share of the way to six players at level 8.
    pub fn progress(&self) -> f32 {
        let climbed: u32 = self
            .best
            .iter()
            .map(|level| u32::from(level.saturating_sub(1)))
            .sum();
        climbed as f32 / (WINNING_PLAYERS * (Level::COUNT as u32 - 1)) as f32
    }
}

/// The winner first, then by progress. Teams that are level keep their order of appearance.
pub fn standings(world: &WorldState) -> Vec<Standing> {
    let census = world.census();
    let standing = |team: TeamId| {
        let by_level = census[usize::from(team.0)];
        let mut levels = Level::all()
            .rev()
            .flat_map(|level| std::iter::repeat_n(level.get(), by_level[level.index()] as usize));
        Standing {
            team,
            players: by_level.iter().sum(),
            by_level,
            best: std::array::from_fn(|_| levels.next().unwrap_or(0)),
        }
    };
    // An operator's phantom player has a team that nobody listed, and takes it away again.
    let shown = |it: &Standing| {
        it.players > 0 || world.team(it.team).listed || world.winner() == Some(it.team)
    };
    let mut standings: Vec<_> = world
        .contenders()
        .map(|(team, _)| standing(team))
        .filter(shown)
        .collect();
    let rank = |it: &Standing| {
        (
            world.winner() == Some(it.team),
            it.progress().to_bits(),
            it.best,
        )
    };
    standings.sort_by_key(|it| std::cmp::Reverse(rank(it)));
    standings
}
