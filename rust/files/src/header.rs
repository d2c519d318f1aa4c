//! A recording's first line.

use serde::{Deserialize, Serialize};

use crate::FileError;

/// The words with which every recording's text begins.
const MAGIC: &str = "zappy-recording ";
/// What stands in place of an address when the game is the built-in one.
const DEMO_SERVER: &str = "demo";
/// What stands there for a grid game, which has no server.
const GRID_SERVER: &str = "grid";

/// When and where a recording was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// When the connection opened.
    pub started: jiff::Timestamp,
    /// The server's address, `demo` or `grid`.
    pub server: String,
    /// What was played.
    #[serde(default, skip_serializing_if = "GameKind::is_zappy")]
    pub game: GameKind,
    /// Whether the bots' side was recorded too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bots: bool,
}

/// The kinds of game that a recording can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    /// Zappy.
    #[default]
    Zappy,
    /// A grid game.
    Grid,
}

impl GameKind {
    fn is_zappy(&self) -> bool {
        *self == Self::Zappy
    }
}

/// A recording's first line, as it was read.
pub(crate) struct HeaderLine {
    /// The format version, unless it is damaged.
    pub version: Option<u32>,
    /// The fields, unless they are damaged.
    pub header: Option<Header>,
}

impl Header {
    /// The newest format version. Every earlier one is read as well.
    pub const VERSION: u32 = 4;

    /// Returns the header of a recording that starts now.
    pub fn now(server: &str) -> Self {
        Self {
            started: jiff::Timestamp::now(),
            server: server.to_owned(),
            game: GameKind::Zappy,
            bots: false,
        }
    }

    /// Returns the header of a recording that starts now, and has the bots' side as well.
    pub fn with_bots(server: &str) -> Self {
        Self {
            bots: true,
            ..Self::now(server)
        }
    }

    /// Returns the header of a grid game's recording that starts now.
    pub fn of_grid_game() -> Self {
        Self {
            game: GameKind::Grid,
            ..Self::now(GRID_SERVER)
        }
    }

    /// Returns whether the recording is of a grid game.
    pub fn is_grid_game(&self) -> bool {
        self.game == GameKind::Grid
    }

    /// Returns the oldest format that can hold the recording, so that older viewers open all they can.
    fn version(&self) -> u32 {
        match self.game {
            GameKind::Zappy if self.bots => 4,
            GameKind::Zappy => 2,
            GameKind::Grid => 3,
        }
    }

    /// Returns whether the recording is of the built-in game.
    pub fn is_demo(&self) -> bool {
        self.server == DEMO_SERVER
    }

    pub(crate) fn line(&self) -> String {
        format!("{MAGIC}{} {}\n", self.version(), serde_json::json!(self))
    }
}

impl HeaderLine {
    /// Returns `None` when the line is not a recording's.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let rest = String::from_utf8_lossy(line.strip_prefix(MAGIC.as_bytes())?);
        let rest = rest.trim();
        let (version, fields) = rest.split_once(' ').unwrap_or((rest, ""));
        Some(Self {
            version: version.parse().ok(),
            header: serde_json::from_str(fields).ok(),
        })
    }

    /// Fails for a format that only a later zappy_gui knows.
    pub fn check_version(&self) -> Result<(), FileError> {
        match self.version {
            Some(version) if version > Header::VERSION => Err(FileError::NewerFormat(version)),
            _ => Ok(()),
        }
    }
}
