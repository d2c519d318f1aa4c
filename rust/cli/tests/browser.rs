//! `share` and `web` as a user runs them, with a stand-in for the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

const PAGE: &str = r#"<script id="zappy-data" type="application/json">{}</script>"#;
const GAME: &str = "WELCOME\nmsz 5 5\ntna red\npnw #1 0 0 1 1 red\nseg red\n";
const FAILURE: i32 = 84;
/// A test that waits longer than this has failed.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A running `web`, which is killed when this is dropped.
struct Serving {
    child: Child,
    link: String,
}

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("page.html"), PAGE).unwrap();
    std::fs::write(folder.path().join("game.log"), GAME).unwrap();
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zappy_gui"));
    command.args(arguments.split(' ')).current_dir(folder);
    command
        .env("ZAPPY_PAGE", "page.html")
        .stderr(Stdio::piped());
    command
}

#[track_caller]
fn expect_failure(folder: &TempDir, arguments: &str, cause: &str) {
    let output = command(folder, arguments).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(FAILURE), "{said}");
    assert!(said.contains(cause), "{said}");
}

impl Serving {
    fn start(folder: &TempDir, arguments: &str) -> Self {
        let arguments = format!("web {arguments} --listen 0");
        let mut child = command(folder, &arguments).spawn().unwrap();
        let mut said = String::new();
        BufReader::new(child.stderr.as_mut().unwrap())
            .read_line(&mut said)
            .unwrap();
        let link = said.split(' ').nth(2).unwrap().to_owned();
        let serving = Self { child, link };
        assert!(serving.link.starts_with("http://127.0.0.1:"), "{said}");
        serving
    }

    /// Returns an answer's text, which is unpacked if it is a recording.
    fn get(&self, path: &str) -> String {
        let request = ureq::get(format!("{}{path}", self.link))
            .config()
            .proxy(None)
            .build();
        let bytes = request.call().unwrap().body_mut().read_to_vec().unwrap();
        String::from_utf8(zstd::decode_all(&bytes[..]).unwrap_or(bytes)).unwrap()
    }

    #[track_caller]
    fn wait_for(&self, path: &str, text: &str) {
        let started = Instant::now();
        while !self.get(path).contains(text) {
            assert!(started.elapsed() < LONGEST_WAIT, "{}", self.get(path));
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn share_writes_a_whole_page_or_nothing_and_replaces_nothing_unasked() {
    let folder = folder();
    let page = folder.path().join("game.html");
    expect_failure(&folder, "share page.html -o game.html", "holds no game");
    expect_failure(&folder, "share game.log -o game.html --game 2", "no game 2");
    assert!(!page.exists());

    let shared = command(&folder, "share game.log -o game.html")
        .output()
        .unwrap();
    assert!(shared.status.success());
    assert!(
        std::fs::read_to_string(&page)
            .unwrap()
            .contains(r#""kind":"embedded""#)
    );
    expect_failure(&folder, "share game.log -o game.html", "--force");
    expect_failure(
        &folder,
        "share game.log -o game.log --force",
        "the game's own file",
    );
}

#[test]
fn web_serves_a_file_or_a_folder_on_loopback() {
    let folder = folder();
    let file = Serving::start(&folder, "game.log");
    assert!(file.get("recording").contains("< seg red"));
    Serving::start(&folder, ".").wait_for("list", "red won");

    let address = file
        .link
        .trim_start_matches("http://")
        .trim_end_matches('/');
    expect_failure(
        &folder,
        &format!("web . --listen {address}"),
        "cannot listen on",
    );
    expect_failure(
        &folder,
        &format!("game.log --web {address}"),
        "cannot listen on",
    );
    expect_failure(&folder, "web missing.log", "no such file");
    expect_failure(&folder, "web . --listen somewhere", "0.0.0.0:8080");
}

#[test]
fn web_follows_a_server_from_game_to_game_records_each_and_passes_nothing_on() {
    let folder = folder();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let web = Serving::start(&folder, &format!("-h 127.0.0.1 -p {port} -o kept"));

    for team in ["first", "second"] {
        let (mut server, _) = listener.accept().unwrap();
        server
            .write_all(GAME.replace("red", team).as_bytes())
            .unwrap();
        web.wait_for("live?game=sst+777", &format!("< seg {team}"));
        server.shutdown(Shutdown::Write).unwrap();
        let mut requests = String::new();
        server.read_to_string(&mut requests).unwrap();
        assert!(requests.starts_with("GRAPHIC\n") && !requests.contains("777"));
        web.wait_for("live", "! won");
    }

    // The next connection comes only after the last game's file is finished.
    listener.accept().unwrap();
    let stats = command(&folder, "stats kept --csv").output().unwrap();
    let stats = String::from_utf8(stats.stdout).unwrap();
    assert!(
        stats.contains(",first,") && stats.contains(",second,"),
        "{stats}"
    );
}
