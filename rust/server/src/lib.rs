//! A whole Zappy server, with no socket and no clock: bytes and time go in, and bytes come out.
//!
//! Start reading at [`Server`]. The game itself is played by the crate `simulation`, and the crate
//! `host` puts a server on a port.
//!
//! To observers it speaks any [`Dialect`] made of the ways in which real servers differ. Tests use
//! that to try the viewer on all of them.
//!
//! ```
//! use std::time::Duration;
//!
//! use server::{Options, Server};
//! use simulation::{Game, Rules, Setup};
//!
//! let mut game = Game::new(Setup {
//!     size: protocol::MapSize::new(10, 10).unwrap(),
//!     teams: vec!["red".into()],
//!     seed: 1,
//!     rules: Rules::REFERENCE,
//!     is_endless: false,
//! });
//! game.add_egg(0);
//! let mut server = Server::new(game, Options::default());
//!
//! let bot = server.connect(Duration::ZERO);
//! server.receive(bot, b"red\nForward\n", Duration::ZERO);
//! server.advance_to(Duration::from_millis(70));
//! assert_eq!(server.take_output(bot), b"WELCOME\n0\n10 10\nok\n");
//! ```

mod clock;
mod connection;
mod dialect;
mod harm;
mod hatching;
mod journal;
mod observing;
mod options;
mod pace;
mod server;
mod thinking;
mod wording;

pub use connection::ConnectionId;
pub use dialect::{Dialect, ResultSpelling};
pub use harm::Harm;
pub use journal::JournalLine;
pub use options::{Options, TIME_UNITS};
pub use pace::{ClockState, Pace, Steering, StopCause, StopOn};
pub use server::Server;
