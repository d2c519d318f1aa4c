//! One game, whole: what a playhead moves through, even while more is being added.

mod drawn_texts;
mod grid_board;
mod grid_writer;
mod texts;
mod transcripts;
mod writer;

use std::sync::Arc;

use overlay::Scene;
use parking_lot::Mutex;

use world::{When, WorldState};

use crate::{Column, Cursor, Entry, GameStart, Index, Replayable, SeekTarget, Track};
pub use grid_board::GridBoard;
use grid_writer::STEP_MARK;
pub use grid_writer::{GridWriter, STEP_MILLIS};
pub use texts::Texts;
pub use transcripts::{Transcript, Transcripts};
pub use writer::{HistoryOptions, HistoryWriter};

/// A grid game's step lasts as long as a Zappy action, so that one timeline serves both.
pub const STEP_TICKS: f64 = overlay::STEP_TICKS;
const _: () = assert!(STEP_TICKS == world::rules::ACTION_TICKS as f64);

/// Everything that has happened in one game. Only its [`HistoryWriter`] adds to it.
#[derive(Debug)]
pub struct History {
    /// Where the game lies in its file.
    pub start: GameStart,
    /// The board of a grid game. A Zappy game has none.
    pub board: Option<GridBoard>,
    /// The server's lines.
    pub world: Track<WorldState>,
    /// The steps of overlays, or of a grid game.
    pub drawings: Track<Scene>,
    /// Every event, in order.
    pub entries: Column<Entry>,
    /// The events whose kind [is rare](crate::EntryKind::is_rare), in order.
    pub rare_entries: Column<Entry>,
    /// What the bots sent and were told, where that was recorded.
    pub transcripts: Arc<Transcripts>,

    /// The latest snapshot. The lock is only ever held to copy or replace the pointer.
    index: Mutex<Arc<Index>>,
}

impl History {
    /// Returns a snapshot of what is known of the whole game.
    ///
    /// The snapshot never changes and holds no lock, so it may be kept for any length of time.
    /// It covers at least every line that could be read from the tracks when it was taken.
    pub fn index(&self) -> Arc<Index> {
        Arc::clone(&self.index.lock())
    }

    /// Returns the state after a line, without moving any playhead.
    pub fn world_after(&self, line: u32) -> WorldState {
        self.seek_world(SeekTarget::Line(line))
    }

    /// Returns the state at the end of a tick, without moving any playhead.
    pub fn world_at(&self, tick: f64) -> WorldState {
        self.seek_world(SeekTarget::Tick(tick))
    }

    fn seek_world(&self, target: SeekTarget) -> WorldState {
        let mut cursor = Cursor::default();
        cursor.seek(&self.world, target);
        cursor.into_state()
    }
}

impl Replayable for WorldState {
    const PAGE_BYTES: usize = 128 * 1024;
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize = 1;

    #[inline]
    fn replay(&mut self, line: &[u8], tick: f64) {
        self.apply(line, When::Tick(tick), &mut ());
    }

    fn keyframe(&self) -> Self {
        self.compact_clone()
    }

    fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        WorldState::bytes_beyond(self, other)
    }
}

impl Replayable for Scene {
    const PAGE_BYTES: usize = 32 * 1024;
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize = 8;

    fn replay(&mut self, line: &[u8], tick: f64) {
        let grid_step = line.strip_prefix(&[STEP_MARK]);
        // Steps are checked before they are recorded, so only an edited file holds a bad one.
        let Ok(step) = serde_json::from_slice(grid_step.unwrap_or(line)) else {
            return;
        };
        if grid_step.is_some() {
            self.play_step(step, (tick / STEP_TICKS).round() as usize);
        } else {
            self.apply(step, tick);
        }
    }

    fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        Scene::bytes_beyond(self, other)
    }
}
