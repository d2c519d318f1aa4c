//! Plays a game of Zappy by the [`Rules`], with no socket and no clock.
//!
//! Players [join](Game::join) a [`Game`] and [submit](Game::submit) commands, and the game
//! [advances](Game::advance_to) from one event to the next. What observers may learn comes out as
//! [`News`], and what bots are told as [`Told`].
//!
//! This crate shares no state and no rule with `world`, which only follows what a server says.
//! That is on purpose: tests hold one against the other, and so catch a wrong rule in either.

mod entities;
mod game;
mod news;
pub mod rules;
mod time;

pub use entities::{Control, Egg, Order, Player, Ritual};
pub use game::{Game, Joined, Setup, Tally};
pub use news::{News, Told};
pub use rules::Rules;
pub use time::Time;
