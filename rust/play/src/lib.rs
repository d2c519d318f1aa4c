//! Plays one game between bots: it starts the server on a free port, and then the bots' programs.
//!
//! Start reading at `running_game.rs`. [`play_one`] runs such a game to its end with nobody
//! watching, and a [`WatchedGame`] runs one on a thread for the window.

mod error;
mod notice;
mod recording;
mod roster;
mod running_game;
mod setup;
mod unwatched;
mod watched;

pub use error::PlayError;
pub use notice::{BotFailure, Fault, Notice};
pub use recording::Recording;
pub use running_game::Outcome;
pub use setup::new_server;
pub use unwatched::play_one;
pub use watched::{Update, WatchedGame};

/// What the header of a recording has in place of a server's address.
pub const SERVER_NAME: &str = "play";

words::messages!("playing");
