//! The command as a user or a script runs it.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use demo::{Config, Loopback};
use serde_json::{Value, json};
use strum::VariantArray;
use tempfile::TempDir;

const TWO_GAMES: &str = "WELCOME\nmsz 2 1\ntna =A\npnw #1 0 0 1 1 =A\nplv #1 2\npbc #1 hi\npdi #1\nseg =A\n\
    WELCOME\nmsz 3 1\ntna B\x1b\npnw #0 1 0 1 1 B\x1b\nppo #0 9 9 1\n";

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

fn desk() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("games.log", TWO_GAMES),
        ("empty.log", ""),
        ("large.log", "msz 2000 2000\n"),
        ("early.log", "tna A\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command(folder, arguments).output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}

fn json_of(folder: &TempDir, arguments: &str) -> Value {
    let (_, out, error) = run(folder, arguments);
    serde_json::from_str(&out).unwrap_or_else(|_| panic!("{error}"))
}

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

#[test]
fn what_stops_the_job_gets_one_line_and_status_84() {
    let folder = desk();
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
        (&format!("check -p {}", free_port()), "refused"),
    ] {
        let (status, out, error) = run(&folder, arguments);
        assert!(
            status == 84 && out.is_empty() && error.lines().count() == 1 && error.contains(cause),
            "{arguments}: {error}"
        );
    }
    assert_eq!(
        std::fs::read_to_string(folder.path().join("games.log")).unwrap(),
        TWO_GAMES
    );
    let without_ffmpeg = command(&folder, "render games.log -o out.mp4")
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&without_ffmpeg.stderr).contains("needs ffmpeg"));
    assert!(
        ["--help", "-help"]
            .iter()
            .all(|help| run(&folder, help).1.contains("-h, --host"))
    );
}

#[test]
fn a_mistake_in_the_command_line_is_explained_and_gets_status_84() {
    let folder = desk();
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
        let (status, out, error) = run(&folder, arguments);
        assert_eq!((status, out.as_str()), (84, ""), "{arguments}");
        assert!(error.contains(cause) && error.contains("--help"), "{error}");
    }
}

#[test]
fn state_picks_its_game_and_its_line() {
    let folder = desk();
    let expected = json!({
        "width": 2, "height": 1, "time_unit": null, "north": null, "teams": ["=A"], "winner": null, "tiles": [null, null], "eggs": [],
        "players": [{"id": 1, "team": "=A", "x": 0, "y": 0, "orientation": 1, "level": 1, "inventory": null, "incanting": false}],
    });
    assert_eq!(json_of(&folder, "state games.log --line 4"), expected);
    assert_eq!(json_of(&folder, "state games.log --game 1")["winner"], "=A");
    assert_eq!(json_of(&folder, "state games.log")["width"], 3);
    let grid = json_of(
        &folder,
        &format!(
            "state {} --line 2",
            project("examples/battleship/game.json").display()
        ),
    );
    assert_eq!(
        grid["renderables"].as_array().unwrap().last().unwrap()["id"],
        "sight"
    );
}

#[test]
fn check_names_each_fault_by_its_line_in_the_file() {
    let folder = desk();
    let (status, out, _) = run(&folder, "check games.log");
    assert!(
        status == 1
            && out.contains("error[off-the-map]")
            && out.contains("13 | ppo #0 9 9 1")
            && out.contains("Never seen: bct"),
        "{out}"
    );
    let first = json_of(&folder, "check games.log --game 1 --json");
    assert_eq!(
        (
            &first["errors"],
            &first["findings"][0]["code"],
            &first["findings"][0]["line"]
        ),
        (&json!(0), &json!("level-without-ritual"), &json!(5))
    );
    assert_eq!(run(&folder, "check games.log --game 1").0, 0);

    let demo = Loopback::start(Config::new(8, 12, 1), |_, _| {}).unwrap();
    let live = json_of(
        &folder,
        &format!("check -p {} --seconds 1.5 --risky --json", demo.port()),
    );
    assert_eq!(
        (
            &live["findings"],
            &live["messages"]["suc"],
            &live["messages"]["sbp"]
        ),
        (&json!([]), &json!(1), &json!(1))
    );
}

#[test]
fn a_server_that_dies_during_the_check_fails_it_with_its_last_lines() {
    for (last, status) in [("pfk #1", 1), ("seg A", 0)] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let server = std::thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            stream
                .write_all(
                    format!("WELCOME\nmsz 2 1\ntna A\npnw #1 0 0 1 1 A\n{last}\n").as_bytes(),
                )
                .unwrap();
            BufReader::new(stream)
                .read_line(&mut String::new())
                .unwrap();
        });
        let (got, out, _) = run(&desk(), &format!("check -p {port}"));
        server.join().unwrap();
        assert_eq!(
            (got, out.contains("closed-mid-game")),
            (status, status == 1),
            "{out}"
        );
        assert!(
            out.contains(&format!("3 | tna A\n4 | pnw #1 0 0 1 1 A\n5 | {last}")),
            "{out}"
        );
    }
}

#[test]
fn the_manual_lists_every_code_with_its_severity() {
    let page = std::fs::read_to_string(project("docs/servers.md")).unwrap();
    let (errors, warnings) = page.split_once("### Warnings").unwrap();
    for code in world::Code::VARIANTS {
        let section = if code.severity() == world::Severity::Error {
            errors
        } else {
            warnings
        };
        assert!(
            section.contains(&format!(
                "| `{code}` | {} | {} |",
                code.fault(),
                code.reference()
            )),
            "{code}"
        );
    }
}

#[test]
fn stats_keep_names_as_text_in_every_format() {
    let folder = desk();
    let games = json_of(&folder, "stats games.log --json");
    assert_eq!(
        (&games[0]["winner"], &games[1]["winner"]),
        (&json!("=A"), &Value::Null)
    );
    for (key, value) in [
        ("joined", 1),
        ("deaths", 1),
        ("broadcasts", 1),
        ("max_level", 2),
    ] {
        assert_eq!(games[0]["teams"][0][key], value, "{key}");
    }
    std::fs::create_dir(folder.path().join("cup")).unwrap();
    for name in ["b.log", "a.log", "notes.txt"] {
        std::fs::write(folder.path().join("cup").join(name), TWO_GAMES).unwrap();
    }
    std::fs::write(folder.path().join("cup/0.log"), "").unwrap();
    assert!(
        run(&folder, "stats cup")
            .2
            .contains("left out cup/0.log: the file is empty")
    );
    let cup = json_of(&folder, "stats cup --json");
    assert_eq!(
        (cup.as_array().unwrap().len(), &cup[2]["file"]),
        (4, &json!("cup/b.log"))
    );
    let (csv, table) = (
        run(&folder, "stats games.log --csv").1,
        run(&folder, "stats games.log").1,
    );
    assert!(
        csv.contains("games.log,1,'=A,1,")
            && table.contains("All 2 games")
            && !(csv + &table).contains('\x1b')
    );
}

#[test]
fn record_waits_for_a_server_and_keeps_the_drawing_of_the_manuals_bot() {
    let (folder, port, overlay) = (desk(), free_port(), free_port());
    let mut record = command(
        &folder,
        &format!("record -p {port} -o game.zappy --overlay-port {overlay}"),
    )
    .stderr(Stdio::piped())
    .spawn()
    .unwrap();
    let mut said = BufReader::new(record.stderr.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(said.next().unwrap().contains("waiting"));
    let (mut server, _) = TcpListener::bind(("127.0.0.1", port))
        .unwrap()
        .accept()
        .unwrap();
    server.write_all(b"WELCOME\nmsz 8 8\ntna A\n").unwrap();
    assert!(said.next().unwrap().contains("recording"));

    let page = std::fs::read_to_string(project("docs/overlays.md")).unwrap();
    let bot = page
        .split("```python\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    assert!(bot.lines().count() <= 10);
    assert!(
        Command::new("python3")
            .args(["-c", &bot.replace("4243", &overlay.to_string())])
            .status()
            .unwrap()
            .success()
    );
    server.write_all(b"seg A\n").unwrap();
    assert!(record.wait().unwrap().success());

    let text = String::from_utf8(
        zstd::decode_all(&std::fs::read(folder.path().join("game.zappy")).unwrap()[..]).unwrap(),
    )
    .unwrap();
    for expected in [
        "zappy-recording 2 {",
        "0 < WELCOME\n",
        " > GRAPHIC\n",
        " + {\"sender\":\"scout\"",
        "\"to\":[5.0,4.0]",
        " < seg A\n",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    assert_eq!(json_of(&folder, "state game.zappy")["winner"], "A");
}
