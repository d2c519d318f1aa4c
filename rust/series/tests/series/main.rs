//! Schedules, rankings and statistics, on made-up results.

mod ranking;
mod schedule;
mod statistics;

use analysis::{GameStats, TeamStats};
use series::PlayedGame;

/// Returns a team that had players and stayed at the first level.
fn team(name: &str) -> TeamStats {
    TeamStats {
        name: name.to_owned(),
        joined: 1,
        max_level: 1,
        players_at_max_level: 1,
        ..TeamStats::default()
    }
}

fn game(seed: Option<u64>, teams: Vec<TeamStats>, winner: Option<&str>) -> PlayedGame {
    let stats = GameStats {
        winner: winner.map(str::to_owned),
        ending: None,
        width: Some(10),
        height: Some(10),
        seconds: 1.0,
        ticks: 100,
        seconds_to_first_player: 0.0,
        times_estimated: false,
        teams,
    };
    PlayedGame { seed, stats }
}
