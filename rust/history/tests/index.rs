//! The index of a history: its snapshots, its limit, and the clock of a live game.

use std::sync::Arc;

use history::{GameConsumer, HistoryOptions, HistoryWriter, Index, Mode, Playback};
use world::{Life, When};

fn writer_after(options: HistoryOptions, lines: &[&str]) -> HistoryWriter {
    let mut writer = HistoryWriter::new(options);
    receive(&mut writer, lines);
    writer
}

fn receive(writer: &mut HistoryWriter, lines: &[&str]) {
    for line in lines {
        writer.received(line.as_bytes(), When::Tick(0.0), &mut ());
    }
    writer.publish();
}

#[test]
fn a_snapshot_stays_as_it_was_and_holds_nobody_up() {
    let opening = ["msz 5 5", "tna red", "pnw #1 0 0 1 1 red"];
    let mut writer = writer_after(HistoryOptions::default(), &opening);
    let before = writer.history().index();

    // With a lock in place of a snapshot, each of these two lines would wait for ever.
    receive(&mut writer, &["pdi #1", "pnw #2 0 0 1 1 red"]);
    let after = writer.history().index();

    assert_eq!(before.lives.len(), 1);
    assert!(before.life(Life(0)).unwrap().died.is_none());
    assert_eq!(after.lives.len(), 2);
    assert_eq!(after.life(Life(0)).unwrap().died.unwrap().at.line, 4);
}

#[test]
fn lives_rituals_and_markers_stop_at_the_limit_and_the_game_goes_on() {
    let mut writer = writer_after(HistoryOptions::default(), &["msz 5 5", "tna red"]);
    let one_life = ["pnw #1 0 0 1 1 red", "pic 0 0 1 #1", "pie 0 0 0", "pdi #1"];
    for _ in 0..Index::MOST_RECORDS {
        for line in one_life {
            writer.received(line.as_bytes(), When::Tick(0.0), &mut ());
        }
    }
    writer.publish();
    assert!(!writer.history().index().is_full);

    receive(&mut writer, &one_life);
    receive(&mut writer, &["pnw #2 3 4 1 1 red", "seg red"]);
    let index = writer.history().index();
    assert!(index.is_full);
    assert_eq!(index.lives.len(), Index::MOST_RECORDS);
    assert_eq!(index.rituals.len(), Index::MOST_RECORDS);
    assert_eq!(index.markers.deaths.iter().count(), Index::MOST_RECORDS);
    assert_eq!(
        index.markers.failed_rituals.iter().count(),
        Index::MOST_RECORDS
    );
    assert!(index.winner().is_some());
    assert_eq!(writer.history().world_after(u32::MAX).players().len(), 1);
}

#[test]
fn a_live_playhead_runs_on_between_settings_of_the_clock_but_never_far() {
    let options = HistoryOptions {
        is_live: true,
        ..HistoryOptions::default()
    };
    let mut writer = writer_after(options, &["msz 5 5", "sgt 100"]);
    let mut playback = Playback::new(Arc::clone(writer.history()), Mode::Live);

    writer.set_clock(50.0);
    writer.publish();
    playback.advance(0.0);
    assert_eq!(playback.now().tick, 50.0);

    playback.advance(0.02);
    assert_eq!(playback.now().tick, 52.0);

    // The clock stands still, as it does while the server is paused.
    playback.advance(60.0);
    assert_eq!(playback.now().tick, 60.0);
}

#[test]
fn a_level_that_a_late_announcement_reveals_is_no_first() {
    let lines = [
        "msz 5 5",
        "tna red",
        "ppo #1 0 0 1",
        "pnw #1 0 0 1 4 red",
        "pnw #2 1 1 1 1 red",
        "plv #2 2",
    ];
    let writer = writer_after(HistoryOptions::default(), &lines);
    assert_eq!(writer.history().index().markers.first_levels.first(), None);
}

#[test]
fn one_line_without_a_time_does_not_make_a_timed_game_estimated() {
    let mut writer = writer_after(HistoryOptions::default(), &["msz 5 5"]);
    writer.received(b"tna red", When::Estimated, &mut ());
    writer.publish();
    assert!(!writer.history().index().estimated);
}

#[test]
fn one_bad_line_among_good_ones_casts_no_doubt_on_the_board_even_unjudged() {
    for skips_checks in [false, true] {
        let doubt_after = |lines: &[&str]| {
            let options = HistoryOptions {
                skips_checks,
                ..HistoryOptions::default()
            };
            let mut writer = writer_after(options, lines);
            writer.publish();
            writer.history().index().why_board_is_wrong(0)
        };
        let lines = ["msz 5 5", "ppo #1 x y 1", "ppo #1 1 1 1", "ppo #1 1 2 1"];
        assert!(doubt_after(&lines[..2]).is_some());
        assert_eq!(doubt_after(&lines), None);
    }
}
