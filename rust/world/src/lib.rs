//! The state of a Zappy game, its rules, and what a server gets wrong.
//!
//! Applying a server's line to a [`WorldState`] changes it, and tells an [`Observer`] what has
//! happened ([`Event`]) and what was wrong with the line ([`Code`]). A [`Referee`] does the same,
//! and also compares lines with each other and with the [`rules`].
//!
//! Some terms are used throughout:
//!
//! - The *subject* is the school's description of the game and its protocol. The *reference
//!   servers* are the school's own. Every other server is a student's, and differs in some way.
//! - A *tick* is the game's unit of time, and the *time unit* is the number of ticks in a second.
//! - A *ritual* is what the protocol calls an incantation. It raises its players by one level.
//! - A *top-up* is the server adding resources to the map. The reference servers do not report it.
//! - A server *pushes* a message when it sends it without being asked.
//! - A *late joiner* is an observer that connects in the middle of a game.
//! - A *plain log* is a file of a server's lines that does not say when each arrived.

mod compass;
mod death;
mod ending;
mod entities;
mod event;
mod findings;
mod limits;
mod player;
mod referee;
mod report;
pub mod rules;
mod state;
mod tiles;
pub mod told;

pub use compass::{Compass, North};
pub use death::DeathCause;
pub use ending::Ending;
pub use entities::{Egg, Outcome, Ritual, RitualId, Team, TeamId};
pub use event::{Event, Moment, Observer, When};
pub use findings::{Code, Finding, Findings, Severity};
pub use limits::Limit;
pub use player::{Gesture, Life, Motion, Player, TimedGesture, Trail, TrailStep};
pub use protocol::{EggId, Heading, Level, MapSize, Offset, PlayerId, Position, Resource, Stock};
pub use referee::Referee;
pub use report::{EggReport, PlayerReport, Report};
pub use state::{Revisions, WorldState};
pub use tiles::Tiles;

/// Runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/extending.md")]
struct Manual;

words::messages!("endings", "findings");
