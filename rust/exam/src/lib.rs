//! Tests a whole Zappy server, by joining it as bots and as an observer and playing scenes.
//!
//! This crate touches no socket, clock or process. [`run`] is given a [`System`] that does: the
//! real one for `zappy_gui exam`, or a virtual one for tests.
//!
//! - A [`Check`] is one rule that a server passes or fails. `catalogue.rs` lists them all.
//! - A *scene* is a script that makes a situation and runs some checks in it. They are in
//!   `scenes/`, which is the best place to start reading.
//! - A *play* is one run of a scene. A scene is played again when a check could not be settled.
//! - The *stage* is what a script works with: the bots, the observer and the passing of time.

mod catalogue;
mod exchange;
mod findings;
mod options;
mod results;
mod run;
mod scenes;
mod stage;
mod step;
mod system;
mod transcript;

pub use catalogue::{Area, Check};
pub use options::{Options, PORT_PLACEHOLDER, Target};
pub use results::{Evidence, Failure, Outcome, Results, Tally};
pub use run::{Progress, Refusal, run};
pub use system::{Arrival, Connection, Ending, Room, System};
pub use transcript::{Direction, Entry, OBSERVER, Transcript};
