//! The threads that bring games from a server or a file into a history, for the window to show.
//!
//! A [`Loader`] reads a file, a [`LiveHandler`] takes a connection's lines, and a [`GridHandler`]
//! the grid games that programs send. All three leave their
//! games in a [`Feed`], which also knows each game's [`Original`]: what a copy is saved from.
//! [`Background`] does the slow jobs, so that the window never waits.

mod background;
mod disk_archive;
mod feed;
mod live;
mod original;
mod queued_archive;
mod results;

pub use background::{Background, SaveReport};
pub use disk_archive::{DiskArchive, archived_on_disk};
pub use feed::{Feed, Loader, WantedPart};
pub use live::{
    Destination, GridDestination, GridHandler, LiveHandler, LiveRecording, Publisher,
    WindowDestination,
};
pub use original::Original;
pub use results::FileResults;

words::messages!("copies");
