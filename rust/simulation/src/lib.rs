//! Plays a game of Zappy by the rules, with no socket and no clock.
//!
//! Players [join](Game::join) a [`Game`] and [submit](Game::submit) actions, and the game
//! [advances](Game::advance) one tick at a time. All that happens comes out as [`News`].
//!
//! This crate shares no state and no rule with `world`, which only follows what a server says.
//! That is on purpose: tests hold one against the other, and so catch a wrong rule in either.

mod action;
mod entities;
mod game;
mod news;
pub mod rules;

pub use action::{Action, SubmitError};
pub use entities::{Egg, Player, Ritual};
pub use game::{Game, Joined, Setup};
pub use news::News;
