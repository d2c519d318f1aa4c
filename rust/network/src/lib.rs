//! The sockets: the connection to a server, the tap between that server and its bots, and the port
//! on which bots send their drawings or programs their grid games.

mod connecting;
mod grid_port;
mod link;
mod listener;
mod overlay_port;
mod socket;
mod step_queue;
mod tap;

pub use connecting::connect;
pub use grid_port::{GridListener, GridPort, GridStatus};
pub use link::{Link, LinkOptions};
pub use overlay_port::OverlayPort;

pub use socket::converse;
pub use step_queue::{QueuedStep, StepQueue, StepSender};
pub use tap::{Tap, TapRecord};
