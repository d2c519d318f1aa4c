//! The page as a user has it: made or served by the command, and opened in Chromium.
//!
//! `scripts/test-page.sh` runs these, with the command's path in `ZAPPY_GUI`. With
//! `ZAPPY_SCREENSHOTS` set to a folder, they leave their screenshots there.

mod files;
mod french;
mod live;
mod picture;
mod replay;
mod screens;
mod views;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use demo::{Config, Dialect, Server};
use page_driver::{Browser, Graphics};
use serde_json::Value;
use tempfile::TempDir;

/// A few lines of a game that nobody has won yet.
const SHORT_GAME: &str =
    "WELCOME\nmsz 5 5\nsgt 100\ntna red\ntna blue\npnw #1 0 0 1 1 red\npnw #2 3 3 1 2 blue\n";

/// A folder of a test's own, in which the command runs.
struct Folder(TempDir);

/// A running `zappy_gui web`, which is killed when this is dropped.
struct Serving {
    child: Child,
    link: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let program = std::env::var_os("ZAPPY_GUI").expect("ZAPPY_GUI is the path of the command");
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&self.0);
        command
    }

    /// Runs the command, which must succeed, and returns what it printed.
    fn run(&self, arguments: &str) -> Vec<u8> {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output.stdout
    }

    /// Saves a game as `game.log`, and returns the page that `share` makes of it.
    fn share(&self, game: impl AsRef<[u8]>) -> PathBuf {
        self.write("game.log", game);
        self.run("share game.log -o game.html --force");
        self.path("game.html")
    }

    /// Returns what `state` says of `game.log` after a line.
    fn state(&self, line: u64) -> Value {
        serde_json::from_slice(&self.run(&format!("state game.log --line {line}"))).unwrap()
    }

    fn serve(&self, arguments: &str) -> Serving {
        let mut command = self.command(&format!("web {arguments} --listen 0"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut said = String::new();
        BufReader::new(child.stderr.as_mut().unwrap())
            .read_line(&mut said)
            .unwrap();
        let link = said
            .split(' ')
            .find(|word| word.starts_with("http://127.0.0.1:"));
        Serving {
            link: link.expect(&said).to_owned(),
            child,
        }
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Returns the log of a whole game of the built-in bots.
fn demo_game() -> Vec<u8> {
    let mut log = Vec::new();
    Server::play(
        Config::new(14, 24, 4),
        Dialect::TELLS_ALL,
        u32::MAX,
        |_, _, bytes| {
            log.extend_from_slice(bytes);
        },
    );
    log
}

/// Starts a browser with the smallest screen that the window takes.
fn desktop_browser() -> Browser {
    let browser = Browser::start(Graphics::Headless);
    browser.use_screen(1024, 600);
    browser
}

/// Returns the selector of an action's button.
fn button(action: &str) -> String {
    format!("button[data-action={action}]")
}

#[track_caller]
fn wait_for_address(browser: &Browser, part: &str) {
    browser.wait_until(|| {
        let address = browser.address();
        if address.contains(part) {
            return Ok(());
        }
        Err(format!("{address} should hold {part}"))
    });
}

#[track_caller]
fn expect_no_errors(browser: &Browser) {
    assert_eq!(browser.take_errors(), [""; 0]);
    assert_eq!(browser.texts("#failure, #board-trouble"), [""; 0]);
}
