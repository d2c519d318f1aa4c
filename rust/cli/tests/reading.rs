//! How the verbs take their files: from standard input, from folders, and with damage.

use std::io::Write;
use std::process::{Command, Stdio};

use files::{Channel, Header, Recorder};
use serde_json::{Value, json};
use tempfile::TempDir;
use world::Ending;

const UNWON: &str = "WELCOME\nmsz 4 4\ntna A\npnw #1 0 0 1 1 A\n";
const WON: &str = "WELCOME\nmsz 4 4\ntna A\npnw #1 0 0 1 1 A\nseg A\n";
const ENDING_COLUMN: usize = 23;

/// A folder in which the command is run.
struct Folder(TempDir);

struct Answer {
    status: Option<i32>,
    out: String,
    error: String,
}

impl Answer {
    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.error)
    }

    /// Returns one key of each game that `stats --json` has printed.
    #[track_caller]
    fn of_each_game(&self, key: &str) -> Value {
        let games = self.json();
        let games = games.as_array().unwrap();
        games.iter().map(|game| game[key].clone()).collect()
    }
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn record(&self, name: &str, server: &str, lines: &str, ending: Option<Ending>) {
        let mut recorder = Recorder::new(&Header::now(server));
        for line in lines.lines() {
            recorder.add(0, Channel::Received, line.as_bytes());
        }
        if let Some(ending) = ending {
            recorder.add(0, Channel::Ended, ending.to_string().as_bytes());
        }
        let file = std::fs::File::create(self.0.path().join(name)).unwrap();
        recorder.start(file, |error| panic!("{error}"));
    }

    fn run(&self, arguments: &str) -> Answer {
        self.run_with_input(arguments, b"")
    }

    fn run_with_input(&self, arguments: &str, input: &[u8]) -> Answer {
        let mut child = Command::new(env!("CARGO_BIN_EXE_zappy_gui"))
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Answer {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            error: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

#[test]
fn a_dash_is_standard_input() {
    let folder = Folder::new();
    let packed = zstd::encode_all(WON.as_bytes(), 1).unwrap();
    for input in [WON.as_bytes(), &packed] {
        let run = |arguments| folder.run_with_input(arguments, input);
        assert_eq!(run("state -").json()["winner"], "A");
        assert_eq!(run("stats - --json").of_each_game("winner"), json!(["A"]));
        assert_eq!(run("check - --json").json()["errors"], 0);
    }
    let empty = folder.run("state -").error;
    assert!(empty.contains("standard input: the file is empty"));
}

#[test]
fn a_log_named_like_a_grid_game_is_still_a_log() {
    let folder = Folder::new();
    folder.write("game.json", WON);
    assert_eq!(folder.run("state game.json").json()["winner"], "A");
}

#[test]
fn timestamps_are_the_clock_and_typed_requests_are_no_fault() {
    let folder = Folder::new();
    folder.write(
        "game.log",
        "[23:59:58.0] WELCOME\r\n[23:59:58.5] GRAPHIC\r\n[23:59:59.0] msz 4 4\r\n\
         [23:59:59.0] tna A\r\n[23:59:59.5] tna\r\n[00:00:01.5] smg bye\r\nDone.\r\n",
    );
    let stats = folder.run("stats game.log --json");
    assert_eq!(stats.of_each_game("seconds"), json!([2.5]));
    assert_eq!(stats.of_each_game("times_estimated"), json!([false]));
    let check = folder.run("check game.log --json").json();
    assert_eq!(check["findings"], json!([]));
}

#[test]
fn every_verb_says_that_a_file_is_damaged_even_when_it_fails() {
    let folder = Folder::new();
    folder.record("game.zappy", "s", WON, None);
    let mut recording = std::fs::read(folder.0.path().join("game.zappy")).unwrap();
    *recording.last_mut().unwrap() ^= 1;
    folder.write("game.zappy", recording);
    for verb in [
        "state",
        "check",
        "stats",
        "state --line 9",
        "stats --game 2",
    ] {
        let error = folder.run(&format!("{verb} game.zappy")).error;
        assert!(error.contains("damaged after line 5"), "{verb}: {error}");
    }
    assert_eq!(folder.run("state game.zappy").json()["winner"], "A");
}

#[test]
fn a_last_line_that_may_name_another_player_is_not_believed_in_silence() {
    let folder = Folder::new();
    folder.write("game.log", format!("{UNWON}pnw #12 1 1 1 1 A\npdi #1"));
    let state = folder.run("state game.log");
    assert_eq!(state.status, Some(0));
    assert!(state.error.contains("`pdi #1`, has no newline"));
}

#[test]
fn a_file_that_is_left_out_adds_no_game() {
    let folder = Folder::new();
    folder.write("good.log", WON);
    folder.write("wide.log", format!("{WON}WELCOME\nmsz 2000 9\ntna B\n"));
    let stats = folder.run("stats . --json");
    assert_eq!(stats.of_each_game("file"), json!(["./good.log"]));
    assert!(stats.error.contains("left out ./wide.log"));
}

#[test]
fn a_demo_counts_only_when_it_is_named() {
    let folder = Folder::new();
    folder.record("a.zappy", "demo", WON, None);
    folder.record("b.zappy", "demo:4242", WON, None);
    let stats = folder.run("stats . --json");
    assert_eq!(stats.of_each_game("file"), json!(["./b.zappy"]));
    assert!(stats.error.contains("left out ./a.zappy: it is a demo"));
    let named = folder.run("stats a.zappy --json");
    assert_eq!(named.of_each_game("file"), json!(["a.zappy"]));
}

#[test]
fn a_folder_stands_for_its_compressed_logs_and_counts_each_once() {
    let folder = Folder::new();
    folder.write("a.log", WON);
    for name in ["a.log.zst", "b.log.zst", "c.GZ", "d.tar.gz"] {
        folder.write(name, zstd::encode_all(WON.as_bytes(), 1).unwrap());
    }
    let stats = folder.run("stats . --json");
    let expected = json!(["./a.log", "./b.log.zst", "./c.GZ"]);
    assert_eq!(stats.of_each_game("file"), expected);
    assert!(stats.error.contains("compressed copy of ./a.log"));
}

#[test]
fn stats_show_how_each_game_ended() {
    let folder = Folder::new();
    folder.record("a.zappy", "s", UNWON, Some(Ending::ClosedByServer));
    folder.record("b.zappy", "s", WON, Some(Ending::StoppedByUser));
    folder.record("c.zappy", "s", UNWON, None);
    folder.write("d.log", WON);

    let endings = folder.run("stats . --json").of_each_game("ending");
    assert_eq!(endings, json!(["closed-by-server", "won", null, "won"]));

    let csv = folder.run("stats . --csv").out;
    // Scripts count the columns, so this one keeps its place.
    let cells: Vec<_> = csv
        .lines()
        .filter_map(|row| row.split(',').nth(ENDING_COLUMN))
        .collect();
    assert_eq!(cells, ["ending", "closed-by-server", "won", "", "won"]);

    let tables = folder.run("stats .").out;
    assert!(tables.contains("game 1: no winner after 0:00.0 (server closed)"));
    assert!(
        tables.contains("  a.zappy, game 1       -  0:00.0  server closed\n"),
        "{tables}"
    );
}
