//! Why a game could not be played.

use std::io;
use std::path::PathBuf;

use words::tr;

use crate::BotFailure;

/// Why a game could not be played. Its text is one line for the user.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// No map has these sides.
    #[error("{}", tr!("play-map-size", width = width, height = height))]
    MapSize {
        /// The number of tiles along x.
        width: u32,
        /// The number of tiles along y.
        height: u32,
    },
    /// The server's port could not be opened or served.
    #[error("{}", tr!("play-port", cause = .0.to_string()))]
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
    #[error("{}", tr!("play-nobody-joined", team = &_0.team, fault = .0.fault.to_string(), last_words = .0.last_words()))]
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
