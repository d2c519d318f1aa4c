//! Recordings, logs and grid games, read from files as the window reads them.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use files::{Channel, Header, OpenedFile, Recorder, WantedGames, create_in};
use history::{Direction, History, Mode, Playback, STEP_TICKS, Summarizer, Summary, Transport};
use sources::{Feed, Loader, WantedPart};
use world::{Position, WorldState};

/// The first game's map is 10 tiles wide, and the second's 12.
const TWO_GAMES: &str = "\
WELCOME
msz 10 10
tna A
pnw #1 2 2 1 1 A
seg A
WELCOME
msz 12 11
tna B
pnw #0 1 1 1 1 B
";

/// A test that waits this long has failed.
const PATIENCE: Duration = Duration::from_secs(10);

/// Reads a whole file. Without `game`, the feed is left with the file's last.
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

fn game_of(feed: &Feed) -> Arc<History> {
    let Some(history) = feed.take_game() else {
        panic!("there is no game: {:?}", feed.take_failure());
    };
    history
}

fn last_state(feed: &Feed) -> WorldState {
    game_of(feed).world_after(u32::MAX)
}

fn map_width(feed: &Feed) -> u16 {
    last_state(feed).size().unwrap().width()
}

/// Sums up a recording's first game, as the list of recordings does.
fn first_summary(path: &Path) -> Summary {
    let Ok(OpenedFile::Zappy(mut log)) = OpenedFile::open(path) else {
        panic!("{} is no recording", path.display());
    };
    let mut summary = Summary::default();
    let keep_summary = |_, game: Summarizer| {
        summary = game.summary();
        ControlFlow::Break(())
    };
    log.read_games(|_| Summarizer::default(), None, keep_summary)
        .unwrap();
    summary
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(name)
}

#[test]
fn a_version_1_recording_opens_whole() {
    let path = fixture("version-1.zappy");
    let feed = load(&path, None);
    let mut playback = Playback::new(game_of(&feed), Mode::Paused);
    playback.command(Transport::End);

    let world = playback.world();
    assert_eq!(world.now().line, 10);
    assert_eq!(world.now().tick, 50.0);
    assert_eq!(world.time_unit(), Some(20));
    let player = world.players().next().unwrap();
    assert_eq!(player.position, Some(Position::new(2, 1)));

    let drawings = playback.scene().shown_at(50.0);
    assert_eq!(drawings[0].look.sender.as_deref(), Some("scout"));

    let summary = first_summary(&path);
    assert_eq!(summary.winner.as_deref(), Some("été"));
    // The clock starts when the first player joins, half a second in.
    assert_eq!(summary.seconds, 2.0);
    assert_eq!(feed.take_notices(), []);
}

#[test]
fn a_version_2_recording_opens_whole() {
    let path = fixture("version-2.zappy");
    let feed = load(&path, None);
    let world = last_state(&feed);
    assert_eq!(world.now().line, 7);
    let player = world.players().next().unwrap();
    assert_eq!(player.position, Some(Position::new(2, 1)));
    assert_eq!(first_summary(&path).winner.as_deref(), Some("été"));
    assert_eq!(feed.take_notices(), []);
}

#[test]
fn the_window_is_told_which_lines_a_recording_has_lost() {
    // One bit is flipped in the first frame after the header.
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
        let standard_input = Path::new("-");
        assert_eq!(map_width(&load(standard_input, None)), 12);
        assert_eq!(map_width(&load(standard_input, Some(1))), 10);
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
    let header = r#"zappy-recording 1 {"started":"2027-01-01T00:00:00Z","server":"s"}"#;
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    // The flush falls in the middle of `sgt 123`.
    write!(encoder, "{header}\n0 < msz 9 9\n5 < sgt 12").unwrap();
    encoder.flush().unwrap();
    let flushed_bytes = encoder.get_ref().len();
    write!(encoder, "3\n9 < tna A\n").unwrap();
    let whole = encoder.finish().unwrap();

    for length in flushed_bytes..whole.len() {
        let feed = load_bytes(&whole[..length], None);
        let world = last_state(&feed);
        assert!(world.size().is_some());
        assert_ne!(world.time_unit(), Some(12), "half a number is a wrong one");
        assert!(feed.take_notices()[0].contains("cut off"));
    }
}

#[test]
fn two_recordings_that_start_together_get_different_names() {
    let folder = tempfile::tempdir().unwrap();
    let header = Header::now("s");
    let (first_path, _) = create_in(folder.path(), &header).unwrap();
    let (second_path, _) = create_in(folder.path(), &header).unwrap();
    assert_ne!(first_path, second_path);
}

#[test]
fn lines_reach_the_disk_while_the_recorder_lives() {
    let folder = tempfile::tempdir().unwrap();
    let header = Header::now("s");
    let (path, file) = create_in(folder.path(), &header).unwrap();
    let mut recorder = Recorder::new(&header);
    recorder.start(file, |error| panic!("{error}"));
    recorder.add(0, Channel::Received, b"msz 3 3");
    recorder.pass_on();

    let started = Instant::now();
    while load(&path, None).take_game().is_none() {
        assert!(started.elapsed() < PATIENCE, "the line never arrived");
        std::thread::sleep(Duration::from_millis(25));
    }
}

#[test]
fn a_full_disk_is_reported_once_and_stops_nothing() {
    let (error_sender, errors) = channel();
    let tiny_disk = std::io::Cursor::new([0; 16]);
    let mut recorder = Recorder::new(&Header::now("s"));
    recorder.start(tiny_disk, move |error| error_sender.send(error).unwrap());
    for millis in 0..50_000 {
        recorder.add(millis, Channel::Received, b"smg more");
        recorder.pass_on();
    }
    // The channel closes with the recorder, which ends the count.
    drop(recorder);
    assert_eq!(errors.iter().count(), 1);
}

#[test]
fn a_file_with_several_games_offers_each() {
    let last = load_bytes(TWO_GAMES.as_bytes(), None);
    assert_eq!(last.game_count(), 2);
    assert_eq!(map_width(&last), 12);

    let first = load_bytes(TWO_GAMES.as_bytes(), Some(1));
    assert_eq!(first.game_count(), 2);
    assert_eq!(map_width(&first), 10);

    let third = load_bytes(TWO_GAMES.as_bytes(), Some(3));
    let failure = third.take_failure().unwrap();
    assert!(failure.ends_with("the file holds 2"), "{failure}");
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

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let failure = load_bytes(bytes, None).take_failure().unwrap();
    assert!(failure.contains(cause), "{failure}");
}

#[test]
fn a_file_without_a_game_names_the_cause() {
    assert_refused(b"", "the file is empty");
    assert_refused(b"\x7fELF\0\0\xff", "binary data");
    assert_refused(b"\xfd7zXZ\0\0", "compressed with xz");
    assert_refused(b"\x28\xb5\x2f\xfd\x04", "cut off or damaged");
    assert_refused(b"WELCOME\nko\n", "after the server's greeting");
    assert_refused(b"hello\n", "the first is \"hello\"");
    assert_refused(b"tna A\n", "never tells the map's size");
    assert_refused(b"msz 5 5\rtna A\r", "CR alone");
    assert_refused(b"msz 5000 5\ntna A\n", "sides go up to 1024");
    assert_refused(b"zappy-recording 99 {}\n", "format version 99");

    let misspelt_key = b"[{\"changes\": [\n{\"id\": 1, \"postion\": [0, 0]}]}]";
    assert_refused(misspelt_key, "line 2");
}

#[test]
fn a_folder_is_refused_as_one() {
    let failure = load(Path::new("."), None).take_failure().unwrap();
    assert!(failure.contains("folder"), "{failure}");
}

#[test]
fn a_grid_game_steps_both_ways_on_the_same_timeline() {
    // In each step, the ship's x is the number of the step.
    let steps: Vec<String> = (0..5000)
        .map(|x| format!(r#"{{"index": {x}, "changes": {{"id": "ship", "position": [{x}, 0]}}}}"#))
        .collect();
    let feed = load_bytes(steps.join("\n").as_bytes(), None);
    let mut playback = Playback::new(game_of(&feed), Mode::Paused);

    let mut x_after = |transport| {
        playback.command(transport);
        playback.scene().shown_at(0.0)[0].position[0]
    };
    assert_eq!(x_after(Transport::StepEvent(Direction::Forward)), 1.0);
    assert_eq!(x_after(Transport::End), 4999.0);
    assert_eq!(x_after(Transport::StepAction(Direction::Back)), 4998.0);
    assert_eq!(x_after(Transport::Tick(2500.5 * STEP_TICKS)), 2500.0);
}

/// The text of a recording of format 3. Its last step is cut into two pieces.
const FORMAT_3: &str = r#"zappy-recording 3 {"game":"grid","server":"grid","started":"2027-01-01T10:00:00Z"}
0 # 0
0 = {"config":{"gridSize":[8,6]},"images":{"ship.svg":"PHN2Zy8+"}}
0 * {"templates":{"spark":{"shapes":[],"display_once":true}},"changes":[{"id":1,"assetPath":"spark"}]}
100 * {"changes":[]}
200 & {"changes":[{"id":"ship","asset
200 * Path":"ship.svg","state":{"speed":3}}]}
60200 * {"changes":[]}
60200 = {"result":"Done"}
60200 ! ended-by-program
"#;

#[test]
fn format_3_opens_whole_and_plays_at_its_own_pace_without_its_long_waits() {
    let feed = load_bytes(FORMAT_3.as_bytes(), None);
    let history = game_of(&feed);
    assert_eq!(feed.take_notices(), []);
    let board = history.board.as_ref().unwrap();
    assert_eq!(board.zones().board.size, [8.0, 6.0]);
    assert_eq!(*board.image("ship.svg").unwrap(), *b"<svg/>");
    assert_eq!(board.result().as_deref(), Some("Done"));

    let time_scale = &history.index().time_scale;
    assert!((time_scale.seconds_at(2.0 * STEP_TICKS) - 0.2).abs() < 0.001);
    assert!(time_scale.seconds_at(3.0 * STEP_TICKS) <= 0.6);

    let mut playback = Playback::new(Arc::clone(&history), Mode::Paused);
    playback.command(Transport::End);
    let shown = playback.scene().shown_at(playback.scene_tick());
    assert_eq!(shown.len(), 1);
    assert_eq!(&*shown[0].look.asset_path, "ship.svg");
}

#[test]
fn reading_can_stop_soon_after_a_line() {
    const WANTED_LINES: u32 = 1000;
    const LINES: usize = 400_000;

    let log = format!("msz 5 5\n{}", "bct 1 1 2 0 0 0 0 0 0\n".repeat(LINES));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), log).unwrap();
    let wanted = WantedPart {
        games: WantedGames {
            number: Some(1),
            last_line: Some(WANTED_LINES.into()),
        },
        ..WantedPart::default()
    };
    let feed = Feed::default();
    let templates = overlay::Templates::default();
    Loader::start_with(file.path().to_owned(), wanted, templates, feed.clone()).finish();

    let last_line = last_state(&feed).now().line;
    assert!(
        (WANTED_LINES..LINES as u32 / 2).contains(&last_line),
        "{last_line}"
    );
    assert_eq!(feed.progress(), None);
}

#[test]
fn the_game_that_holds_the_last_wanted_line_is_the_last_to_be_offered() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = "msz 5 5\ntna red\nmsz 6 6\ntna blue\nmsz 7 7\nWELCOME\nmsz 9000 9000\n";
    std::fs::write(file.path(), log).unwrap();
    for (line, width) in [(1, 5), (2, 5), (3, 6), (4, 6), (5, 7)] {
        let wanted = WantedPart {
            games: WantedGames {
                number: None,
                last_line: Some(line),
            },
            ..WantedPart::default()
        };
        let feed = Feed::default();
        let templates = overlay::Templates::default();
        Loader::start_with(file.path().to_owned(), wanted, templates, feed.clone()).finish();
        assert!(feed.take_failure().is_none());
        assert_eq!(
            last_state(&feed).size().unwrap().width(),
            width,
            "line {line}"
        );
    }
}
