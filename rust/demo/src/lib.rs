//! A seeded Zappy game that keeps every rule, and a server for it.
//!
//! It shares no state and no message handling with `world`, so tests use it as the truth. Its server
//! speaks as the 2025 reference does, or in any [`Dialect`] of the kinds that real servers have.

mod bots;
mod dialect;
mod game;
mod loopback;
mod news;
mod server;
mod truth;

pub use dialect::{Dialect, ResultSpelling};
pub use game::{Bot, Config, Egg, Game, TIME_UNIT};
pub use loopback::Loopback;
pub use news::News;
pub use server::Server;
