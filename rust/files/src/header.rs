//! A recording's first line.

use serde::{Deserialize, Serialize};

use super::FileError;

const MAGIC: &str = "zappy-recording ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    pub started: jiff::Timestamp,
    pub server: String,
}

impl Header {
    pub const VERSION: u32 = 1;

    pub fn now(server: &str) -> Self {
        Self {
            started: jiff::Timestamp::now(),
            server: server.to_owned(),
        }
    }

    pub(super) fn line(&self) -> String {
        format!("{MAGIC}{} {}\n", Self::VERSION, serde_json::json!(self))
    }

    /// `None` when the line is not a recording's.
    pub(super) fn parse(line: &[u8]) -> Result<Option<Self>, FileError> {
        let Some(rest) = line.strip_prefix(MAGIC.as_bytes()) else {
            return Ok(None);
        };
        let rest = String::from_utf8_lossy(rest);
        let (version, fields) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
        match version.parse() {
            Ok(Self::VERSION) => serde_json::from_str(fields)
                .map(Some)
                .map_err(|_| FileError::DamagedHeader),
            Ok(version @ 2..) => Err(FileError::NewerFormat(version)),
            _ => Err(FileError::DamagedHeader),
        }
    }
}
