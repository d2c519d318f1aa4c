//! A seeded game of the built-in bots, and a server for it.
//!
//! A [`Server`] is the game server with those bots and one observer, and tests run it on a
//! clock of their own. A [`Loopback`] runs one in real time on a loopback port, for `zappy_gui demo`.

mod config;
mod loopback;
mod plans;
mod server;
mod truth;

pub use ::server::{Dialect, Harm, ResultSpelling};
pub use config::{Config, TIME_UNIT};
pub use loopback::Loopback;
pub use server::Server;
pub use simulation::News;
