//! No client can crash, stall or bloat the server.

use server::Options;
use simulation::Rules;
use world::{Referee, When, WorldState};

use crate::{TICK, Table};

#[test]
fn an_endless_line_gets_one_refusal() {
    let mut table = Table::new(10);
    let bot = table.join("red");
    let line = format!("Broadcast {}", "x".repeat(1 << 20));
    assert_eq!(table.ask(bot, &line), "ko");
    assert_eq!(table.ask(bot, "Left"), "ok");
}

#[test]
fn a_bot_that_never_reads_is_dropped_while_another_plays_on() {
    let mut table = Table::new(10);
    let talker = table.join("red");
    let deaf = table.join("blue");
    let speech = format!("Broadcast {}", "x".repeat(30_000));
    for _ in 0..40 {
        assert_eq!(table.ask(talker, &speech), "ok");
    }
    assert!(table.server.is_closed(deaf.connection));
    assert!(table.server.output(deaf.connection).is_empty());
    assert!(table.observed().contains(&"pdi #1".to_owned()));
}

#[test]
fn a_newcomer_that_never_reads_its_refusals_is_dropped() {
    let mut table = Table::new(10);
    let client = table.connect();
    for _ in 0..40 {
        table.write(client, &"\n".repeat(10_000));
    }
    assert!(table.server.is_closed(client));
}

#[test]
fn an_observer_is_answered_only_as_fast_as_it_reads() {
    let mut table = Table::new(40);
    table.write(table.observer, &["mct"; 100].join("\n"));
    assert!(table.server.output(table.observer).len() < 400_000);

    let mut tiles = 0;
    while !table.server.output(table.observer).is_empty() {
        tiles += table.observed().len();
    }
    assert_eq!(tiles, 100 * 40 * 40);

    table.write(table.observer, &"mct\n".repeat(200_000));
    assert!(table.server.is_closed(table.observer));
}

/// What the random clients make their writes of.
const PIECES: [&str; 20] = [
    "red\n",
    "blue\n",
    "Forward\n",
    "Left\n",
    "Look\n",
    "Fork\n",
    "Eject\n",
    "Incantation\n",
    "Take food\n",
    "Take linemate\n",
    "Set linemate\n",
    "Set food\n",
    "Broadcast a\n",
    "Inventory\n",
    "Connect_nbr\n",
    "Take ",
    "\n",
    "\r",
    "\u{0}",
    "é",
];

#[test]
fn whatever_bots_send_the_referee_finds_nothing_wrong() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let options = Options {
            is_fast: seed % 2 == 0,
            ..Options::default()
        };
        let rules = [Rules::REFERENCE, Rules::SUBJECT][random.usize(..2)].clone();
        let mut table = Table::with(4, rules, options);
        table.server.start_journal();

        let mut clients: Vec<_> = (0..8).map(|_| table.connect()).collect();
        for _ in 0..5000 {
            let place = random.usize(..clients.len());
            let piece = random.choice(PIECES).unwrap();
            table
                .server
                .receive(clients[place], piece.as_bytes(), table.now);
            if random.u32(..400) == 0 {
                table.server.disconnect(clients[place], table.now);
                clients[place] = table.server.connect(table.now);
            }
            table.pass(TICK * random.u32(..12) / 10);
        }

        let mut world = WorldState::default();
        let mut referee = Referee::default();
        referee.apply(&mut world, b"WELCOME", When::Tick(0.0), &mut ());
        table.server.read_journal(|at, line| {
            let server::JournalLine::Observed(line) = line else {
                return;
            };
            let when = When::Tick(at.div_duration_f64(TICK));
            referee.apply(&mut world, line, when, &mut ());
        });
        let findings = referee.into_findings();
        assert!(findings.sorted().is_empty(), "seed {seed}: {findings:?}");
        assert_eq!(world.players().len(), table.server.game().players().len());
    }
}
