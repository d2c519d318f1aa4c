use std::sync::{Arc, LazyLock};

use demo::{Config, Dialect, Server};
use history::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::Framer;
use world::{When, WorldState};

struct Played {
    history: Arc<History>,
    lines: Vec<(Vec<u8>, f64)>,
}

static GAME: LazyLock<Played> = LazyLock::new(|| {
    let (mut writer, mut lines) = (
        HistoryWriter::new(history::HistoryOptions::default()),
        Vec::new(),
    );
    Server::play(
        Config::new(16, 48, 2),
        Dialect::REFERENCE_2025,
        20_000,
        |server, _, bytes| {
            let tick = f64::from(server.game().tick());
            Framer::default().feed(bytes, |line| {
                writer.received(line, When::Tick(tick), &mut ());
                lines.push((line.to_vec(), tick));
            });
        },
    );
    Played {
        history: Arc::clone(writer.history()),
        lines,
    }
});

fn playback() -> Playback {
    Playback::new(Arc::clone(&GAME.history), Mode::Paused)
}

fn played_from_the_start(lines: u32) -> WorldState {
    let mut world = WorldState::default();
    GAME.lines[..lines as usize]
        .iter()
        .for_each(|(line, tick)| world.apply(line, When::Tick(*tick), &mut ()));
    world
}

fn transport() -> impl Strategy<Value = Transport> {
    let way = || prop_oneof![Just(Direction::Back), Just(Direction::Forward)];
    prop_oneof![
        (-10.0..9000.0).prop_map(Transport::Tick),
        (0u32..40_000).prop_map(Transport::Line),
        way().prop_map(Transport::Play),
        way().prop_map(Transport::StepEvent),
        way().prop_map(Transport::StepAction),
        way().prop_map(Transport::Marker),
        (0.1..64.0).prop_map(Transport::Speed),
        prop::sample::select(vec![
            Transport::Start,
            Transport::End,
            Transport::Loop,
            Transport::TogglePause
        ]),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_sequence_of_seeks_gives_the_state_of_playing_from_the_start(script in prop::collection::vec((transport(), 0.0..2.0), 1..12)) {
        let mut playback = playback();
        for (transport, seconds) in script {
            playback.command(transport);
            playback.advance(seconds);
            let now = playback.now();
            prop_assert!(*playback.world() == played_from_the_start(now.line), "after {transport:?}");
            prop_assert!(playback.world().now().tick <= now.tick);
            prop_assert!(GAME.lines.get(now.line as usize).is_none_or(|(_, next)| *next >= now.tick));
        }
    }

    #[test]
    fn any_line_reads_back_in_any_order(numbers in prop::collection::vec(0u32..40_000, 1..40)) {
        let mut lines = GAME.history.world.lines();
        for number in numbers {
            let expected = number.checked_sub(1).and_then(|index| GAME.lines.get(index as usize));
            prop_assert_eq!(lines.get(number), expected.map(|(line, tick)| TimedLine { text: line, tick: *tick }));
        }
    }
}

#[test]
fn playback_follows_the_time_unit_and_stops_at_both_ends() {
    let mut playback = playback();
    playback.command(Transport::Tick(100.0));
    playback.command(Transport::Speed(4.0));
    playback.command(Transport::TogglePause);
    playback.advance(0.5);
    assert_eq!(
        playback.now().tick,
        100.0 + 2.0 * f64::from(demo::TIME_UNIT)
    );
    playback.advance(1e4);
    assert!(playback.playhead().mode == Mode::Paused && playback.world().winner().is_some());
    playback.command(Transport::Play(Direction::Back));
    playback.advance(1e4);
    assert_eq!(
        (
            playback.playhead().mode,
            playback.now().tick,
            playback.world().winner()
        ),
        (Mode::Paused, 0.0, None)
    );
}

#[test]
fn a_loop_plays_its_range_over_and_over() {
    let mut playback = playback();
    for transport in [
        Transport::Tick(400.0),
        Transport::Loop,
        Transport::Tick(300.0),
        Transport::Loop,
    ] {
        playback.command(transport);
    }
    playback.advance(5.0);
    assert_eq!(playback.now().tick, 350.0);
}

#[test]
fn markers_lead_through_each_level_to_the_end() {
    let (mut playback, mut levels, mut last) = (playback(), Vec::new(), None);
    while let Some(marker) = playback.command(Transport::Marker(Direction::Forward)) {
        assert_eq!(playback.now().line, marker.at.line);
        if let MarkerKind::FirstAtLevel { team, level, .. } = marker.kind {
            assert_eq!(
                playback.world().census()[usize::from(team.0)][level.index()],
                1
            );
            levels.push((team, level.get()));
        }
        last = Some(marker.kind);
    }
    let Some(MarkerKind::Win(winner)) = last else {
        panic!("{last:?}")
    };
    levels.retain(|(team, _)| *team == winner);
    assert_eq!(
        levels.iter().map(|(_, level)| *level).collect::<Vec<_>>(),
        [2, 3, 4, 5, 6, 7, 8]
    );
}

#[test]
fn a_paused_live_game_grows_and_one_command_returns_to_its_end() {
    let mut writer = HistoryWriter::new(HistoryOptions {
        is_live: true,
        ..HistoryOptions::default()
    });
    let mut playback = Playback::new(Arc::clone(writer.history()), Mode::Live);
    let mut receive = |lines: &[(Vec<u8>, f64)]| {
        lines
            .iter()
            .for_each(|(line, tick)| writer.received(line, When::Tick(*tick), &mut ()));
        writer.publish();
    };
    receive(&GAME.lines[..500]);
    playback.advance(0.0);
    playback.command(Transport::Pause);
    receive(&GAME.lines[500..9000]);
    playback.advance(1.0);
    assert!(playback.now().line < 1000);
    playback.command(Transport::End);
    assert!(
        playback.playhead().mode == Mode::Live && *playback.world() == played_from_the_start(9000)
    );
}

#[test]
fn a_flood_is_followed_by_keyframes_and_caught_up_with_when_it_ebbs() {
    let mut writer = HistoryWriter::new(HistoryOptions {
        is_live: true,
        ..HistoryOptions::default()
    });
    let mut playback = Playback::new(Arc::clone(writer.history()), Mode::Live);
    GAME.lines[..20_000]
        .iter()
        .for_each(|(line, tick)| writer.received(line, When::Tick(*tick), &mut ()));
    for lines in [1..20_000, 20_000..20_001] {
        writer.publish();
        playback.advance(0.0);
        assert!(
            lines.contains(&playback.now().line)
                && *playback.world() == played_from_the_start(playback.now().line)
        );
    }
}

#[test]
fn a_history_too_long_for_memory_reads_back_from_disk() {
    let mut writer = HistoryWriter::new(history::HistoryOptions::default());
    writer.received(b"msz 5 5", When::Tick(0.0), &mut ());
    let line = |number: u32| format!("smg {number} {}", "long ".repeat(2000));
    (2..5000).for_each(|number| {
        writer.received(line(number).as_bytes(), When::Tick(number.into()), &mut ())
    });
    writer.publish();
    let history = writer.history();
    for number in [2, 4999, 100, 2500] {
        assert_eq!(
            history.world.lines().get(number).unwrap().text,
            line(number).as_bytes()
        );
        assert_eq!(history.world_after(number).now().tick, f64::from(number));
        assert_eq!(history.entries.count_until(number - 1), number as usize - 2);
    }
}
