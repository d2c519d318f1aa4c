//! Speaks to an observer for a simulated game: bytes in, bytes out, with no socket and no clock.
//!
//! It speaks as the school's 2025 reference server does, or in any [`Dialect`] made of the ways in
//! which real servers differ. Tests use that to try the viewer on all of them.

mod connection;
mod dialect;
mod wording;

pub use connection::{Harm, ObserverConnection};
pub use dialect::{Dialect, ResultSpelling};
