//! The threads that bring games from a server or a file into a history, for the window to show.

mod disk_archive;
mod feed;
mod live;

pub use feed::{Feed, Loader};
pub use live::{Destination, LiveHandler, WindowDestination};
