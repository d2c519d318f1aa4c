//! Why a game could not be played.

use std::io;
use std::path::PathBuf;

use crate::BotFailure;

/// Why a game could not be played. Its text is one line for the user.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// No map has these sides.
    #[error("a map cannot be {width} by {height} tiles")]
    MapSize {
        /// The number of tiles along x.
        width: u32,
        /// The number of tiles along y.
        height: u32,
    },
    /// The server's port could not be opened or served.
    #[error("the server's port has failed: {0}")]
    Port(io::Error),
    /// A team's program could not be started.
    #[error("{team}: {cause}")]
    Start {
        /// The team's name.
        team: String,
        /// What went wrong.
        cause: processes::StartError,
    },
    /// None of a team's bots joined the game. This is what became of the last of them.
    #[error("no bot of {} joined: it {}{}", .0.team, .0.fault, .0.last_words())]
    NobodyJoined(BotFailure),
    /// The recording could not be written.
    #[error("{}: {cause}", path.display())]
    Recording {
        /// The recording's file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
}

impl PlayError {
    /// Prints it on standard error.
    pub fn print(&self) {
        crate::notice::print(self);
    }
}
