//! What the `zappy_gui` command asks of the window.
//!
//! It travels as JSON in one environment variable, because the engine takes `-h` for itself and
//! rewrites `%20` in arguments.

mod play;
mod render;

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

pub use play::{Bot, Play, RuleBook, ServerSetup, Team};
pub use render::{Clip, Encoding, Render, RenderCamera, Report, Subject};

/// The environment variable that holds the [`Launch`].
pub const VARIABLE: &str = "ZAPPY_LAUNCH";

/// The school's exit status for anything that stops the job.
pub const FAILURE: u8 = 84;

/// What the window is started with. The default opens the start menu. A browser has no window to start.
#[cfg(not(target_family = "wasm"))]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Launch {
    /// The game to show.
    pub source: Option<Source>,
    /// Whether to send a server nothing after the first requests.
    pub passive: bool,
    /// Whether to start in presentation mode.
    pub present: bool,
    /// Where to take bots' drawings.
    pub overlay_port: Option<SocketAddr>,
    /// Where bots may connect, to be passed on to the server and recorded.
    pub tap: Option<SocketAddr>,
    /// The templates file.
    pub templates: Option<FilePath>,
    /// The frames to draw for the command, with nobody watching.
    pub render: Option<Render>,
    /// Where to show the window's games on a web page.
    pub web: Option<Web>,
    /// The folder whose games and standings the start menu lists.
    pub folder: Option<FilePath>,
}

/// Where the web page is served.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Web {
    /// The address to listen on.
    pub address: std::net::SocketAddr,
    /// The host names that the page answers to, besides the usual ones.
    pub allowed_hosts: Vec<String>,
}

/// Where a game comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    /// A Zappy server.
    Server {
        /// Its name or address.
        host: String,
        /// Its port.
        port: u16,
    },
    /// A recording, a plain log or a grid game.
    File {
        /// Where it lies.
        // serde knows no `OsString` in a browser, where no launch is ever written or read.
        #[cfg_attr(target_family = "wasm", serde(skip))]
        path: FilePath,
        /// Which of its games, counted from 1. The default is the last.
        game: Option<usize>,
        /// The line of that game after which to pause. The default is to play from the start.
        line: Option<u32>,
    },
    /// The built-in game.
    Demo(Demo),
    /// A game that the window serves, and starts the bots for.
    Play(Box<Play>),
    /// The programs that connect to this address and send grid games.
    Programs(SocketAddr),
}

/// An absolute path. JSON has no room for a name that is not UTF-8, except as an `OsString`.
pub type FilePath = std::ffi::OsString;

/// The settings of the built-in game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Demo {
    /// The map's side, in tiles.
    pub size: u16,
    /// How many bots start.
    pub players: u32,
    /// The same seed plays the same game.
    pub seed: u64,
}

impl Demo {
    /// The game that plays when no option says otherwise.
    pub const DEFAULT: Self = Self {
        size: 14,
        players: 24,
        seed: 4,
    };
}

#[cfg(not(target_family = "wasm"))]
impl Launch {
    /// Returns what the command asked for, or the default when the engine was started without it.
    pub fn from_environment() -> Result<Self, serde_json::Error> {
        match std::env::var(VARIABLE) {
            Ok(json) => serde_json::from_str(&json),
            Err(_) => Ok(Self::default()),
        }
    }

    /// Returns the value for the environment [`VARIABLE`].
    pub fn to_json(&self) -> Result<String, serde_json::Error> {
        serde_json::to_string(self)
    }
}
