use std::collections::HashMap;

use demo::{Config, Dialect, News, Server, TIME_UNIT};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::Framer;
use world::{Referee, When, WorldState};

const TELLS_ALL: Dialect = Dialect {
    pushes_top_ups: true,
    ..Dialect::REFERENCE_2025
};

#[test]
fn games_are_won_in_a_few_minutes_and_show_every_kind_of_event() {
    let mut seen = HashMap::<&str, u32>::new();
    for seed in 1..=6 {
        let mut won_at = None;
        Server::play(
            Config::new(14, 24, seed),
            Dialect::REFERENCE_2025,
            20_000,
            |server, news, _| {
                for news in news {
                    let kind = match news {
                        News::Died { starved: true, .. } => "starving",
                        News::Died { starved: false, .. } => "disconnecting",
                        News::RitualEnded { success: false, .. } => "failed ritual",
                        News::Moved { pushed: true, .. } => "eject",
                        News::Broadcast { .. } => "broadcast",
                        News::EggLaid { .. } => "fork",
                        _ => continue,
                    };
                    *seen.entry(kind).or_default() += 1;
                }
                won_at = server
                    .game()
                    .winner()
                    .map(|_| server.game().tick() / TIME_UNIT);
            },
        );
        assert!(
            won_at.is_some_and(|seconds| (90..360).contains(&seconds)),
            "seed {seed}: {won_at:?} seconds"
        );
    }
    assert_eq!(seen.len(), 6, "{seen:?}");
}

#[test]
fn games_of_any_size_are_won() {
    for (side, players) in [(5, 12), (5, 1), (10, 200), (60, 12)] {
        let mut won = false;
        Server::play(
            Config::new(side, players, 3),
            Dialect::REFERENCE_2025,
            40_000,
            |server, _, _| {
                won = server.game().winner().is_some();
            },
        );
        assert!(won, "{players} players on a side of {side}");
    }
}

#[test]
fn a_seed_always_plays_the_same_game() {
    let bytes = |seed| {
        let mut all = Vec::new();
        Server::play(
            Config::new(10, 12, seed),
            Dialect::REFERENCE_2025,
            1500,
            |_, _, bytes| all.extend_from_slice(bytes),
        );
        all
    };
    assert_eq!(bytes(5), bytes(5));
    assert_ne!(bytes(5), bytes(6));
}

#[test]
fn the_referee_finds_nothing_wrong_with_or_without_a_clock() {
    for (seed, timed) in (1..=8).zip([true, false].into_iter().cycle()) {
        let (mut world, mut referee) = (WorldState::default(), Referee::default());
        Server::play(
            Config::new(14, 24, seed),
            Dialect::REFERENCE_2025,
            20_000,
            |server, _, bytes| {
                let when = if timed {
                    When::Tick(server.game().tick().into())
                } else {
                    When::Estimated
                };
                Framer::default()
                    .feed(bytes, |line| referee.apply(&mut world, line, when, &mut ()));
                assert!(
                    world.now().tick <= f64::from(server.game().tick()) * 1.1,
                    "the estimate runs ahead"
                );
            },
        );
        assert_eq!(
            referee.into_findings().sorted(),
            Vec::<&world::Finding>::new(),
            "seed {seed}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_state_equals_the_game_wherever_reads_split(seed: u64, side in 3u16..20, players in 1u32..30, longest_read in 1usize..300) {
        let (mut world, mut framer, mut rng) = (WorldState::default(), Framer::default(), fastrand::Rng::with_seed(seed));
        Server::play(Config::new(side, players, seed), TELLS_ALL, 4000, |server, _, mut bytes| {
            while !bytes.is_empty() {
                let read = bytes.split_off(..rng.usize(1..=longest_read).min(bytes.len())).unwrap();
                framer.feed(read, |line| world.apply(line, When::Tick(server.game().tick().into()), &mut ()));
            }
            if server.game().tick() % 10 == 0 {
                assert_eq!(server.game().difference(&world), None);
            }
        });
    }
}
