//! The sockets: the connection to a server, and the port on which bots send their drawings.

mod address;
mod link;
mod overlay_port;
mod socket;
mod step_queue;

pub use address::Address;
pub use link::{Link, LinkOptions, Status};
pub use overlay_port::OverlayPort;
pub use session::Area;
pub use socket::converse;
pub use step_queue::{StepQueue, StepSender};
