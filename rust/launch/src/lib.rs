//! What the `zappy_gui` command asks of the window.
//!
//! It travels as JSON in one environment variable, because the engine takes `-h` for itself and
//! rewrites `%20` in arguments.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub const VARIABLE: &str = "ZAPPY_LAUNCH";
/// The school's exit status for anything that stops the job.
pub const FAILURE: u8 = 84;
/// Opens each line that the engine prints for the command to read, while rendering.
pub const REPORT: &str = "zappy-report ";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Launch {
    pub source: Option<Source>,
    pub passive: bool,
    pub present: bool,
    pub overlay_port: Option<u16>,
    pub render: Option<Render>,
    /// The movie writer takes its size from the project's settings, and not from the window.
    pub resolution: Option<[u32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Server { host: String, port: u16 },
    File { path: FilePath, game: Option<usize> },
    Demo(Demo),
}

/// An absolute path. JSON has no room for a name that is not UTF-8, except as an `OsString`.
pub type FilePath = std::ffi::OsString;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Demo {
    pub size: u16,
    pub players: u32,
    pub seed: u64,
}

impl Demo {
    pub const DEFAULT: Self = Self {
        size: 14,
        players: 24,
        seed: 4,
    };
}

/// Draw a file without anyone watching, then quit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Render {
    /// After this line of the game, or after its last.
    Picture { line: Option<u32>, out: PathBuf },
    /// The engine's movie writer takes every frame. Times are seconds of game time.
    Video {
        from: f64,
        to: Option<f64>,
        speed: f64,
    },
}

/// How a render is going.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Report {
    Progress(f32),
    Failed(String),
    Done,
}

impl Launch {
    /// The start menu, unless the command said otherwise.
    pub fn from_environment() -> Result<Self, serde_json::Error> {
        std::env::var(VARIABLE).map_or(Ok(Self::default()), |json| serde_json::from_str(&json))
    }

    pub fn to_json(&self) -> Result<String, serde_json::Error> {
        serde_json::to_string(self)
    }
}

impl Report {
    pub fn to_line(&self) -> String {
        format!("{REPORT}{}", serde_json::json!(self))
    }

    pub fn from_line(line: &str) -> Option<Self> {
        serde_json::from_str(line.strip_prefix(REPORT)?).ok()
    }
}
