//! `play --games`, and `stats` on its folder.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Short games on a small map.
const PLAY: &str = "play -x 10 -y 10 -c 2 --max-ticks 1500";
/// A bot that joins its team, and then only looks about until it starves.
const IDLE_BOT: &str = "exec 3<>/dev/tcp/$6/$2; read <&3; echo $4 >&3; read <&3; read <&3
    while echo Look >&3 && read reply <&3 && [[ $reply != dead ]]; do :; done";
const FAILURE: i32 = 84;
/// Nothing here takes nearly this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(120);

fn command(home: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
    command.args(arguments.split(' ')).current_dir(home);
    command
}

fn run(home: &TempDir, arguments: &str) -> Output {
    command(home, arguments).output().unwrap()
}

#[track_caller]
fn json_of(output: &Output) -> Value {
    assert!(output.status.success(), "{}", messages_of(output));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn messages_of(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[track_caller]
fn expect_failure(output: &Output, cause: &str) {
    assert_eq!(output.status.code(), Some(FAILURE));
    assert!(
        messages_of(output).contains(cause),
        "{}",
        messages_of(output)
    );
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for entry in folder.read_dir().into_iter().flatten() {
        names.push(entry.unwrap().file_name().into_string().unwrap());
    }
    names.sort();
    names
}

#[test]
fn equal_bots_win_one_game_of_each_pair_and_stats_agrees() {
    let home = tempfile::tempdir().unwrap();
    let played = json_of(&run(
        &home,
        &format!("{PLAY} a=demo b=demo --games 6 -o runs --seed 7 --json"),
    ));
    assert_eq!(played["verdict"], "too close to call after 6 games");
    assert_eq!(played["teams"][0]["score"], 0.5);
    assert_eq!(played["teams"][0]["levels"], played["teams"][1]["levels"]);
    assert_eq!(json_of(&run(&home, "stats runs --summary --json")), played);

    let names = names_in(&home.path().join("runs"));
    assert_eq!(names.len(), 7);
    assert_eq!(names[5..], ["game-00006-seed-9.zappy", "series.json"]);
    let printed = String::from_utf8(run(&home, "stats runs").stdout).unwrap();
    assert!(
        printed.ends_with("Verdict: too close to call after 6 games\n"),
        "{printed}"
    );
}

#[test]
fn shards_add_up_to_the_whole_round_robin() {
    let home = tempfile::tempdir().unwrap();
    let series = format!("{PLAY} a=demo b=demo c=demo --games 12 --json");
    let whole = json_of(&run(&home, &format!("{series} -o whole")));
    assert_eq!(whole["matchups"].as_array().unwrap().len(), 3);

    let half = json_of(&run(&home, &format!("{series} -o parts --shard 2/2")));
    assert_eq!(half["games"], 6);
    assert_eq!(
        json_of(&run(&home, &format!("{series} -o parts --shard 1/2"))),
        whole
    );
}

#[test]
fn a_clear_answer_stops_the_series_after_a_whole_round() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("idle.sh"), IDLE_BOT).unwrap();
    let arguments = format!("{PLAY} new=demo --games 1000 -o runs --stop-early --json -j 3");
    let play = || {
        json_of(
            &command(&home, &arguments)
                .arg("old=bash idle.sh")
                .output()
                .unwrap(),
        )
    };

    let played = play();
    assert_eq!(played["verdict"], "new beats old");
    let games = played["games"].as_u64().unwrap();
    assert!(games < 100 && games.is_multiple_of(2), "{games}");
    assert_eq!(play(), played);
}

#[test]
fn an_interrupted_series_keeps_its_whole_games_and_resumes() {
    let home = tempfile::tempdir().unwrap();
    let runs = home.path().join("runs");
    let series = format!("{PLAY} a=demo b=demo -o runs --json");
    let mut endless = command(&home, &format!("{series} --games 1000000"));
    let child = endless
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = runs.join("game-00001-seed-1.zappy");
    let started = Instant::now();
    while !first.exists() && started.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(5));
    }
    let interrupt = format!("kill -INT {}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    expect_failure(
        &child.wait_with_output().unwrap(),
        "the same command resumes it",
    );
    let names = names_in(&runs);
    assert!(
        names.iter().all(|name| !name.ends_with(".part")),
        "{names:?}"
    );

    // No more games were begun than this, whatever the number of cores.
    let games = 2 * (names.len() + std::thread::available_parallelism().unwrap().get());
    let first_bytes = std::fs::read(&first).unwrap();
    let resumed = json_of(&run(&home, &format!("{series} --games {games}")));
    assert_eq!(resumed["games"], games);
    assert_eq!(resumed["teams"][0]["score"], 0.5);
    assert_eq!(std::fs::read(&first).unwrap(), first_bytes);
}

#[test]
fn a_series_that_cannot_be_played_says_why_and_mixes_no_results() {
    let home = tempfile::tempdir().unwrap();
    let play = |rest: &str| run(&home, &format!("{PLAY} {rest} --games 2 -o runs"));
    expect_failure(&play("a=demo"), "two teams or more");
    expect_failure(&play("a=demo b=false"), "game-0000");
    assert_eq!(names_in(&home.path().join("runs")), ["series.json"]);

    assert!(play("a=demo b=demo").status.success());
    expect_failure(&play("a=demo b=demo --seed 5"), "played with seed 1, not 5");
    expect_failure(&play("a=demo c=demo"), "played with teams");
    std::fs::remove_file(home.path().join("runs/series.json")).unwrap();
    expect_failure(&play("a=demo b=demo"), "not from a series");
}
