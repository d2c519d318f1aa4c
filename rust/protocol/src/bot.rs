//! The bot's half of the protocol: the [`Command`]s that it sends, and the [`Reply`]s that it gets.
//!
//! Both can be parsed and written, so a server, a bot and whatever watches them share one wording.
//!
//! ```
//! use protocol::Resource;
//! use protocol::bot::{Command, Reply};
//!
//! assert_eq!(Command::parse(b"Take food"), Ok(Command::Take(Resource::Food)));
//!
//! let mut line = Vec::new();
//! Reply::Ejected { direction: 5 }.write(&mut line);
//! assert_eq!(line, b"eject: 5\n");
//! ```

mod command;
mod reply;
mod traffic;

pub use command::{BadCommand, Command, CommandName, is_one_word, trim_blanks};
pub use reply::{Reply, SeenTile};
pub use traffic::{Closer, OBSERVER_TEAM, Traffic, TrafficEvent};
