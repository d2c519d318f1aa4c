//! However a playhead gets to a moment, the state there is that of playing from the start.

use std::sync::{Arc, LazyLock};

use demo::{Config, Dialect, Server};
use history::{
    Direction, GameConsumer, History, HistoryOptions, HistoryWriter, MarkerKind, Mode, Playback,
    TimedLine, Transport,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::Framer;
use world::{When, WorldState};

/// This is longer than it takes to play the game through.
const LONG_SECONDS: f64 = 10_000.0;

/// A line from the server, kept apart from any history.
struct SentLine {
    text: Vec<u8>,
    tick: f64,
}

/// One demo game, played to its end.
struct PlayedGame {
    history: Arc<History>,
    lines: Vec<SentLine>,
}

static GAME: LazyLock<PlayedGame> = LazyLock::new(play_game);

fn play_game() -> PlayedGame {
    let mut lines = Vec::new();
    let config = Config::new(16, 48, 2);
    Server::play(
        config,
        Dialect::REFERENCE_2025,
        20_000,
        |server, _, bytes| {
            let tick = f64::from(server.game().tick());
            Framer::default().feed(bytes, |line| {
                let text = line.to_vec();
                lines.push(SentLine { text, tick });
            });
        },
    );

    let mut writer = HistoryWriter::new(HistoryOptions::default());
    receive(&mut writer, &lines);
    PlayedGame {
        history: Arc::clone(writer.history()),
        lines,
    }
}

fn receive(consumer: &mut impl GameConsumer, lines: &[SentLine]) {
    for line in lines {
        consumer.received(&line.text, When::Tick(line.tick), &mut ());
    }
}

fn paused_playback() -> Playback {
    Playback::new(Arc::clone(&GAME.history), Mode::Paused)
}

fn live_writer() -> HistoryWriter {
    HistoryWriter::new(HistoryOptions {
        is_live: true,
        ..HistoryOptions::default()
    })
}

/// Checks the state at the playhead against one that is worked out with no history at all.
#[track_caller]
fn assert_state_is_right(playback: &Playback) {
    let line = playback.now().line;
    let mut expected = WorldState::default();
    receive(&mut expected, &GAME.lines[..line as usize]);
    // `assert_eq` would print both states whole.
    assert!(*playback.world() == expected, "wrong state at line {line}");
}

fn any_direction() -> impl Strategy<Value = Direction> {
    prop_oneof![Just(Direction::Back), Just(Direction::Forward)]
}

/// Ticks and lines reach beyond both ends of the game.
fn any_transport() -> impl Strategy<Value = Transport> {
    prop_oneof![
        (-10.0..9000.0).prop_map(Transport::Tick),
        (0_u32..40_000).prop_map(Transport::Line),
        any_direction().prop_map(Transport::Play),
        any_direction().prop_map(Transport::StepEvent),
        any_direction().prop_map(Transport::StepAction),
        any_direction().prop_map(Transport::Marker),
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
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_sequence_of_seeks_gives_the_state_of_playing_from_the_start(
        script in prop::collection::vec((any_transport(), 0.0..2.0), 1..12),
    ) {
        let mut playback = paused_playback();
        for (transport, seconds) in script {
            playback.command(transport);
            playback.advance(seconds);
            assert_state_is_right(&playback);

            // The playhead's tick lies between the last line that is applied and the next.
            let now = playback.now();
            prop_assert!(playback.world().now().tick <= now.tick);
            if let Some(next_line) = GAME.lines.get(now.line as usize) {
                prop_assert!(next_line.tick >= now.tick);
            }
        }
    }

    #[test]
    fn any_line_reads_back_in_any_order(numbers in prop::collection::vec(0_u32..40_000, 1..40)) {
        let mut reader = GAME.history.world.lines();
        for number in numbers {
            // Lines are numbered from 1.
            let sent = number.checked_sub(1).and_then(|index| GAME.lines.get(index as usize));
            let expected = sent.map(|line| TimedLine { text: &line.text, tick: line.tick });
            prop_assert_eq!(reader.get(number), expected);
        }
    }
}

#[test]
fn playback_follows_the_time_unit_and_stops_at_both_ends() {
    let mut playback = paused_playback();
    playback.command(Transport::Tick(100.0));
    playback.command(Transport::Speed(4.0));
    playback.command(Transport::TogglePause);
    playback.advance(0.5);
    let ticks_in_two_seconds = 2.0 * f64::from(demo::TIME_UNIT);
    assert_eq!(playback.now().tick, 100.0 + ticks_in_two_seconds);

    playback.advance(LONG_SECONDS);
    assert_eq!(playback.playhead().mode, Mode::Paused);
    assert!(playback.world().winner().is_some());

    playback.command(Transport::Play(Direction::Back));
    playback.advance(LONG_SECONDS);
    assert_eq!(playback.playhead().mode, Mode::Paused);
    assert_eq!(playback.now().tick, 0.0);
    assert_eq!(playback.world().winner(), None);
}

#[test]
fn a_loop_plays_its_range_over_and_over() {
    let mut playback = paused_playback();
    playback.command(Transport::Tick(400.0));
    playback.command(Transport::Loop);
    playback.command(Transport::Tick(300.0));
    playback.command(Transport::Loop);
    // That is 150 ticks, or once round the range and half of it again.
    playback.advance(5.0);
    assert_eq!(playback.now().tick, 350.0);
}

#[test]
fn markers_lead_through_each_level_to_the_end() {
    let winner = GAME.history.world_after(u32::MAX).winner().unwrap();
    let mut playback = paused_playback();
    let mut levels_of_winner = Vec::new();
    let mut last_marker = None;
    while let Some(marker) = playback.command(Transport::Marker(Direction::Forward)) {
        assert_eq!(playback.now().line, marker.at.line);
        if let MarkerKind::FirstAtLevel { team, level, .. } = marker.kind {
            let players_at_level = playback.world().census()[usize::from(team.0)][level.index()];
            assert_eq!(players_at_level, 1);
            if team == winner {
                levels_of_winner.push(level.get());
            }
        }
        last_marker = Some(marker.kind);
    }
    assert_eq!(last_marker, Some(MarkerKind::Win(winner)));
    assert_eq!(levels_of_winner, [2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn a_paused_live_game_grows_and_one_command_returns_to_its_end() {
    let mut writer = live_writer();
    let mut playback = Playback::new(Arc::clone(writer.history()), Mode::Live);
    receive(&mut writer, &GAME.lines[..500]);
    writer.publish();
    playback.advance(0.0);

    playback.command(Transport::Pause);
    receive(&mut writer, &GAME.lines[500..9000]);
    writer.publish();
    playback.advance(1.0);
    assert!(playback.now().line < 1000);

    playback.command(Transport::End);
    assert_eq!(playback.playhead().mode, Mode::Live);
    assert_eq!(playback.now().line, 9000);
    assert_state_is_right(&playback);
}

#[test]
fn many_lines_at_once_are_followed_by_keyframes_and_caught_up_with_afterwards() {
    let mut writer = live_writer();
    let mut playback = Playback::new(Arc::clone(writer.history()), Mode::Live);

    // These are too many lines to apply in one frame, so the playhead stops short of the last.
    receive(&mut writer, &GAME.lines[..20_000]);
    writer.publish();
    playback.advance(0.0);
    assert!((1..20_000).contains(&playback.now().line));
    assert_state_is_right(&playback);

    writer.publish();
    playback.advance(0.0);
    assert_eq!(playback.now().line, 20_000);
    assert_state_is_right(&playback);
}

#[test]
fn a_very_long_history_reads_back() {
    let long_line = |number: u32| format!("smg {number} {}", "long ".repeat(2000));
    let mut writer = HistoryWriter::new(HistoryOptions::default());
    writer.received(b"msz 5 5", When::Tick(0.0), &mut ());
    for number in 2..5000 {
        let when = When::Tick(f64::from(number));
        writer.received(long_line(number).as_bytes(), when, &mut ());
    }
    writer.publish();

    let history = writer.history();
    for number in [2, 4999, 100, 2500] {
        let mut reader = history.world.lines();
        assert_eq!(
            reader.get(number).unwrap().text,
            long_line(number).as_bytes()
        );
        assert_eq!(history.world_after(number).now().tick, f64::from(number));
        // Every line but the first has an entry in the event log.
        assert_eq!(history.entries.count_until(number - 1), number as usize - 2);
    }
}
