//! The state of a Zappy game. Applying a server's line to [`WorldState`] yields [`Event`]s and findings.
//!
//! ```
//! use world::{When, WorldState};
//!
//! let mut world = WorldState::default();
//! for line in ["msz 10 10", "tna red", "pnw #1 2 3 1 1 red", "plv #1 2"] {
//!     world.apply(line.as_bytes(), When::Estimated, &mut ());
//! }
//! let player = world.players().next().unwrap();
//! assert_eq!(player.level.unwrap().get(), 2);
//! ```

mod compass;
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
pub use entities::{Egg, Gesture, Life, Motion, Outcome, Player, Ritual, RitualId, Team, TeamId, Trail};
pub use event::{Event, Moment, Observer, When};
pub use findings::{Code, Finding, Findings, Severity};
pub use limits::Limit;
pub use protocol::{EggId, Heading, Level, MapSize, PlayerId, Position, Resource, Stock};
pub use referee::Referee;
pub use report::{EggReport, PlayerReport, Report};
pub use state::{Revisions, WorldState};
pub use tiles::{CHUNK_SIDE, Tiles};
