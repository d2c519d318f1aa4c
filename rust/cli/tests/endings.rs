//! What `record` and `check` say of each way in which a game can end.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const OPENING: &str = "WELCOME\nmsz 5 5\ntna red\npnw #1 0 0 1 1 red\n";
const FAILURE: i32 = 84;

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
    command.args(arguments.split(' ')).current_dir(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Starts the command on a port of ours, and sends it `text` as its server.
fn serve(folder: &TempDir, arguments: &str, text: &str) -> (Child, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let child = command(folder, &format!("{arguments} -h 127.0.0.1 -p {port}"))
        .spawn()
        .unwrap();
    let (mut server, _) = listener.accept().unwrap();
    server.write_all(text.as_bytes()).unwrap();
    (child, server)
}

/// Records a server that sends `text` and dies. Returns the status and the last message.
fn record(folder: &TempDir, text: &str) -> (i32, String) {
    let (child, server) = serve(folder, "record -o game.zappy", text);
    server.shutdown(std::net::Shutdown::Write).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    let last_message = said.lines().last().unwrap().to_owned();
    (output.status.code().unwrap(), last_message)
}

fn json(folder: &TempDir, arguments: &str) -> Value {
    let output = command(folder, arguments).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

fn closed_mid_game(report: &Value) -> Option<&Value> {
    let mut findings = report["findings"].as_array().unwrap().iter();
    findings.find(|finding| finding["code"] == "closed-mid-game")
}

#[test]
fn a_server_that_dies_fails_the_recording_which_is_kept_and_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let (status, said) = record(&folder, &format!("{OPENING}seg re"));
    assert_eq!(status, FAILURE);
    assert!(said.contains("closed the connection") && said.contains("game.zappy"));
    assert!(!said.contains("saved"));

    let report = json(&folder, "check game.zappy --json");
    let finding = closed_mid_game(&report).unwrap();
    assert_eq!(finding["text"], "pnw #1 0 0 1 1 red");
    assert_eq!(json(&folder, "state game.zappy")["winner"], Value::Null);
}

#[test]
fn a_server_may_close_after_a_win() {
    for last_line in ["seg red\n", "seg red"] {
        let folder = tempfile::tempdir().unwrap();
        let (status, said) = record(&folder, &format!("{OPENING}{last_line}"));
        assert_eq!(status, 0);
        assert!(said.contains("saved game.zappy"));
        let report = json(&folder, "check game.zappy --json");
        assert_eq!(closed_mid_game(&report), None);
        assert!(report["notes"].to_string().contains("a team won"));
    }
}

#[test]
fn a_game_past_a_limit_or_replaced_by_another_fails_the_recording() {
    let teams: String = (0..=world::Limit::TEAMS)
        .map(|number| format!("tna team{number}\n"))
        .collect();
    for (text, cause) in [
        ("WELCOME\nmsz 5000 5\n".to_owned(), "sides go up to"),
        (format!("{OPENING}{teams}seg red\n"), "teams"),
        (format!("{OPENING}{OPENING}seg red\n"), "another game"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (status, said) = record(&folder, &text);
        assert_eq!(status, FAILURE);
        assert!(said.contains(cause), "{said}");
        assert!(folder.path().join("game.zappy").exists());
    }
}

#[cfg(unix)]
#[test]
fn the_users_own_stop_is_a_success_and_no_finding() {
    let folder = tempfile::tempdir().unwrap();
    let (mut child, _server) = serve(&folder, "record -o game.zappy", OPENING);
    let mut messages = BufReader::new(child.stderr.take().unwrap());
    let mut said = String::new();
    messages.read_line(&mut said).unwrap();
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    messages.read_to_string(&mut said).unwrap();
    assert!(child.wait().unwrap().success());
    assert!(
        said.contains("saved game.zappy: the user stopped"),
        "{said}"
    );

    let report = json(&folder, "check game.zappy --json");
    assert_eq!(closed_mid_game(&report), None);
    assert!(report["notes"].to_string().contains("the user stopped"));
}
