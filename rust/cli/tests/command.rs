//! The command as a user or a script runs it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use demo::{Config, Loopback};
use processes::free_port;
use serde_json::{Value, json};
use strum::VariantArray;
use tempfile::TempDir;
use world::{Code, Severity};

/// The first team's name is a formula to a spreadsheet, and the second's steers a terminal. Line 5
/// has a level with no ritual, and line 13 a position off the map.
const TWO_GAMES: &str = "\
WELCOME
msz 2 1
tna =A
pnw #1 0 0 1 1 =A
plv #1 2
pbc #1 hi
pdi #1
seg =A
WELCOME
msz 3 1
tna B\x1b
pnw #0 1 0 1 1 B\x1b
ppo #0 9 9 1
";

const STATUS_SUCCESS: i32 = 0;
const STATUS_FOUND_ERRORS: i32 = 1;
const STATUS_COULD_NOT_RUN: i32 = 84;

/// A temporary folder with a few logs, in which the command is run.
struct Folder(TempDir);

/// What one run of the command gave.
struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("games.log", TWO_GAMES);
        folder.write("empty.log", "");
        folder.write("large.log", "msz 2000 2000\n");
        folder.write("early.log", "tna A\n");
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// Prepares the command, with no display on which it could open a window.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Runs the command, and returns the JSON that it prints.
    fn json(&self, arguments: &str) -> Value {
        let run = self.run(arguments);
        serde_json::from_str(&run.stdout).expect(&run.stderr)
    }
}

fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[test]
fn what_stops_the_job_gets_one_line_and_status_84() {
    let folder = Folder::new();
    let check_of_closed_port = format!("check -p {}", free_port().unwrap());
    for (arguments, cause) in [
        ("demo", "no display"),
        ("missing.log", "no such file"),
        ("early.log", "never tells the map's size"),
        ("state empty.log", "the file is empty"),
        ("check .", "a folder"),
        ("stats large.log", "sides go up to 1024"),
        ("state games.log --game 3", "the file holds 2"),
        ("state games.log --line 99", "the last is 13"),
        (
            "state games.log --game 1 --line 10",
            "game 1 ends at line 8",
        ),
        ("record -p 1 -o games.log", "this file exists"),
        (
            "record -p 1 -o no/such/folder.zappy",
            "no/such/folder.zappy",
        ),
        ("render games.log -o out.bmp", ".png, .avi, .mp4 or .gif"),
        (&check_of_closed_port, "refused"),
    ] {
        let run = folder.run(arguments);
        assert_eq!(run.status, STATUS_COULD_NOT_RUN, "{arguments}");
        assert_eq!(run.stdout, "", "{arguments}");
        assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
        assert_contains(&run.stderr, cause);
    }

    // `record` has left the existing file alone.
    let games = std::fs::read_to_string(folder.path("games.log")).unwrap();
    assert_eq!(games, TWO_GAMES);
}

#[test]
fn a_video_says_that_it_needs_ffmpeg() {
    let folder = Folder::new();
    let mut render = folder.command("render games.log -o out.mp4");
    let output = render.env("PATH", "").output().unwrap();
    assert_contains(&String::from_utf8_lossy(&output.stderr), "needs ffmpeg");
}

#[test]
fn help_is_given_with_one_dash_or_two() {
    let folder = Folder::new();
    assert_contains(&folder.run("--help").stdout, "-h, --host");
    assert_contains(&folder.run("-help").stdout, "-h, --host");
}

#[test]
fn a_mistake_in_the_command_line_is_explained_and_gets_status_84() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("-p 70000", "from 1 to 65535"),
        ("-h localhost", "--port"),
        ("--nonsense", "--nonsense"),
        ("demo --size 2000", "1024"),
        ("stats games.log --jsno", "--json"),
        ("render games.log -o a.avi --to 1:x", "as in 1:30"),
        ("chek -p 4242", "did you mean `check`?"),
        ("recrod", "did you mean `record`?"),
        ("frobnicate games.log", "neither a command nor a file"),
    ] {
        let run = folder.run(arguments);
        assert_eq!(run.status, STATUS_COULD_NOT_RUN, "{arguments}");
        assert_eq!(run.stdout, "", "{arguments}");
        assert_contains(&run.stderr, cause);
        assert_contains(&run.stderr, "--help");
    }
}

#[test]
fn state_picks_its_game_and_its_line() {
    let folder = Folder::new();
    let expected = json!({
        "width": 2,
        "height": 1,
        "time_unit": null,
        "north": null,
        "teams": ["=A"],
        "winner": null,
        "tiles": [null, null],
        "eggs": [],
        "players": [{
            "id": 1,
            "team": "=A",
            "x": 0,
            "y": 0,
            "orientation": 1,
            "level": 1,
            "inventory": null,
            "incanting": false,
        }],
    });
    assert_eq!(folder.json("state games.log --line 4"), expected);
    assert_eq!(folder.json("state games.log --game 1")["winner"], "=A");
    assert_eq!(folder.json("state games.log")["width"], 3);
}

#[test]
fn state_picks_a_step_of_a_grid_game() {
    let game = project_path("examples/battleship/game.json");
    let state = Folder::new().json(&format!("state {} --line 2", game.display()));
    let renderables = state["renderables"].as_array().unwrap();
    assert_eq!(renderables.last().unwrap()["id"], "sight");
}

#[test]
fn check_names_each_fault_by_its_line_in_the_file() {
    let run = Folder::new().run("check games.log");
    assert_eq!(run.status, STATUS_FOUND_ERRORS);
    assert_contains(&run.stdout, "error[off-the-map]");
    assert_contains(&run.stdout, "13 | ppo #0 9 9 1");
    assert_contains(&run.stdout, "Never seen: bct");
}

#[test]
fn a_warning_alone_does_not_fail_the_check() {
    let folder = Folder::new();
    let report = folder.json("check games.log --game 1 --json");
    assert_eq!(report["errors"], 0);
    assert_eq!(report["findings"][0]["code"], "level-without-ritual");
    assert_eq!(report["findings"][0]["line"], 5);
    assert_eq!(
        folder.run("check games.log --game 1").status,
        STATUS_SUCCESS
    );
}

#[test]
fn the_demo_server_passes_a_live_check() {
    let demo = Loopback::start(Config::new(8, 12, 1), |_, _| {}).unwrap();
    let arguments = format!("check -p {} --seconds 1.5 --risky --json", demo.port());
    let report = Folder::new().json(&arguments);
    assert_eq!(report["findings"], json!([]));
    assert_eq!(report["messages"]["suc"], 1);
    assert_eq!(report["messages"]["sbp"], 1);
}

/// Checks a server that closes after `last_line`, and makes sure that its last lines are quoted.
fn check_server_that_closes_after(last_line: &str) -> Run {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let game = format!("WELCOME\nmsz 2 1\ntna A\npnw #1 0 0 1 1 A\n{last_line}\n");
    let server = std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        stream.write_all(game.as_bytes()).unwrap();
        let mut graphic = String::new();
        BufReader::new(stream).read_line(&mut graphic).unwrap();
    });

    let run = Folder::new().run(&format!("check -p {port}"));
    server.join().unwrap();
    let last_lines = format!("3 | tna A\n4 | pnw #1 0 0 1 1 A\n5 | {last_line}");
    assert_contains(&run.stdout, &last_lines);
    run
}

#[test]
fn a_server_that_dies_during_the_check_fails_it_with_its_last_lines() {
    let run = check_server_that_closes_after("pfk #1");
    assert_eq!(run.status, STATUS_FOUND_ERRORS);
    assert_contains(&run.stdout, "closed-mid-game");
}

#[test]
fn a_server_may_close_once_a_team_has_won() {
    let run = check_server_that_closes_after("seg A");
    assert_eq!(run.status, STATUS_SUCCESS);
    assert!(!run.stdout.contains("closed-mid-game"), "{}", run.stdout);
}

#[test]
fn the_manual_lists_every_code_with_its_severity() {
    let page = std::fs::read_to_string(project_path("docs/servers.md")).unwrap();
    let (errors, warnings) = page.split_once("### Warnings").unwrap();
    for code in Code::VARIANTS {
        let section = if code.severity() == Severity::Error {
            errors
        } else {
            warnings
        };
        let row = format!("| `{code}` | {} | {} |", code.fault(), code.reference());
        assert!(section.contains(&row), "the manual lacks {row}");
    }
}

#[test]
fn stats_count_what_each_team_did() {
    let games = Folder::new().json("stats games.log --json");
    assert_eq!(games[0]["winner"], "=A");
    assert_eq!(games[1]["winner"], Value::Null);

    let team = &games[0]["teams"][0];
    assert_eq!(team["joined"], 1);
    assert_eq!(team["deaths"], 1);
    assert_eq!(team["broadcasts"], 1);
    assert_eq!(team["max_level"], 2);
}

#[test]
fn stats_of_a_folder_take_its_logs_in_order_and_name_those_left_out() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("cup")).unwrap();
    folder.write("cup/b.log", TWO_GAMES);
    folder.write("cup/a.log", TWO_GAMES);
    folder.write("cup/notes.txt", TWO_GAMES);
    folder.write("cup/0.log", "");

    let run = folder.run("stats cup");
    assert_contains(&run.stderr, "left out cup/0.log: the file is empty");
    let games = folder.json("stats cup --json");
    assert_eq!(games.as_array().unwrap().len(), 4);
    assert_eq!(games[2]["file"], "cup/b.log");
}

#[test]
fn stats_keep_names_as_text_in_every_format() {
    let folder = Folder::new();
    let csv = folder.run("stats games.log --csv").stdout;
    assert_contains(&csv, "games.log,1,'=A,1,");
    assert!(!csv.contains('\x1b'));

    let table = folder.run("stats games.log").stdout;
    assert_contains(&table, "All 2 games");
    assert!(!table.contains('\x1b'));
}

/// Runs the first Python example of the manual's page on overlays, against this port.
fn run_the_manuals_bot(overlay_port: u16) {
    let page = std::fs::read_to_string(project_path("docs/overlays.md")).unwrap();
    let (_, from_example) = page.split_once("```python\n").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    assert!(example.lines().count() <= 10);

    let program = example.replace("4243", &overlay_port.to_string());
    let status = Command::new("python3").args(["-c", &program]).status();
    assert!(status.unwrap().success());
}

#[test]
fn record_waits_for_a_server_and_keeps_the_drawing_of_the_manuals_bot() {
    let folder = Folder::new();
    let server_port = free_port().unwrap();
    let overlay_port = free_port().unwrap();
    let arguments = format!("record -p {server_port} -o game.zappy --overlay-port {overlay_port}");
    let mut record = folder
        .command(&arguments)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(record.stderr.take().unwrap()).lines();
    let mut next_message = || messages.next().unwrap().unwrap();
    assert_contains(&next_message(), "waiting");

    let listener = TcpListener::bind(("127.0.0.1", server_port)).unwrap();
    let (mut server, _) = listener.accept().unwrap();
    server.write_all(b"WELCOME\nmsz 8 8\ntna A\n").unwrap();
    assert_contains(&next_message(), "recording");

    run_the_manuals_bot(overlay_port);
    server.write_all(b"seg A\n").unwrap();
    assert!(record.wait().unwrap().success());

    let recording = std::fs::File::open(folder.path("game.zappy")).unwrap();
    let text = String::from_utf8(zstd::decode_all(recording).unwrap()).unwrap();
    assert_contains(&text, "zappy-recording 2 {");
    assert_contains(&text, "0 < WELCOME\n");
    assert_contains(&text, " > GRAPHIC\n");
    assert_contains(&text, r#" + {"sender":"scout""#);
    assert_contains(&text, r#""to":[5.0,4.0]"#);
    assert_contains(&text, " < seg A\n");
    assert_eq!(folder.json("state game.zappy")["winner"], "A");
}

const TEMPLATES: &str =
    r#"{"ship": {"display_name": "Ship", "speed": 14.2, "shapes": {"Circle": {"r": 0.3}}}}"#;

#[test]
fn templates_come_from_the_option_or_else_from_the_variable() {
    let folder = Folder::new();
    folder.write("templates.json", TEMPLATES);
    folder.write(
        "game.json",
        r#"{"changes": {"id": 1, "assetPath": "ship", "speed": 2}}"#,
    );
    assert_contains(&folder.run("state game.json").stderr, "unknown key `speed`");

    let state = folder.json("state game.json --templates templates.json");
    assert_eq!(state["renderables"][0]["state"], json!({"speed": 2}));

    let with_variable = |file: &str| {
        let mut command = folder.command("state game.json");
        command.env("GRAPH_TEMPLATES", file).output().unwrap()
    };
    let printed: Value = serde_json::from_slice(&with_variable("templates.json").stdout).unwrap();
    assert_eq!(printed, state);
    let refusal = String::from_utf8(with_variable("gone.json").stderr).unwrap();
    assert_contains(&refusal, "GRAPH_TEMPLATES: gone.json: no such file");
}

#[test]
fn record_takes_a_grid_game_with_no_server_and_damage_costs_only_its_own_steps() {
    let folder = Folder::new();
    folder.write("templates.json", TEMPLATES);
    let port = free_port().unwrap();
    let arguments =
        format!("record --overlay-port {port} --templates templates.json -o game.zappy");
    let mut record = folder
        .command(&arguments)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut messages = BufReader::new(record.stderr.take().unwrap()).lines();
    assert_contains(&messages.next().unwrap().unwrap(), "waiting for a program");

    let mut program = std::net::TcpStream::connect(("127.0.0.1", port)).unwrap();
    for speed in 1..=3000 {
        writeln!(
            program,
            r#"{{"id": 1, "assetPath": "ship", "speed": {speed}}}"#
        )
        .unwrap();
    }
    drop(program);
    assert!(record.wait().unwrap().success());
    assert_contains(&messages.last().unwrap().unwrap(), "saved game.zappy");

    let speed =
        |arguments: &str| folder.json(arguments)["renderables"][0]["state"]["speed"].clone();
    assert_eq!(speed("state game.zappy"), 3000);
    assert_eq!(speed("state game.zappy --line 17"), 17);
    assert_contains(
        &folder.run("state game.zappy --line 3001").stderr,
        "there is no step 3001",
    );
    assert_contains(
        &folder.run("check game.zappy").stderr,
        "this is a grid game",
    );

    let mut bytes = std::fs::read(folder.path("game.zappy")).unwrap();
    assert!(
        zstd::decode_all(&bytes[..])
            .unwrap()
            .starts_with(b"zappy-recording 3 {")
    );
    // One of these lies in the header, and the other among the steps.
    let middle = bytes.len() / 2;
    bytes[20] ^= 1;
    bytes[middle] ^= 1;
    std::fs::write(folder.path("damaged.zappy"), bytes).unwrap();
    assert_eq!(speed("state damaged.zappy --line 2999"), 2999);
    assert_contains(
        &folder.run("state damaged.zappy").stderr,
        "is damaged: steps ",
    );
}
