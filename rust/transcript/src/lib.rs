//! The bots' side of a game: what each asked, what it was told, and what it got wrong.
//!
//! A [`Tracker`] is fed the [traffic](protocol::bot::Traffic) of the bots' connections, and observes
//! the game beside it. It works in two stages:
//!
//! 1. At once, each connection's `conversation` pairs replies with commands, and notes the bot's
//!    mistakes. It needs nothing but that connection's lines.
//! 2. A second later, what the bot did and was told is held against the `recent` past of the game.
//!    That finds its player (`matching`), and shows whether the server told the truth (`judging`).
//!
//! The second stage waits because a bot's lines and the observer's come over different sockets, so
//! either may be late. For the same reason it asks whether something was true at any moment of a
//! short *window* of time, and never at one instant.

mod bot;
mod conversation;
mod findings;
mod judging;
mod matching;
mod observation;
mod recent;
mod rows;
mod time_use;
mod timeline;
mod tracker;
mod walk;

pub use bot::{BotId, BotRecord, CommandCount, End, Identity, Refusal};
pub use findings::{BotCode, BotFinding};
pub use observation::is_same_text;
pub use rows::{Fate, Line, LineKind, Outcome, Scribe, Standing, TextId};
pub use time_use::{Activity, TimeUse};
pub use tracker::{Standpoint, Tracker};
pub use walk::Walk;
