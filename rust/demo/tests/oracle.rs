//! The demo game is worth watching, and the viewer's state and referee agree with it.
//!
//! The demo knows the true state of its game, so these tests can tell what the viewer should show.

use std::collections::BTreeSet;

use demo::{Config, Dialect, News, Server, TIME_UNIT};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::Framer;
use world::{Referee, When, WorldState};

const REFERENCE: Dialect = Dialect::REFERENCE_2025;

/// A game of a usual size is won well before this tick.
const LAST_TICK: u32 = 20_000;

fn usual_game(seed: u64) -> Config {
    Config::new(14, 24, seed)
}

/// Names the events that the demo should show, although a game could be won without them.
fn rare_event(news: &News) -> Option<&'static str> {
    match news {
        News::Died { starved: true, .. } => Some("starving"),
        News::Died { starved: false, .. } => Some("disconnecting"),
        News::RitualEnded { success: false, .. } => Some("failed ritual"),
        News::Moved { pushed: true, .. } => Some("eject"),
        News::Broadcast { .. } => Some("broadcast"),
        News::EggLaid { .. } => Some("fork"),
        _ => None,
    }
}

#[test]
fn games_are_won_in_a_few_minutes_and_show_every_kind_of_event() {
    let mut seen = BTreeSet::new();
    for seed in 1..=6 {
        let mut seconds_to_win = None;
        Server::play(usual_game(seed), REFERENCE, LAST_TICK, |server, news, _| {
            seen.extend(news.iter().filter_map(rare_event));
            if server.game().winner().is_some() {
                seconds_to_win = Some(server.game().tick() / TIME_UNIT);
            }
        });
        let Some(seconds) = seconds_to_win else {
            panic!("seed {seed}: nobody won");
        };
        assert!((90..360).contains(&seconds), "seed {seed}: {seconds} s");
    }
    assert_eq!(seen.len(), 6, "{seen:?}");
}

#[test]
fn games_of_any_size_are_won() {
    for (side, players) in [(5, 12), (5, 1), (10, 200), (60, 12)] {
        let config = Config::new(side, players, 3);
        let mut is_won = false;
        Server::play(config, REFERENCE, 2 * LAST_TICK, |server, _, _| {
            is_won = server.game().winner().is_some();
        });
        assert!(is_won, "{players} players on a side of {side}");
    }
}

/// Returns all that the server sends in the first part of a game.
fn stream_of(seed: u64) -> Vec<u8> {
    let mut stream = Vec::new();
    Server::play(Config::new(10, 12, seed), REFERENCE, 1500, |_, _, bytes| {
        stream.extend_from_slice(bytes);
    });
    stream
}

#[test]
fn a_seed_always_plays_the_same_game() {
    assert_eq!(stream_of(5), stream_of(5));
    assert_ne!(stream_of(5), stream_of(6));
}

/// Checks that a game gets no finding. `when_of` says what the referee is told of each tick.
fn assert_no_findings(seed: u64, when_of: fn(f64) -> When) {
    let mut world = WorldState::default();
    let mut referee = Referee::default();
    Server::play(
        usual_game(seed),
        REFERENCE,
        LAST_TICK,
        |server, _, bytes| {
            let tick = f64::from(server.game().tick());
            Framer::default().feed(bytes, |line| {
                referee.apply(&mut world, line, when_of(tick), &mut ());
            });
            assert!(world.now().tick <= tick * 1.1, "the estimate runs ahead");
        },
    );

    let findings = referee.into_findings();
    assert!(findings.sorted().is_empty(), "seed {seed}: {findings:?}");
}

#[test]
fn the_referee_finds_nothing_wrong_with_a_clock() {
    for seed in [1, 3, 5, 7] {
        assert_no_findings(seed, When::Tick);
    }
}

#[test]
fn the_referee_finds_nothing_wrong_without_a_clock() {
    for seed in [2, 4, 6, 8] {
        assert_no_findings(seed, |_| When::Estimated);
    }
}

/// Plays a game whose bytes arrive in reads of random length, and compares the states as it goes.
fn assert_states_agree(config: Config, longest_read: usize) {
    let mut world = WorldState::default();
    let mut framer = Framer::default();
    let mut rng = fastrand::Rng::with_seed(config.seed);
    Server::play(config, Dialect::TELLS_ALL, 4000, |server, _, bytes| {
        let tick = server.game().tick();
        let when = When::Tick(f64::from(tick));
        let mut unread = bytes;
        while !unread.is_empty() {
            let length = rng.usize(1..=longest_read).min(unread.len());
            let (read, rest) = unread.split_at(length);
            framer.feed(read, |line| world.apply(line, when, &mut ()));
            unread = rest;
        }
        // Comparing at every tick would be slow, and a difference lasts.
        if tick.is_multiple_of(10) {
            assert_eq!(server.difference(&world), None);
        }
    });
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn the_state_equals_the_game_wherever_reads_split(
        seed: u64,
        side in 3_u16..20,
        players in 1_u32..30,
        longest_read in 1_usize..300,
    ) {
        assert_states_agree(Config::new(side, players, seed), longest_read);
    }
}
