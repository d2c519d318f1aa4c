//! Reads recordings, plain logs and grid games, and writes recordings.
//!
//! A file passes through three steps: `source` gives its bytes, `unpack` turns them into text, and
//! `log` turns the text into records. docs/formats.md has the layouts.

// A browser only reads. It is built without the modules that write, and so leaves their helpers unused.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

#[cfg(not(target_family = "wasm"))]
mod audience;
mod counting_reader;
mod entry;
mod error;
mod folder;
mod games;
mod grid;
mod grid_loader;
mod grid_recording;
mod header;
mod image;
mod in_use;
mod keeping;
mod log;
mod log_loader;
mod opened;
mod read_ahead;
#[cfg(not(target_family = "wasm"))]
mod recorder;
#[cfg(not(target_family = "wasm"))]
mod repack;
mod standard_input;
mod templates;
mod unpack;

#[cfg(not(target_family = "wasm"))]
pub use audience::Audience;
pub use entry::Channel;
pub use error::FileError;
pub use folder::{is_named_like_a_log, logs_in, original_of};
pub use grid_loader::GridLoader;
pub use grid_recording::{GridPart, PlayedGrid, read_grid_parts};
pub use header::{GameKind, Header};

pub use in_use::{is_being_recorded, mark_as_being_recorded};
pub use keeping::{copy, create_in, has_automatic_name, is_same_file};
pub use log::{GrowingRecording, Log};
pub use log_loader::{LoadNews, LogLoader, WantedGames};
pub use opened::OpenedFile;
#[cfg(not(target_family = "wasm"))]
pub use recorder::Recorder;
#[cfg(not(target_family = "wasm"))]
pub use repack::{Effort, Repacked};
pub use standard_input::is_standard_input;
pub use templates::read_templates;

/// The ending of a recording's name.
pub const EXTENSION: &str = "zappy";

words::messages!("files");
