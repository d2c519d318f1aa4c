//! How clients come and go, and what observers may ask.

use server::Options;
use simulation::Rules;

use crate::{SLOTS, TICK, Table};

#[test]
fn a_refused_client_may_try_again_and_is_told_the_slots_left_after_it() {
    let mut table = Table::new(10);
    let client = table.connect();
    for name in ["green", "Red", "", "red\r", "GRAPHIC\r", "Look"] {
        table.write(client, name);
        assert_eq!(table.read(client), ["ko"], "{name:?}");
    }
    table.write(client, "red \nConnect_nbr");
    assert_eq!(table.read(client), ["5", "10 10", "5"]);

    let observed = table.observed();
    assert!(observed[0].starts_with("pnw #0 ") && observed[0].ends_with(" 1 red"));
    assert!(observed[1].ends_with(" 9 0 0 0 0 0 0"));
    assert_eq!(observed[2], "ebo #0");
}

#[test]
fn a_death_frees_no_slot_but_a_fork_does() {
    let mut table = Table::new(10);
    let bots: Vec<_> = (0..SLOTS).map(|_| table.join("red")).collect();
    table.server.disconnect(bots[0].connection, table.now);
    assert_eq!(table.observed(), ["pdi #0"]);

    let late = table.connect();
    table.write(late, "red");
    assert_eq!(table.read(late), ["ko"]);

    table.write(bots[1].connection, "Fork");
    assert_eq!(table.observed(), ["pfk #1"]);
    assert_eq!(table.wait_for_lines(bots[1]), ["ok"]);
    assert_eq!(table.observed_verbs(), ["enw"]);
    table.write(late, "red");
    assert_eq!(table.read(late), ["0", "10 10"]);
}

#[test]
fn a_bot_that_never_eats_is_told_of_its_death_and_closed() {
    let mut table = Table::new(10);
    table.pass(TICK * 5);
    let bot = table.join("blue");
    assert_eq!(table.wait_for_lines(bot), ["dead"]);
    assert_eq!(table.tick(), 5 + 1260);
    assert!(table.server.is_closed(bot.connection));

    let mut expected = vec!["pin"; 9];
    expected.push("pdi");
    assert_eq!(table.observed_verbs(), expected);
    assert_eq!(table.server.next_deadline(), None, "an empty game rests");
}

#[test]
fn the_reference_hatches_the_oldest_egg_and_the_subject_any() {
    let hatched_eggs = |rules: Rules| {
        let mut table = Table::with(10, rules, Options::default());
        let mut eggs = Vec::new();
        for _ in 0..SLOTS {
            let client = table.connect();
            table.write(client, "red");
            eggs.push(table.observed().pop().unwrap());
        }
        eggs
    };
    assert!(hatched_eggs(Rules::REFERENCE).is_sorted());
    assert!(!hatched_eggs(Rules::SUBJECT).is_sorted());
}

#[test]
fn an_observer_s_mistakes_are_told_apart() {
    let mut table = Table::new(10);
    for request in ["", "map", "GRAPHIC", "msz\r"] {
        table.write(table.observer, request);
        assert_eq!(table.observed(), ["suc"], "{request:?}");
    }
    for request in [
        "ppo",
        "pin #40",
        "bct 1",
        "bct 10 0",
        "msz 1",
        "sst 0",
        "sst 10001",
    ] {
        table.write(table.observer, request);
        assert_eq!(table.observed(), ["sbp"], "{request:?}");
    }
}

#[test]
fn a_new_time_unit_is_told_to_every_observer_and_shortens_a_running_command() {
    let mut table = Table::new(10);
    let bot = table.join("red");
    let other = table.connect();
    table.write(other, "GRAPHIC");
    table.read(other);

    table.write(bot.connection, "Fork");
    table.pass(TICK * 2);
    table.write(other, "sst 1000");
    assert_eq!(table.read(other), ["pfk #0", "sgt 1000"]);
    assert_eq!(table.observed(), ["pfk #0", "sgt 1000"]);

    table.wait_for_lines(bot);
    assert_eq!(table.now, TICK * 2 + TICK * 40 / 10);
    assert_eq!(table.server.replay_time(), table.now);
}
