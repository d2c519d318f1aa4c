//! The fast clock, the last tick, and pausing.

use std::time::Duration;

use server::{Options, Steering};
use simulation::Rules;

use crate::{TICK, Table, without_hunger};

fn fast() -> Options {
    Options {
        is_fast: true,
        ..Options::default()
    }
}

#[test]
fn the_fast_clock_jumps_only_while_every_bot_waits() {
    let mut table = Table::with(10, Rules::REFERENCE, fast());
    table.pass(TICK * 2);
    assert_eq!(table.tick(), 2, "with no bot it runs at the time unit");

    let quick = table.join("red");
    let slow = table.join("blue");
    table.write(quick.connection, "Fork");
    table.pass(TICK * 3);
    assert_eq!(table.tick(), 5);

    assert_eq!(table.ask(slow, "Forward"), "ok");
    assert_eq!(table.tick(), 12);
    assert_eq!(table.now, TICK * 5, "the jump took no time");

    table.pass(TICK * 10);
    assert_eq!(
        table.tick(),
        22,
        "thinking costs what it would in real time"
    );
}

/// Returns the tick at which a bot has had 40 answers. It keeps `ahead` commands queued, and
/// thinks about each answer before it sends the next command.
fn tick_after_forty_answers(options: Options, ahead: usize, thinking: Duration) -> u32 {
    let mut table = Table::with(10, without_hunger(), options);
    let bot = table.join("red");
    table.write(bot.connection, &vec!["Left"; ahead].join("\n"));
    let mut answers = 0;
    for sent in ahead..40 {
        let followed = sent - ahead;
        if answers == followed {
            answers += table.wait_for_lines(bot).len();
        }
        table.pass(thinking);
        table.write(bot.connection, "Left");
    }
    while answers < 40 {
        answers += table.wait_for_lines(bot).len();
    }
    table.tick()
}

#[test]
fn no_bot_loses_more_ticks_to_the_fast_clock_than_to_a_real_one() {
    for ahead in [1, 2, 3, 10] {
        for millis in [0, 3, 25, 60, 150] {
            let thinking = Duration::from_millis(millis);
            let in_real = tick_after_forty_answers(Options::default(), ahead, thinking);
            let in_fast = tick_after_forty_answers(fast(), ahead, thinking);
            assert!(
                (40 * 7..=in_real).contains(&in_fast),
                "{ahead} ahead, {millis} ms: {in_fast} ticks against {in_real}"
            );
        }
    }
}

#[test]
fn the_fast_clock_waits_for_a_child_but_only_once_for_one_that_never_comes() {
    let options = Options {
        hatching_patience: TICK * 100,
        ..fast()
    };
    let mut table = Table::with(10, Rules::REFERENCE, options);
    let parent = table.join("red");
    table.ask(parent, "Fork");
    assert_eq!(table.now, TICK * 42);
    for _ in 0..5 {
        table.ask(parent, "Fork");
    }
    assert_eq!(table.tick(), 6 * 42);
    assert_eq!(table.now, TICK * 100);
}

#[test]
fn a_client_that_never_joins_holds_the_fast_clock_for_a_second() {
    let mut table = Table::with(10, Rules::REFERENCE, fast());
    let bot = table.join("red");
    table.connect();
    for _ in 0..5 {
        table.ask(bot, "Fork");
    }
    assert_eq!(table.now, Duration::from_secs(1));
}

#[test]
fn the_journal_has_true_times_and_ends_at_the_last_tick() {
    let options = Options {
        last_tick: Some(20),
        ..fast()
    };
    let mut table = Table::with(10, Rules::REFERENCE, options);
    let bot = table.join("red");
    table.server.start_journal();
    table.write(bot.connection, "Left\nLeft\nLeft");
    table.pass(Duration::ZERO);

    let mut turns = Vec::new();
    table.server.read_journal(|at, line| {
        if matches!(line, server::JournalLine::Observed(line) if line.starts_with(b"ppo")) {
            turns.push(at);
        }
    });
    assert_eq!(turns, [TICK * 7, TICK * 14]);
    assert_eq!(table.tick(), 20);
    assert!(table.server.is_over());
}

#[test]
fn a_paused_game_moves_only_by_steps_and_loses_no_time() {
    let mut table = Table::new(10);
    let bot = table.join("red");
    table.server.steer(Steering::TogglePause);
    table.write(bot.connection, "Look\nFork");
    table.pass(Duration::from_secs(3600));
    assert!(table.read(bot.connection).is_empty());

    table.server.steer(Steering::Step);
    assert_eq!(table.tick(), 7);
    assert_eq!(table.read(bot.connection).len(), 1);

    table.server.steer(Steering::TogglePause);
    table.pass(TICK * 41);
    assert!(table.read(bot.connection).is_empty());
    table.pass(TICK);
    assert_eq!(table.read(bot.connection), ["ok"]);
}

#[test]
fn only_bots_at_an_ordinary_speed_get_their_replies_as_the_reference_packs_them() {
    let mut table = Table::new(10);
    let bot = table.join("red");
    assert!(table.server.holds_back_output(bot.connection));
    assert!(!table.server.holds_back_output(table.observer));
    table.write(table.observer, "sst 2000");
    assert!(!table.server.holds_back_output(bot.connection));

    let mut table = Table::with(10, Rules::REFERENCE, fast());
    let bot = table.join("red");
    assert!(!table.server.holds_back_output(bot.connection));
}
