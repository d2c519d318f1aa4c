//! One game, whole: what a playhead moves through while another thread is still adding to it.

mod historian;

use std::path::PathBuf;

use parking_lot::{Mutex, MutexGuard};
use protocol::Message;
use sketch::{Scene, Zone};
use world::{When, WorldState};

use crate::store::Fold;
use crate::{Column, Cursor, Entry, GameStart, Index, Lines, Target, Track};

pub use historian::Historian;

/// A grid game's step lasts as long as a Zappy action, so one timeline serves both.
pub const STEP_TICKS: f64 = world::rules::ACTION_TICKS as f64;
impl Fold for WorldState {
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
        self.bytes_beyond(other)
    }
}

impl Fold for Scene {
    const PAGE_BYTES: usize = 32 * 1024;
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize = 8;

    fn replay(&mut self, line: &[u8], tick: f64) {
        // Steps are checked before they are recorded, so only an edited file holds a bad one.
        if let Ok(step) = serde_json::from_slice(line) {
            self.apply(step, tick);
        }
    }

    fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        self.bytes_beyond(other)
    }
}

/// The flat board of a grid game.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub game: Zone,
    /// The game's zone and its decorations.
    pub whole: Zone,
    /// Images are read from here and below.
    pub folder: PathBuf,
}

#[derive(Debug)]
pub struct History {
    pub start: GameStart,
    /// `None` for a Zappy game.
    pub board: Option<Board>,
    pub world: Track<WorldState>,
    pub drawings: Track<Scene>,
    /// Every event, in order.
    pub entries: Column<Entry>,
    /// Those whose kind is rare.
    pub rare_entries: Column<Entry>,
    index: Mutex<Index>,
}

impl History {
    /// The writer waits while this is held: keep it short, and do not take it twice.
    pub fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock()
    }

    /// The state after a line, apart from any playhead.
    pub fn world_after(&self, line: u32) -> WorldState {
        let mut cursor = Cursor::default();
        cursor.seek(&self.world, Target::Line(line));
        cursor.into_state()
    }

    /// The text of a broadcast or a server message.
    pub fn text_of<'a>(entry: &Entry, lines: &'a mut Lines<'_, WorldState>) -> &'a [u8] {
        let mut rest = lines.get(entry.line).map(|(line, _)| line);
        while let Some(Ok(parsed)) = rest.map(protocol::parse) {
            if let Message::Broadcast { text, .. } | Message::ServerText { text } = parsed.message {
                return text;
            }
            rest = parsed.glued;
        }
        &[]
    }
}
