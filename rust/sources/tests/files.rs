use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::Duration;

use files::{Channel, Header, Recorder, create_in};
use history::*;
use sources::*;
use world::WorldState;

const TWO_GAMES: &str = "WELCOME\nmsz 10 10\ntna A\npnw #1 2 2 1 1 A\nseg A\nWELCOME\nmsz 12 11\ntna B\npnw #0 1 1 1 1 B\n";

fn load(path: &Path, game: Option<usize>) -> Feed {
    let feed = Feed::default();
    Loader::start(path.to_owned(), game, feed.clone()).finish();
    feed
}

fn load_bytes(bytes: &[u8], game: Option<usize>) -> Feed {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    load(file.path(), game)
}

fn last_state(feed: &Feed) -> WorldState {
    feed.take_game()
        .unwrap_or_else(|| panic!("{:?}", feed.take_failure()))
        .world_after(u32::MAX)
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(name)
}

#[test]
fn a_version_1_recording_opens_whole() {
    let feed = load(&fixture("version-1.zappy"), None);
    let history = feed.take_game().unwrap();
    let mut playback = Playback::new(history, Mode::Paused);
    playback.command(Transport::End);
    let world = playback.world();
    assert_eq!(
        (world.now().line, world.now().tick, world.time_unit()),
        (10, 50.0, Some(20))
    );
    assert_eq!(
        world.players().next().unwrap().position,
        Some(world::Position::new(2, 1))
    );
    assert_eq!(
        playback.scene().shown_at(50.0)[0].look.sender.as_deref(),
        Some("scout")
    );
    assert_eq!(
        (
            feed.summaries()[0].winner.as_deref(),
            feed.summaries()[0].seconds
        ),
        (Some("été"), 2.5)
    );
    assert_eq!(feed.take_notices(), [""; 0]);
}

#[test]
fn a_version_2_recording_opens_whole() {
    let feed = load(&fixture("version-2.zappy"), None);
    let world = last_state(&feed);
    assert_eq!(world.now().line, 7);
    let player = world.players().next().unwrap();
    assert_eq!(player.position, Some(world::Position::new(2, 1)));
    assert_eq!(feed.summaries()[0].winner.as_deref(), Some("été"));
    assert_eq!(feed.take_notices(), [""; 0]);
}

#[test]
fn the_window_is_told_which_lines_a_recording_has_lost() {
    let mut recording = std::fs::read(fixture("version-2.zappy")).unwrap();
    let header_bytes = zstd::zstd_safe::find_frame_compressed_size(&recording).unwrap();
    recording[header_bytes + 20] ^= 1;
    let feed = load_bytes(&recording, None);
    // The map's size was in the damaged frame, and the next frame's checkpoint stands in for it.
    assert_eq!(last_state(&feed).now().line, 7);
    assert!(feed.take_notices()[0].contains("lines 1 to 5 are missing"));
}

/// The test runs a second copy of itself, since it cannot replace its own standard input.
#[test]
fn the_window_can_pick_another_game_from_standard_input() {
    const IS_SECOND_COPY: &str = "ZAPPY_TEST_READS_STANDARD_INPUT";
    if std::env::var_os(IS_SECOND_COPY).is_some() {
        for (game, width) in [(None, 12), (Some(1), 10)] {
            let world = last_state(&load(Path::new("-"), game));
            assert_eq!(world.size().unwrap().width(), width);
        }
        return;
    }
    let mut copy = Command::new(std::env::current_exe().unwrap())
        .arg("the_window_can_pick_another_game_from_standard_input")
        .env(IS_SECOND_COPY, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let input = copy.stdin.as_mut().unwrap();
    input.write_all(TWO_GAMES.as_bytes()).unwrap();
    let report = String::from_utf8(copy.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[test]
fn a_recording_cut_anywhere_opens_up_to_its_last_flush_with_a_note() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.write_all(b"zappy-recording 1 {\"started\":\"2027-01-01T00:00:00Z\",\"server\":\"s\"}\n0 < msz 9 9\n5 < sgt 12").unwrap();
    encoder.flush().unwrap();
    let flushed = encoder.get_ref().len();
    encoder.write_all(b"3\n9 < tna A\n").unwrap();
    let whole = encoder.finish().unwrap();
    for cut in flushed..whole.len() {
        let feed = load_bytes(&whole[..cut], None);
        let world = last_state(&feed);
        assert!(
            world.size().is_some() && world.time_unit() != Some(12),
            "half a number is a wrong one"
        );
        assert!(feed.take_notices()[0].contains("cut off"));
    }
}

#[test]
fn lines_reach_the_disk_while_the_recorder_lives() {
    let (folder, header) = (tempfile::tempdir().unwrap(), Header::now("s"));
    let ((path, file), mut recorder) = (
        create_in(folder.path(), &header).unwrap(),
        Recorder::new(&header),
    );
    assert_ne!(create_in(folder.path(), &header).unwrap().0, path);
    recorder.start(file, |error| panic!("{error}"));
    recorder.add(0, Channel::Received, b"msz 3 3");
    recorder.pass_on();
    let opens = (0..400).any(|_| {
        std::thread::sleep(Duration::from_millis(25));
        load(&path, None).take_game().is_some()
    });
    assert!(opens);
}

#[test]
fn a_full_disk_is_reported_once_and_stops_nothing() {
    let ((sender, errors), mut recorder) = (channel(), Recorder::new(&Header::now("s")));
    recorder.start(std::io::Cursor::new([0; 16]), move |error| {
        sender.send(error).unwrap()
    });
    for millis in 0..50_000 {
        recorder.add(millis, Channel::Received, b"smg more");
        recorder.pass_on();
    }
    drop(recorder);
    assert_eq!(errors.iter().count(), 1);
}

#[test]
fn a_file_with_several_games_offers_each() {
    let feed = load_bytes(TWO_GAMES.as_bytes(), None);
    assert_eq!(
        (
            feed.summaries().len(),
            last_state(&feed).size().unwrap().width()
        ),
        (2, 12)
    );
    let feed = load_bytes(TWO_GAMES.as_bytes(), Some(1));
    assert_eq!(
        (
            feed.summaries().len(),
            last_state(&feed).size().unwrap().width()
        ),
        (2, 10)
    );
    assert!(
        load_bytes(TWO_GAMES.as_bytes(), Some(3))
            .take_failure()
            .unwrap()
            .ends_with("the file holds 2")
    );
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    let clean = last_state(&load_bytes(TWO_GAMES.as_bytes(), None));
    let windows = format!("\u{feff}{}", TWO_GAMES.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let packed = zstd::encode_all(TWO_GAMES.as_bytes(), 1).unwrap();
    let prompted = format!("[me@box ~]$ nc localhost 4242\n{}", TWO_GAMES.trim_end());
    for saved in [windows.as_bytes(), &utf16, &packed, prompted.as_bytes()] {
        assert_eq!(last_state(&load_bytes(saved, None)), clean);
    }
}

#[test]
fn a_file_without_a_game_names_the_cause() {
    for (bytes, cause) in [
        (&b""[..], "the file is empty"),
        (b"\x7fELF\0\0\xff", "binary data"),
        (b"\xfd7zXZ\0\0", "compressed with xz"),
        (b"\x28\xb5\x2f\xfd\x04", "cut off or damaged"),
        (b"WELCOME\nko\n", "after the server's greeting"),
        (b"hello\n", "the first is \"hello\""),
        (b"tna A\n", "never tells the map's size"),
        (b"msz 5 5\rtna A\r", "CR alone"),
        (b"msz 5000 5\ntna A\n", "sides go up to 1024"),
        (b"zappy-recording 3 {}\n", "format version 3"),
        (
            b"[{\"changes\": [\n{\"id\": 1, \"postion\": [0, 0]}]}]",
            "line 2",
        ),
    ] {
        let failure = load_bytes(bytes, None).take_failure().unwrap();
        assert!(failure.contains(cause), "{failure}");
    }
    assert!(
        load(Path::new("."), None)
            .take_failure()
            .unwrap()
            .contains("folder")
    );
}

#[test]
fn a_grid_game_steps_both_ways_on_the_same_timeline() {
    let steps: Vec<_> = (0..5000)
        .map(|x| format!(r#"{{"index": {x}, "changes": {{"id": "ship", "position": [{x}, 0]}}}}"#))
        .collect();
    let mut playback = Playback::new(
        load_bytes(steps.join("\n").as_bytes(), None)
            .take_game()
            .unwrap(),
        Mode::Paused,
    );
    let mut x_after = |transport| {
        playback.command(transport);
        playback.scene().shown_at(0.0)[0].position[0]
    };
    assert_eq!(x_after(Transport::StepEvent(Direction::Forward)), 1.0);
    assert_eq!(x_after(Transport::End), 4999.0);
    assert_eq!(x_after(Transport::StepAction(Direction::Back)), 4998.0);
    assert_eq!(x_after(Transport::Tick(2500.5 * STEP_TICKS)), 2500.0);
}
