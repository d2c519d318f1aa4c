//! Everything between a stream of lines and the state at any moment of it.
//!
//! A [`Feed`] turns a connection or a file into a [`History`] on another thread. A [`Viewing`] moves
//! a playhead through that history and holds the state there.

mod clock;
mod feed;
pub mod file;
mod games;
mod history;
mod index;
mod live;
mod playhead;
mod store;
mod viewing;

pub use clock::Tempo;
pub use feed::{Feed, Loader};
pub use games::{Follower, GameStart, Games, Skim, Summary};
pub use history::{Board, Historian, History, STEP_TICKS};
pub use index::{
    CELEBRATION_SECONDS, Entry, EntryKind, Index, LifeRecord, Marker, MarkerKind, Markers,
    RitualRecord, Sample, TeamSample,
};
pub use live::{ForWindow, Keeper, LiveAudience};
pub use playhead::{Mode, Playhead, SPEEDS, Span};
pub use store::{Column, Cursor, Fold, Lines, Target, Track};
pub use viewing::{Transport, Viewing, Way};
