use analysis::TeamStats;
use series::{LevelTime, Summary};

use crate::{game, team};

fn risen(name: &str, level: u8, players: u64, tick: u64) -> TeamStats {
    TeamStats {
        max_level: level,
        players_at_max_level: players,
        ticks_to_level: [(level, tick)].into(),
        ..team(name)
    }
}

#[test]
fn a_win_comes_first_then_the_level_then_its_players_then_the_time() {
    let outcome = |teams, winner| game(None, teams, winner).outcome();
    let ahead = risen("a", 8, 5, 10);
    assert_eq!(outcome(vec![ahead, team("b")], Some("b")), "b won");
    for behind in [
        risen("a", 3, 9, 1),
        risen("a", 4, 1, 1),
        risen("a", 4, 2, 51),
    ] {
        let teams = vec![behind, risen("b", 4, 2, 50)];
        assert_eq!(outcome(teams, None), "b led on levels");
    }
    let crowd = risen("a", 1, 30, 0);
    assert_eq!(outcome(vec![crowd, team("b")], None), "draw");
}

#[test]
fn a_team_that_nobody_joined_is_no_opponent() {
    let absent = TeamStats {
        joined: 0,
        ..team("b")
    };
    let summary = Summary::of(&[game(None, vec![team("a"), absent], Some("a"))]);
    assert_eq!(summary.games, 0);
    assert_eq!(summary.verdict, "no game has two teams to compare");
}

#[test]
fn a_game_of_three_compares_every_two() {
    let teams = vec![
        risen("c", 2, 1, 9),
        risen("a", 4, 1, 9),
        risen("b", 3, 1, 9),
    ];
    let summary = Summary::of(&vec![game(None, teams, None); 20]);
    let scores: Vec<_> = summary.teams.iter().map(|team| team.score).collect();
    assert_eq!(scores, [1.0, 0.5, 0.0]);
    assert_eq!(summary.teams[1].losses, 20);
    assert_eq!(summary.verdict, "a beats every other team");
    assert_eq!(summary.matchups[2].verdict(), "b beats c");
    assert_eq!(
        summary.title(),
        "Standings after 20 games (20 ranked by levels)"
    );
}

#[test]
fn the_time_to_a_level_is_the_median_of_the_games_that_reached_it() {
    let mut games = vec![game(None, vec![team("a"), team("b")], None)];
    for tick in [900, 100, 300, 200] {
        games.push(game(None, vec![risen("a", 2, 1, tick), team("b")], None));
    }
    let summary = Summary::of(&games);
    let expected = LevelTime {
        games: 4,
        median_ticks: 250,
    };
    assert_eq!(summary.teams[0].levels, [(2, expected)].into());
    assert_eq!(summary.verdict, "too close to call after 5 games");
}
