//! Watching a server: the handshake and the polling as state machines fed bytes and time.
//!
//! A [`Session`] takes the server's bytes and hands each line to a [`LineHandler`]. Its
//! [`Requester`] decides what to ask: a [`Poller`] keeps the picture fresh, and a [`Probe`] tests
//! how the server answers.

mod address;
mod failure;
mod poller;
mod probe;
mod session;
mod status;
mod told_clock;

pub use address::Address;
pub use failure::Failure;
pub use poller::{Area, Poller};
pub use probe::Probe;
pub use session::{LineHandler, Phase, Requester, Session};
pub use status::Status;

words::messages!("connection");
