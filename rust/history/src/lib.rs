//! The past of a game: everything between a stream of lines and the state at any moment of it.
//!
//! A [`GameSplitter`] cuts a stream into games. A [`HistoryWriter`] turns one game's lines into a
//! [`History`], and a [`Playback`] moves a playhead through that history and holds the state there.
//! A grid game has a [`GridWriter`] in place of the first two.
//!
//! Nothing here touches a file, starts a thread or reads a clock. A history may still be written by
//! one thread while another reads it.

mod arrival_clock;
mod games;
mod history;
mod index;
mod opening;
mod playback;
mod playhead;
mod store;
mod summary;
mod time_scale;

pub use games::{GameConsumer, GameSplitter, GameStart, Record};
pub use history::{
    GridBoard, GridWriter, History, HistoryOptions, HistoryWriter, STEP_MILLIS, STEP_TICKS, Texts,
    Transcript, Transcripts,
};
pub use index::{
    Actor, CELEBRATION_SECONDS, DeathRecord, Entry, EntryKind, Index, LifeRecord, Marker,
    MarkerKind, MarkerList, Markers, RefusalId, RitualEnd, RitualRecord, Sample, TeamSample,
};
pub use playback::{Direction, Playback, Transport};
pub use playhead::{LoopRange, Mode, Playhead, SPEEDS, Span};
pub use store::{
    Column, Cursor, LineReader, Page, PageArchive, Replayable, SeekTarget, TimedLine, Track,
};
pub use summary::{Summarizer, Summary};
pub use time_scale::TimeScale;

words::messages!("rejected");
