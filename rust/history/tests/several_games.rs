//! Games of one size that follow each other in a log, with no greeting between them.

use history::{GameSplitter, Record};
use world::{PlayerId, Position, WorldState};

const FIRST: &str = "msz 4 4|sgt 100|bct 1 1 5 0 0 0 0 0 0|tna red|enw #0 #-1 2 2|enw #1 #-1 3 3|\
    pnw #0 2 2 1 1 red|ebo #0|ppo #0 2 1 1";
const SECOND: &str =
    "msz 4 4|sgt 50|bct 1 1 7 0 0 0 0 0 0|tna red|enw #0 #-1 0 3|pnw #0 0 3 1 1 red";

/// Returns each game's last state, with the number of lines before that game.
fn games_in(lines: &str) -> Vec<(u64, WorldState)> {
    let mut games = Vec::new();
    let mut splitter = GameSplitter::new(|_| WorldState::default());
    for line in lines.split('|') {
        let record = Record::Received {
            line: line.as_bytes(),
            millis: None,
        };
        splitter.push(record, &mut (), |start, world| {
            games.push((start.lines_before, world));
        });
    }
    games.push((splitter.start.lines_before, splitter.current));
    games
}

#[test]
fn the_second_game_is_whole_whether_or_not_the_first_was_won() {
    for first_ends_with in [
        "ppo #0 2 0 1",
        "seg red",
        "seg red|msz 4 4|sgt 100",
        "pdi #0",
    ] {
        for second in [
            SECOND,
            "msz 4 4|tna green",
            "msz 4 4|tna red|pnw #0 3 3 1 1 red",
        ] {
            let first = format!("{FIRST}|{first_ends_with}");
            let games = games_in(&format!("{first}|{second}"));
            assert_eq!(games.len(), 2, "{first_ends_with}, then {second}");
            assert_eq!(games[1].0, first.split('|').count() as u64);
            assert_eq!(games[1].1, games_in(second)[0].1);
            assert_eq!(games[0].1.teams().len(), 1);
        }
    }
}

#[test]
fn answers_to_requests_open_no_game() {
    for answers in [
        "msz 4 4",
        "seg red|msz 4 4",
        "seg red|msz 4 4|sgt 100|bct 1 1 5 0 0 0 0 0 0|tna red|plv #0 1",
        "msz 4 4|tna red|enw #2 #-1 1 1|pnw #1 3 3 1 1 red",
        "msz 4 4|tna red|enw #1 #-1 3 3|pnw #0 2 1 1 1 red",
    ] {
        let games = games_in(&format!("{FIRST}|{answers}"));
        assert_eq!(games.len(), 1, "{answers}");
        let player = games[0].1.player(PlayerId(0)).unwrap();
        assert_eq!(player.position, Some(Position::new(2, 1)));
    }
}
