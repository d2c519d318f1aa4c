//! `exam`, with real sockets and the command's own server as the program that is examined.
#![cfg(unix)]

use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const ZAPPY_GUI: &str = env!("CARGO_BIN_EXE_zappy_gui");

const STATUS_SUCCESS: i32 = 0;
const STATUS_FOUND_FAULTS: i32 = 1;
const STATUS_COULD_NOT_RUN: i32 = 84;

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Run {
    /// Returns one check of a JSON report.
    fn check(&self, name: &str) -> Value {
        let report: Value = serde_json::from_str(&self.stdout).expect(&self.stderr);
        let mut checks = report["checks"].as_array().unwrap().iter();
        checks
            .find(|check| check["name"] == name)
            .expect(&self.stdout)
            .clone()
    }
}

/// Runs the command in a folder, with some options and then some words that may hold spaces.
fn run(folder: &TempDir, options: &str, words: &[&str]) -> Run {
    let mut command = Command::new(ZAPPY_GUI);
    command
        .args(options.split_whitespace())
        .args(words)
        .current_dir(folder);
    let output = command.output().unwrap();
    Run {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
fn the_built_in_server_passes() {
    let folder = tempfile::tempdir().unwrap();
    let options = "exam --only joining --only bad-flags --only deaf-bot --only split-command --";
    let run = run(&folder, options, &[ZAPPY_GUI, "server"]);
    assert_eq!(run.status, STATUS_SUCCESS, "{}{}", run.stdout, run.stderr);
    assert!(run.stdout.contains("\n11 passed, in "), "{}", run.stdout);
}

#[test]
fn a_failure_is_in_the_json_in_the_junit_report_and_in_a_recording() {
    let folder = tempfile::tempdir().unwrap();
    let swaps_the_sides = r#"exec "$0" server -p $2 -x $6 -y $4 -n red blue -c 6 -f 200"#;
    let options = "exam --only flag-size --only wrap --json --junit report.xml -o proofs --";
    let exam = run(&folder, options, &["sh", "-c", swaps_the_sides, ZAPPY_GUI]);
    assert_eq!(exam.status, STATUS_FOUND_FAULTS);

    let failure = exam.check("flag-size");
    assert_eq!(failure["result"], "fail");
    assert_eq!(failure["expected"], "`msz 10 12`");
    assert_eq!(failure["got"], "`msz 12 10`");
    assert_eq!(exam.check("wrap")["result"], "skip");
    assert_eq!(exam.check("wrap")["reason"], "`flag-size` failed");

    let report = std::fs::read_to_string(folder.path().join("report.xml")).unwrap();
    assert!(
        report.contains(r#"tests="2" failures="1" skipped="1""#),
        "{report}"
    );
    assert!(report.contains("gui &lt; msz 12 10"), "{report}");

    let recording = failure["recording"].as_str().unwrap();
    let state = run(
        &folder,
        &format!("state {recording} --line {}", failure["line"]),
        &[],
    );
    let state: Value = serde_json::from_str(&state.stdout).expect(&state.stderr);
    assert_eq!(state["width"], 12);
}

#[test]
fn a_crash_is_named_with_its_signal_and_what_the_server_printed() {
    let folder = tempfile::tempdir().unwrap();
    let exam = run(
        &folder,
        "exam --json --",
        &["sh", "-c", "echo oops; kill -KILL $$"],
    );
    assert_eq!(exam.status, STATUS_FOUND_FAULTS);
    let failure = exam.check("starts");
    assert!(
        failure["got"].as_str().unwrap().contains("SIGKILL"),
        "{failure}"
    );
    assert_eq!(failure["server_output"][0], "oops");
    assert_eq!(exam.check("look-order")["reason"], "`starts` failed");
}

#[test]
fn a_command_may_place_the_port_and_the_teams_itself() {
    let folder = tempfile::tempdir().unwrap();
    let server: Vec<&str> = "server -p {port} -x 10 -y 10 -n {team} -c 1 -f 500"
        .split(' ')
        .collect();
    let words = [&[ZAPPY_GUI], &server[..]].concat();
    let exam = run(
        &folder,
        "exam --team a --team b --only slots --only help --json --",
        &words,
    );
    assert_eq!(exam.check("slots")["result"], "pass");
    assert_eq!(exam.check("help")["result"], "skip");
}

#[test]
fn a_running_server_is_examined_after_a_word_about_its_slots() {
    let folder = tempfile::tempdir().unwrap();
    let port = processes::free_port().unwrap();
    let mut server = Command::new(ZAPPY_GUI)
        .args(format!("server -p {port} -x 10 -y 10 -n a b -c 4 -f 200").split(' '))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while std::net::TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert_eq!(server.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let exam = run(
        &folder,
        &format!("exam -p {port} --team a --team b --only broadcast --json"),
        &[],
    );
    server.kill().unwrap();
    server.wait().unwrap();

    assert_eq!(exam.check("broadcast")["result"], "pass");
    assert!(
        exam.stderr.contains("takes player slots"),
        "{}",
        exam.stderr
    );
}

#[test]
fn an_exam_that_cannot_be_held_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let mistakes = [
        ("exam", "required"),
        ("exam -- ./nowhere", "cannot start ./nowhere"),
        ("exam --only looks -- true", "no check and no area"),
        (
            "exam --junit nowhere/report.xml -- true",
            "nowhere/report.xml",
        ),
        ("exam -- true {team}", "{port}"),
    ];
    for (options, cause) in mistakes {
        let exam = run(&folder, options, &[]);
        assert_eq!(exam.status, STATUS_COULD_NOT_RUN, "{options}");
        assert!(exam.stderr.contains(cause), "{options}: {}", exam.stderr);
    }
}
