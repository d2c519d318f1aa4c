//! Game time while a server is paused, and while one is only quiet.

use history::GameConsumer;
use history::{GameSplitter, GameStart, HistoryOptions, HistoryWriter, Record};
use world::{Outcome, RitualId};

type Games = GameSplitter<HistoryWriter, fn(GameStart) -> HistoryWriter>;

/// One food lasts 1,260 milliseconds. The player gets hungry once before its ritual and once in it.
const RITUAL_UNDER_WAY: &str = "0 msz 9 9|0 sgt 100|0 pnw #1 2 2 1 1 red|0 pin #1 2 2 9 0 0 0 0 0 0|\
    1260 pin #1 2 2 8 0 0 0 0 0 0|1300 pic 2 2 1 #1|2520 pin #1 2 2 7 0 0 0 0 0 0";

/// Lines are parted by `|`, and each starts with its arrival time in milliseconds.
fn feed(games: &mut Games, lines: &str) {
    for timed in lines.split('|') {
        let (millis, line) = timed.split_once(' ').unwrap();
        let record = Record::Received {
            line: line.as_bytes(),
            millis: millis.parse().ok(),
        };
        games.push(record, &mut (), |_, _| {});
    }
}

fn watch(lines: &str) -> Games {
    let mut games = Games::new(|_| HistoryWriter::new(HistoryOptions::default()));
    feed(&mut games, lines);
    games
}

/// Answers a request for the player's inventory once a second.
fn answer_polls(games: &mut Games, seconds: std::ops::Range<u64>, food_at: fn(u64) -> u64) {
    for second in seconds {
        let food = food_at(second);
        feed(games, &format!("{second}000 pin #1 2 2 {food} 0 0 0 0 0 0"));
    }
}

fn assert_ritual_succeeds_at_its_result(games: &mut Games) {
    assert_eq!(games.current.world().rituals().len(), 1);
    feed(
        games,
        "60000 pin #1 2 2 6 0 0 0 0 0 0|60400 smg still going",
    );
    assert_eq!(games.current.world().rituals().len(), 1);
    feed(games, "60520 plv #1 2|60520 pie 2 2 1");
    games.current.publish();
    let index = games.current.history().index();
    let end = index.ritual(RitualId(0)).unwrap().ended.unwrap();
    assert_eq!(end.outcome, Outcome::Succeeded);
    assert_eq!(end.at, games.current.world().now());
}

#[test]
fn time_stands_still_while_answers_show_that_nobody_gets_hungry() {
    let mut games = watch(RITUAL_UNDER_WAY);
    answer_polls(&mut games, 3..60, |_| 7);
    assert!(games.current.world().is_paused());
    assert_eq!(games.tick_at(59_900), 500.0);

    assert_ritual_succeeds_at_its_result(&mut games);
    assert_eq!(games.tick_at(61_000), 600.0);

    let history = games.current.history();
    let replayed = history.world_after(history.world.end().line);
    assert_eq!(&replayed, games.current.world());
}

#[test]
fn a_ritual_outlasts_a_pause_that_nobody_asked_about() {
    assert_ritual_succeeds_at_its_result(&mut watch(RITUAL_UNDER_WAY));
}

#[test]
fn time_runs_on_where_hunger_shows_only_in_answers() {
    let mut games = watch("0 msz 9 9|0 sgt 20|0 pnw #1 2 2 1 1 red");
    answer_polls(&mut games, 1..60, |second| 10 - second * 20 / 126);
    assert_eq!(games.tick_at(60_000), 1200.0);
}

#[test]
fn time_runs_on_where_there_is_no_hunger_or_no_answer_or_nobody() {
    let mut no_hunger = watch("0 msz 9 9|0 sgt 100|0 pnw #1 2 2 1 1 red");
    answer_polls(&mut no_hunger, 1..60, |_| 10);
    let no_answer = watch(RITUAL_UNDER_WAY);
    let nobody = watch(&format!("{RITUAL_UNDER_WAY}|2600 pdi #1|30000 sgt 100"));
    for games in [no_hunger, no_answer, nobody] {
        assert_eq!(games.tick_at(60_000), 6000.0);
    }
}

#[test]
fn time_runs_on_through_a_ritual_that_spares_its_players_their_hunger() {
    let mut games = watch(
        "0 msz 9 9|0 sgt 100|0 pnw #1 2 2 1 1 red|0 pin #1 2 2 9 0 0 0 0 0 0|\
         1260 pin #1 2 2 8 0 0 0 0 0 0|1300 pic 2 2 1 #1",
    );
    answer_polls(&mut games, 2..5, |_| 8);
    feed(&mut games, "4300 plv #1 2|4300 pie 2 2 1");
    answer_polls(&mut games, 5..6, |_| 8);
    assert_eq!(games.tick_at(5500), 550.0);
}
