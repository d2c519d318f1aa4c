//! `server` and `play`, with real sockets and real programs as bots.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

const FORAGER: &str = concat!(
    "red=python3 ",
    env!("CARGO_MANIFEST_DIR"),
    "/../../examples/forager.py"
);

/// How the bots below begin. They are bash scripts, whose descriptor 3 is the server.
const JOIN: &str = "exec 3<>/dev/tcp/$6/$2; read <&3; echo $4 >&3; read <&3; read <&3";

/// Nothing here takes nearly this long, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

const STATUS_COULD_NOT_RUN: i32 = 84;

/// A temporary folder in which the command is run.
struct Folder(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

/// A command that runs in the background, and is killed when the test ends.
struct Background(Child);

impl Drop for Background {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Makes a folder with `bot.sh`, which joins its team and then runs a script.
    fn with_bot(script: &str) -> Self {
        let folder = Self::new();
        std::fs::write(
            folder.0.path().join("bot.sh"),
            format!("{JOIN}\n{script}\n"),
        )
        .unwrap();
        folder
    }

    /// Prepares the command. Each team is one argument, and so is each word of the rest.
    fn command(&self, arguments: &str, teams: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
        command.args(arguments.split_whitespace()).args(teams);
        command.current_dir(&self.0);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, arguments: &str, teams: &[&str]) -> Run {
        let output = self.command(arguments, teams).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Returns the lines of `game.zappy` after its header.
    fn recorded_lines(&self) -> Vec<String> {
        let file = std::fs::File::open(self.0.path().join("game.zappy")).unwrap();
        let text = String::from_utf8(zstd::decode_all(file).unwrap()).unwrap();
        let lines = text.lines().skip(1);
        // Where the checkpoints fall depends on the real time.
        let is_checkpoint = |line: &str| line.split(' ').nth(1) == Some("#");
        lines
            .filter(|line| !is_checkpoint(line))
            .map(String::from)
            .collect()
    }

    fn count_recorded(&self, text: &str) -> usize {
        let lines = self.recorded_lines();
        lines.iter().filter(|line| line.contains(text)).count()
    }

    fn assert_no_findings(&self, arguments: &str) {
        let run = self.run(&format!("check --json {arguments}"), &[]);
        let verdict: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        assert_eq!(verdict["findings"], Value::Array(Vec::new()));
    }

    /// Starts a server on a free port, and returns that port too.
    fn serve(&self, arguments: &str) -> (Background, u16) {
        let mut command = self.command(&format!("server -p 0 {arguments}"), &[]);
        let mut server = Background(command.stderr(Stdio::piped()).spawn().unwrap());
        let mut line = String::new();
        let mut stderr = BufReader::new(server.0.stderr.as_mut().unwrap());
        stderr.read_line(&mut line).unwrap();
        let address = line.split("127.0.0.1:").nth(1).expect(&line);
        let port = address.split(',').next().unwrap().parse().unwrap();
        (server, port)
    }
}

fn connect(port: u16, first_lines: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(first_lines.as_bytes()).unwrap();
    stream
}

fn wait_until(what: &str, is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_server_refuses_what_the_reference_refuses() {
    let folder = Folder::new();
    for arguments in [
        "-p 0 -y 10 -n a -c 1",
        "-p 0 -x 9 -y 10 -n a -c 1",
        "-p 0 -x 10 -y 43 -n a -c 1",
        "-p 0 -x 10 -y 10 -n a -c 0",
        "-p 0 -x 10 -y 10 -n a -c 1 -f 10001",
        "-p 0 -x 10 -y 10 -n a a -c 1",
        "-p 0 -x 10 -y 10 -n GRAPHIC -c 1",
        "-p 70000 -x 10 -y 10 -n a -c 1",
    ] {
        let run = folder.run(&format!("server {arguments}"), &[]);
        assert_eq!(run.status, STATUS_COULD_NOT_RUN, "{arguments}");
    }
}

#[test]
fn a_bot_lives_and_dies_on_the_server_while_others_never_read() {
    let folder = Folder::new();
    let (_server, port) = folder.serve("-x 42 -y 42 -n red blue -c 2 -f 5000");
    let _deaf_observer = connect(port, &format!("GRAPHIC\n{}", "mct\n".repeat(2000)));
    let _silent_client = connect(port, "");

    let mut told = String::new();
    let mut bot = connect(port, "blue\nLeft\nConnect_nbr\n");
    bot.read_to_string(&mut told).unwrap();
    assert_eq!(told, "WELCOME\n1\n42 42\nok\n1\ndead\n");
}

#[test]
fn our_own_check_finds_nothing_wrong_with_the_server() {
    let folder = Folder::new();
    let (_server, port) = folder.serve("-x 10 -y 10 -n red -c 2");
    let _bot = connect(
        port,
        "red\nForward\nSet food\nTake food\nFork\nEject\nBroadcast hi\n",
    );
    folder.assert_no_findings(&format!("-p {port} --seconds 1 --risky"));
}

#[test]
fn a_recording_made_from_outside_a_fast_server_has_true_ticks() {
    let folder = Folder::new();
    let (server, port) = folder.serve("-x 10 -y 10 -n red -c 1 -f 10 --fast");
    let mut command = folder.command(&format!("record -p {port} -o game.zappy"), &[]);
    let mut recorder = Background(command.stderr(Stdio::null()).spawn().unwrap());
    wait_until("it records", || folder.0.path().join("game.zappy").exists());

    // This is more than a life's worth, so the bot is never waited for.
    let mut bot = connect(port, &format!("red\n{}", "Fork\n".repeat(40)));
    bot.read_to_string(&mut String::new()).unwrap();
    drop(server);
    recorder.0.wait().unwrap();

    let lines = folder.recorded_lines();
    let millis_of = |verb: &str| -> u32 {
        let line = lines.iter().find(|line| line.contains(verb)).unwrap();
        line.split(' ').next().unwrap().parse().unwrap()
    };
    assert_eq!(millis_of("< pdi") - millis_of("< pnw"), 1260 * 100);
    assert_eq!(folder.count_recorded("smg"), 0);
}

#[test]
fn a_seed_replays_a_game_of_built_in_bots_with_true_ticks() {
    let folder = Folder::new();
    let arguments = "play --seed 3 --record game.zappy --force";
    let run = folder.run(arguments, &["red=demo", "blue=demo"]);
    let first_lines = folder.recorded_lines();

    let after_winner = run
        .stdout
        .split(" wins at tick ")
        .nth(1)
        .expect(&run.stderr);
    let tick = after_winner.split(' ').next().unwrap();
    // At the default time unit a tick is ten milliseconds.
    assert_eq!(first_lines.last().unwrap(), &format!("{tick}0 ! won"));
    folder.assert_no_findings("game.zappy");

    folder.run(arguments, &["red=demo", "blue=demo"]);
    assert!(folder.recorded_lines() == first_lines);
}

#[test]
fn a_program_plays_each_slot_until_the_last_tick() {
    let folder = Folder::new();
    let run = folder.run(
        "play -c 2 --max-ticks 900 --record game.zappy",
        &[FORAGER, "blue=demo"],
    );
    assert!(
        run.stdout
            .starts_with("Nobody wins: out of ticks at tick 900"),
        "{}",
        run.stderr
    );
    assert_eq!(run.stderr, "");

    let lines = folder.recorded_lines();
    let is_red_join = |line: &&String| line.starts_with("0 < pnw") && line.ends_with(" red");
    assert_eq!(
        lines.iter().filter(is_red_join).count(),
        2,
        "the clock waits for them"
    );
    assert_eq!(lines.last().unwrap(), "9000 ! out-of-ticks");
    folder.assert_no_findings("game.zappy");
}

#[test]
fn a_crash_is_reported_with_its_signal_and_last_output() {
    let folder = Folder::with_bot("echo so far; echo so good >&2; kill -SEGV $$");
    let run = folder.run("play -c 1 --record game.zappy", &["red=bash bot.sh"]);
    let report = "of red was killed by signal 11 (SIGSEGV)\n    so far\n    so good\n";
    assert!(run.stderr.ends_with(report), "{}", run.stderr);
    assert!(run.stdout.starts_with("Nobody wins: all dead"));
    assert_eq!(folder.count_recorded("SIGSEGV"), 1);
    // What it printed is in its transcript, and in no line that a page would get.
    assert_eq!(folder.count_recorded("so good"), 1);
    assert_eq!(folder.count_recorded("b 0 | so good"), 1);
}

#[test]
fn a_bot_that_cannot_start_or_never_joins_stops_the_job() {
    let folder = Folder::with_bot("");
    for (team, complaint) in [
        (
            "red=./missing",
            "red: cannot start ./missing: there is no such program",
        ),
        ("red=./bot.sh", "it is not executable"),
        ("red=bot.sh", "write ./bot.sh"),
        ("red", "red=./zappy_ai"),
        ("red=bash 'open", "unclosed quote"),
        (
            "red=sh -c 'echo $0 of $1; exit 3' $HOME {team}",
            "exited with status 3 before joining, and last printed: $HOME of red",
        ),
    ] {
        let run = folder.run("play --record game.zappy", &[team]);
        assert_eq!(run.status, STATUS_COULD_NOT_RUN, "{team}");
        assert!(run.stderr.contains(complaint), "{}", run.stderr);
        assert!(!folder.0.path().join("game.zappy").exists());
    }
}

/// Only the first bot forks. `then` is what it does once the egg is laid.
fn forking_bot(then: &str) -> Folder {
    Folder::with_bot(&format!(
        "if mkdir first; then echo Fork >&3; read <&3; {then}\nfi\n\
         while echo Left >&3 && read <&3; do :; done"
    ))
}

#[test]
fn an_egg_is_filled_by_a_bot_s_own_child_or_else_on_request() {
    // At this time unit, the starting of a program takes few ticks even on a busy machine.
    let arguments = "play -c 1 -f 50 --max-ticks 1000 --record game.zappy";
    for (then, option, players) in [
        ("bash bot.sh \"$@\" &", "", 2),
        ("", "--fill-eggs", 2),
        ("", "", 1),
    ] {
        let folder = forking_bot(then);
        let run = folder.run(&format!("{arguments} {option}"), &["red=bash bot.sh"]);
        assert_eq!(
            folder.count_recorded("< pnw"),
            players,
            "{then} {option}: {}",
            run.stderr
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn every_process_ends_with_us_however_we_end() {
    for signal in ["-INT", "-KILL"] {
        // One child stays in the bot's process group. The other leaves it, and is an orphan too.
        let folder = Folder::with_bot(
            "trap '' INT TERM HUP; sleep 600 & child=$!\n\
             daemon=$(setsid sleep 600 >/dev/null 2>&1 & echo $!)\n\
             echo $$ $child $daemon > new; mv new ids; wait",
        );
        let mut command = folder.command("play -c 1 -f 1 --no-window", &["red=bash bot.sh"]);
        let play = Background(command.stdout(Stdio::null()).spawn().unwrap());
        let ids_file = folder.0.path().join("ids");
        wait_until("the bot has started", || ids_file.exists());

        let ids = std::fs::read_to_string(ids_file).unwrap();
        let is_running = |id: &str| Path::new("/proc").join(id).exists();
        assert_eq!(
            ids.split_whitespace().filter(|id| is_running(id)).count(),
            3
        );

        let kill = format!("kill {signal} {}", play.0.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        wait_until("all have ended", || !ids.split_whitespace().any(is_running));
    }
}

/// Returns what `bots --json` says of `game.zappy`, with its exit status.
fn bots_of(folder: &Folder, arguments: &str) -> (i32, Value) {
    let run = folder.run(&format!("bots game.zappy --json {arguments}"), &[]);
    (
        run.status,
        serde_json::from_str(&run.stdout).expect(&run.stderr),
    )
}

#[test]
fn play_records_what_a_bot_prints_in_line_with_its_commands_and_a_page_has_it_only_if_asked() {
    let folder = Folder::with_bot(
        "ask() { echo \"secret $1\"; echo \"$1\" >&3; read <&3; }
         ask Left; ask Left; ask forward; ask 'Set thystame'; sleep 60",
    );
    folder.run(
        "play -c 1 --max-ticks 100 --record game.zappy",
        &["red=bash bot.sh"],
    );

    let (status, bots) = bots_of(&folder, "--player 0");
    assert_eq!(status, 1);
    assert_eq!(
        bots[0]["commands"]["Set"],
        serde_json::json!({"sent": 1, "refused": 1})
    );
    assert_eq!(bots[0]["findings"][0]["code"], "unknown-command");
    let lines = bots[0]["transcript"].as_array().unwrap();
    let texts: Vec<_> = lines
        .iter()
        .map(|line| line["text"].as_str().unwrap())
        .collect();
    assert!(
        texts.ends_with(&[
            "secret forward",
            "forward",
            "secret Set thystame",
            "Set thystame"
        ]),
        "{texts:?}"
    );

    let page_size = |options: &str| {
        let run = folder.run(
            &format!("share game.zappy --force -o game.html {options}"),
            &[],
        );
        assert_eq!(run.status, 0, "{}", run.stderr);
        std::fs::metadata(folder.0.path().join("game.html"))
            .unwrap()
            .len()
    };
    assert!(page_size("") < page_size("--transcripts"));
}

#[test]
fn slow_programs_that_start_together_each_get_their_own_output() {
    let folder = Folder::new();
    let script = format!("sleep 1; {JOIN}; echo $$; echo \"Broadcast $$\" >&3; sleep 60");
    std::fs::write(folder.0.path().join("bot.sh"), script).unwrap();
    folder.run(
        "play -c 3 --max-ticks 50 --record game.zappy",
        &["red=bash bot.sh"],
    );
    for player in 0..3 {
        let (_, bots) = bots_of(&folder, &format!("--player {player}"));
        let lines = bots[0]["transcript"].as_array().unwrap();
        let text_of =
            |kind: &str| &lines.iter().find(|line| line["kind"] == kind).expect(kind)["text"];
        assert_eq!(
            *text_of("command"),
            format!("Broadcast {}", text_of("printed").as_str().unwrap())
        );
    }
}

#[test]
fn a_tapped_bot_is_matched_and_draws_from_where_it_stands_as_the_manual_shows() {
    let folder = Folder::new();
    let (_server, port) = folder.serve("-x 10 -y 10 -n red -c 3 -f 100");
    let [tap, overlay] = [(); 2].map(|()| processes::free_port().unwrap());
    let arguments = format!("record -p {port} --tap {tap} --overlay-port {overlay} -o game.zappy");
    let mut record = Background(folder.command(&arguments, &[]).spawn().unwrap());
    wait_until("it records", || folder.0.path().join("game.zappy").exists());

    let manual = include_str!("../../../docs/bots.md");
    let example = manual
        .split("```python")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let program = format!(
        "{example}
import time
game = socket.create_connection(('127.0.0.1', {tap}))
replies = game.makefile()
for line in ['', 'red\\n', '', 'Look\\n']:
    game.sendall(line.encode())
    replies.readline()
show(socket.create_connection(('127.0.0.1', {overlay})), game, 0, 'hungry')
time.sleep(60)"
    );
    let _bot = Background(
        Command::new("python3")
            .args(["-c", &program])
            .spawn()
            .unwrap(),
    );
    wait_until("it draws", || {
        let file = std::fs::File::open(folder.0.path().join("game.zappy")).unwrap();
        zstd::decode_all(file).is_ok_and(|text| String::from_utf8_lossy(&text).contains("hungry"))
    });
    Command::new("kill")
        .arg(record.0.id().to_string())
        .status()
        .unwrap();
    assert!(record.0.wait().unwrap().success());

    let (status, bots) = bots_of(&folder, "");
    assert_eq!((status, &bots[0]["player"]), (0, &Value::from(0)));
    folder.assert_no_findings("game.zappy");

    let lines = folder.recorded_lines();
    let text_after = |mark: &str| {
        lines
            .iter()
            .find_map(|line| Some(line.split_once(mark)?.1))
            .unwrap()
    };
    let tile: Vec<f64> = text_after("< pnw #0 ")
        .split(' ')
        .take(2)
        .map(|word| word.parse().unwrap())
        .collect();
    let drawn = lines.iter().find(|line| line.contains("hungry")).unwrap();
    let step: Value = serde_json::from_str(drawn.split_once(" + ").unwrap().1).unwrap();
    assert_eq!(step["changes"][0]["position"], serde_json::json!(tile));
    assert_eq!(
        step["changes"][2]["anchor"],
        serde_json::json!({"player": 0})
    );
}

#[test]
fn bots_says_what_a_recording_without_transcripts_lacks() {
    let folder = Folder::new();
    std::fs::write(folder.0.path().join("game.log"), "msz 5 5\n").unwrap();
    let run = folder.run("bots game.log", &[]);
    assert_eq!(run.status, STATUS_COULD_NOT_RUN);
    assert!(run.stderr.contains("--tap"), "{}", run.stderr);
}
