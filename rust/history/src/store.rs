//! Append-only storage that one thread writes while another reads, in bounded memory.
//!
//! A [`Track`] holds lines and a [`Column`] holds fixed-size rows. Both cut their contents into
//! pages, and hand each finished page to the history's one [`PageStore`].
//! No lock here is ever held once a call returns.

mod column;
mod keyframes;
mod page_format;
mod page_store;
mod track;

pub use column::Column;
pub(crate) use page_store::PageStore;
pub use page_store::{Page, PageArchive};
pub(crate) use track::TrackWriter;
pub use track::{Cursor, LineReader, Replayable, SeekTarget, TimedLine, Track};
