//! The viewer as a user drives it, without a window.

mod board;
mod presenting;
mod saving;
mod signals;
mod sources;
mod warnings;
mod words;

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use app::panels::{self, Listing};
use app::*;
use demo::{Config, Dialect, Server};
use geometry::{Prop, Vec2};
use history::{Direction, Mode, Transport};
use launch::Launch;
use tempfile::TempDir;
use world::{Life, Position, TeamId};

struct Desk {
    app: App,
    home: TempDir,
}

impl Desk {
    fn new() -> Self {
        Self::at(tempfile::tempdir().unwrap())
    }

    fn at(home: TempDir) -> Self {
        let folders = Folders {
            config: Some(home.path().into()),
            recordings: Some(home.path().join("recordings")),
        };
        Self {
            app: App::new(&Launch::default(), folders, true),
            home,
        }
    }

    /// Paused after the log's last line.
    fn with_log(log: impl AsRef<[u8]>) -> Self {
        let mut desk = Self::new();
        let path = desk.home.path().join("game.log");
        std::fs::write(&path, log).unwrap();
        desk.app.handle(Command::Open { path, game: None });
        desk.app.finish_loading();
        desk.send(Command::Transport(Transport::Line(u32::MAX)));
        desk
    }

    fn send(&mut self, command: Command) -> Changes {
        self.app.handle(command);
        self.app.update(0.0)
    }

    fn until(&mut self, done: impl Fn(&App) -> bool) {
        let started = Instant::now();
        while !done(&self.app) {
            assert!(started.elapsed() < Duration::from_secs(30));
            std::thread::sleep(Duration::from_millis(2));
            self.app.update(0.002);
        }
    }

    fn connect(&mut self) -> TcpListener {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        self.send(Command::Connect {
            host: listener.local_addr().unwrap().to_string(),
            port: "ignored".into(),
        });
        listener
    }

    /// Saves a copy under this name in the home folder, and returns what the window says of it.
    fn save_copy(&mut self, name: &str) -> String {
        self.send(Command::SaveCopyTo(self.home.path().join(name)));
        self.until(|app| !banner(app).starts_with("Saving"));
        banner(&self.app)
    }

    /// Opens a file of the home folder, and goes to its end.
    fn open(&mut self, name: &str) {
        let path = self.home.path().join(name);
        self.app.handle(Command::Open { path, game: None });
        self.app.finish_loading();
        self.send(Command::Transport(Transport::End));
    }

    /// Lets any passing notice go.
    fn wait_out_notice(&mut self) {
        self.app.update(60.0);
    }

    fn game(&self) -> &ShownGame {
        self.app.game().unwrap()
    }

    fn inspector(&self) -> String {
        words(panels::inspector(self.game()))
    }

    #[track_caller]
    fn expect_in_inspector(&self, phrases: &[&str]) {
        let said = self.inspector();
        for expected in phrases {
            assert!(said.contains(expected), "{expected} is not in {said}");
        }
    }
}

fn words(mut listing: Listing<'_>) -> String {
    (0..listing.len)
        .map(|row| (listing.row)(row).text())
        .collect::<Vec<_>>()
        .join("\n")
}

fn serve(listener: &TcpListener, lines: &str) -> TcpStream {
    let (mut stream, _) = listener.accept().unwrap();
    stream
        .write_all(format!("WELCOME\n{lines}").as_bytes())
        .unwrap();
    stream
}

fn banner(app: &App) -> String {
    panels::banner(app).map_or_else(String::new, |banner| banner.text)
}

fn heading(app: &App) -> String {
    panels::heading(app).map_or_else(String::new, |(_, text)| text)
}

fn width(app: &App) -> Option<u16> {
    Some(app.playback()?.world().size()?.width())
}

fn is_won(app: &App) -> bool {
    app.playback()
        .is_some_and(|playback| playback.world().winner().is_some())
}

fn demo_log() -> Vec<u8> {
    let mut log = Vec::new();
    Server::play(
        Config::new(12, 24, 3),
        Dialect::REFERENCE_2025,
        20_000,
        |_, _, bytes| log.extend_from_slice(bytes),
    );
    log
}
