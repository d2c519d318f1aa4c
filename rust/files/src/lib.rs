//! Reads recordings, plain logs and grid games, and writes recordings.
//!
//! A file passes through three steps: `source` gives its bytes, `unpack` turns them into text, and
//! `log` turns the text into records. docs/formats.md has the layouts.

mod counting_reader;
mod entry;
mod error;
mod games;
mod grid;
mod header;
mod image;
mod keeping;
mod log;
mod opened;
mod recorder;
mod standard_input;
mod unpack;

pub use entry::Channel;
pub use error::FileError;
pub use header::Header;
pub use image::read_image;
pub use keeping::{copy, create_in};
pub use log::Log;
pub use opened::OpenedFile;
pub use recorder::Recorder;
pub use standard_input::is_standard_input;

/// The ending of a recording's name.
pub const EXTENSION: &str = "zappy";
