//! The viewer as a user drives it, without a window.

mod board;
mod bots;
mod browser;
mod deleting;
mod folders;
mod french;
mod grid_games;
mod log;
mod playing;
mod presenting;
mod rendering;
mod saving;
mod signals;
mod sources;
mod stakes;
mod tournaments;
mod views;
mod warnings;
mod words;

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use app::panels::{self, Listing};
use app::{App, Changes, Command, Options, ShownGame};
use demo::{Config, Dialect, Server};
use desktop::{DriverOptions, Folders, HeadlessViewer};
use history::Transport;
use tempfile::TempDir;

/// A test that waits longer than this has failed.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// How long a frame lasts while a test waits.
const FRAME: Duration = Duration::from_millis(2);

/// A viewer that keeps its settings and recordings in a temporary folder.
struct TestViewer {
    /// It comes first, so that it finishes its files before their folder is removed.
    headless: HeadlessViewer,
    home: TempDir,
}

impl TestViewer {
    fn new() -> Self {
        Self::in_folder(tempfile::tempdir().unwrap())
    }

    fn in_folder(home: TempDir) -> Self {
        let app_options = Options {
            has_software_renderer: true,
            ..Options::default()
        };
        let folders = Folders {
            config: Some(home.path().to_owned()),
            recordings: Some(home.path().join("recordings")),
        };
        let driver_options = DriverOptions {
            folders,
            waits_for_files: true,
            ..DriverOptions::default()
        };
        let headless = HeadlessViewer::new(app_options, driver_options);
        Self { headless, home }
    }

    /// Makes a viewer that is paused after a log's last line.
    fn with_log(log: impl AsRef<[u8]>) -> Self {
        let mut viewer = Self::new();
        let path = viewer.path("game.log");
        std::fs::write(&path, log).unwrap();
        viewer.send(Command::Open { path, game: None });
        viewer.send(Command::Transport(Transport::Line(u32::MAX)));
        viewer
    }

    /// Closes the viewer, and returns its folder.
    fn quit(self) -> TempDir {
        drop(self.headless);
        self.home
    }

    fn app(&self) -> &App {
        &self.headless.app
    }

    fn game(&self) -> &ShownGame {
        self.app().game().unwrap()
    }

    /// Returns the path of a file in the viewer's folder.
    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn update(&mut self, seconds: f64) -> Changes {
        self.headless.update(seconds)
    }

    /// Gives a command, and runs a frame in which no time passes.
    fn send(&mut self, command: Command) {
        self.headless.handle(command);
        self.update(0.0);
    }

    fn go_to_tick(&mut self, tick: f64) {
        self.send(Command::Transport(Transport::Tick(tick)));
    }

    /// Runs frames in real time until a condition holds.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) {
        let started = Instant::now();
        while !is_done(self.app()) {
            assert!(started.elapsed() < LONGEST_WAIT, "it never happened");
            std::thread::sleep(FRAME);
            self.update(FRAME.as_secs_f64());
        }
    }

    /// Lets any passing notice go.
    fn wait_out_notice(&mut self) {
        self.update(60.0);
    }

    /// Opens a loopback port, and has the viewer connect to it.
    fn connect(&mut self) -> TcpListener {
        // Once a test closes this port, the viewer keeps trying it. So it must not go to another test.
        let listener = TcpListener::bind(("127.0.0.1", processes::free_port().unwrap())).unwrap();
        self.send(Command::Connect {
            host: listener.local_addr().unwrap().to_string(),
            port: "ignored".into(),
        });
        listener
    }

    /// Saves a copy under this name in the viewer's folder, and returns what the window says of it.
    fn save_copy(&mut self, name: &str) -> String {
        self.send(Command::SaveCopyTo(self.path(name)));
        self.wait_until(|app| !banner(app).starts_with("Saving"));
        banner(self.app())
    }

    /// Opens a file of the viewer's folder, and goes to its end.
    fn open(&mut self, name: &str) {
        let path = self.path(name);
        self.send(Command::Open { path, game: None });
        self.send(Command::Transport(Transport::End));
    }

    fn inspector(&self) -> String {
        text_of(panels::inspector(self.game()))
    }

    #[track_caller]
    fn expect_in_inspector(&self, phrases: &[&str]) {
        let said = self.inspector();
        for expected in phrases {
            assert!(said.contains(expected), "{expected} is not in {said}");
        }
    }
}

/// Returns a list's text, with a line for each row.
fn text_of(mut listing: Listing<'_>) -> String {
    let mut lines = Vec::new();
    for index in 0..listing.len {
        let row = (listing.row)(index);
        lines.push(row.text());
    }
    lines.join("\n")
}

/// Accepts the viewer's connection and sends it these lines. Dropping the stream hangs up.
fn serve(listener: &TcpListener, lines: &str) -> TcpStream {
    let (mut stream, _) = listener.accept().unwrap();
    let text = format!("WELCOME\n{lines}");
    stream.write_all(text.as_bytes()).unwrap();
    stream
}

fn banner(app: &App) -> String {
    panels::banner(app).map_or_else(String::new, |banner| banner.text)
}

/// Returns the headlines of the cards over the board, from the top.
fn announcements(app: &App) -> Vec<String> {
    let cards = panels::announcements(app).into_iter();
    cards.map(|card| card.text).collect()
}

fn heading(app: &App) -> String {
    panels::heading(app).map_or_else(String::new, |heading| heading.text)
}

fn findings(app: &App) -> String {
    let rows = panels::findings(app.game().unwrap());
    text_of(rows.into())
}

fn recordings(app: &App) -> String {
    text_of(panels::recordings(app))
}

/// Returns the width of the map on show, by which tests tell their games apart.
fn width(app: &App) -> Option<u16> {
    let size = app.playback()?.world().size()?;
    Some(size.width())
}

fn is_won(app: &App) -> bool {
    app.playback()
        .is_some_and(|playback| playback.world().winner().is_some())
}

/// Returns the log of a whole game of the built-in bots.
fn demo_log() -> Vec<u8> {
    let config = Config::new(12, 24, 3);
    let mut log = Vec::new();
    Server::play(config, Dialect::REFERENCE_2025, 20_000, |_, _, bytes| {
        log.extend_from_slice(bytes);
    });
    log
}
