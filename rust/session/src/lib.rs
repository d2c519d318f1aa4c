//! Watching a server: the handshake and the polling as state machines fed bytes and time.

mod failure;

mod poller;
mod probe;
mod session;

pub use failure::Failure;

pub use poller::{Area, Poller};
pub use probe::Probe;
pub use session::{LineHandler, Phase, Requester, Session};
