//! Append-only storage that one thread writes while another reads, in bounded memory.

mod column;
mod keyframes;
mod page;
mod shelf;
mod track;

pub use column::Column;
pub(crate) use shelf::Shelf;
pub(crate) use track::TrackWriter;
pub use track::{Cursor, Fold, Lines, Target, Track};
