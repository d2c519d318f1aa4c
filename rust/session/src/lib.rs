//! Watching a server: the handshake and the polling as state machines fed bytes and time,
//! and the one thread that owns the socket.

mod failure;
mod link;
mod poller;
mod probe;
mod session;
mod socket;

pub use failure::Failure;
pub use link::{Link, LinkOptions, Status};
pub use poller::{Area, Poller};
pub use probe::Probe;
pub use session::{Asker, Audience, Phase, Session};
pub use socket::{Address, converse};
