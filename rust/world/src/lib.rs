//! The state of a Zappy game. Applying a server's line to [`WorldState`] yields [`Event`]s and findings.

mod compass;
mod death;
mod ending;
mod entities;
mod event;
mod findings;
mod limits;
mod referee;
mod report;
pub mod rules;
mod state;
mod tiles;

pub use compass::{Compass, North};
pub use death::DeathCause;
pub use ending::Ending;
pub use entities::{
    Egg, Gesture, Life, Motion, Outcome, Player, Ritual, RitualId, Team, TeamId, Trail,
};
pub use event::{Event, Moment, Observer, When};
pub use findings::{Code, Finding, Findings, Severity};
pub use limits::Limit;
pub use protocol::{EggId, Heading, Level, MapSize, PlayerId, Position, Resource, Stock};
pub use referee::Referee;
pub use report::{EggReport, PlayerReport, Report};
pub use state::{Revisions, WorldState};
pub use tiles::{CHUNK_SIDE, Tiles};

/// Runs the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/extending.md")]
struct Manual;
