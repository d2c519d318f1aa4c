//! Writes a history, line by line.

use std::sync::Arc;

use overlay::{Scene, Step};
use parking_lot::Mutex;
use transcript::Tracker;
use world::{Ending, Moment, Observer, Referee, When, WorldState};

use super::transcripts::TranscriptWriter;
use super::{GridBoard, History, Transcripts, drawn_texts};
use crate::index::{Growth, Indexer, LineOutcome};
use crate::store::{PageStore, TrackWriter};
use crate::{Column, GameConsumer, GameStart, Index, PageArchive, Track};

/// This many lines between two publications mean that the server sends faster than we read.
const FLOOD_LINES: u32 = 3000;

/// What kind of history to write. The default is a file's first game, kept in memory.
#[derive(Debug, Default)]
pub struct HistoryOptions {
    /// Where the game lies in its file.
    pub start: GameStart,

    /// Whether the lines come from a server as they happen.
    pub is_live: bool,
    /// Whether to leave the server's faults unjudged, which saves a quarter of the time.
    pub skips_checks: bool,
    /// Where old pages go, so that a long game does not fill the memory.
    pub archive: Option<Box<dyn PageArchive>>,
}

/// Writes a [`History`]. Readers see new lines once they are [published](Self::publish).
///
/// Dropping the writer publishes the rest and marks the history as complete.
#[derive(Debug)]
pub struct HistoryWriter {
    history: Arc<History>,
    /// The state after the latest line.
    world: WorldState,
    world_writer: TrackWriter<WorldState>,
    /// The drawings after the latest step.
    pub(super) scene: Scene,
    scene_writer: TrackWriter<Scene>,
    referee: Referee,
    bots: Tracker,
    transcript_writer: TranscriptWriter,
    indexer: Indexer,
    /// The last line that [`Self::publish`] has shown to readers.
    published_line: u32,
    /// Whether any line has come with its time.
    has_clock: bool,
}

impl HistoryWriter {
    /// Starts an empty history.
    pub fn new(options: HistoryOptions) -> Self {
        Self::with_board(options, None)
    }

    pub(super) fn with_board(options: HistoryOptions, board: Option<GridBoard>) -> Self {
        let mut index = Index::default();
        if options.is_live {
            index.growth = Growth::Live { clock_tick: 0.0 };
        }

        let referee = if options.skips_checks {
            Referee::off_duty()
        } else {
            Referee::default()
        };

        let pages = Arc::new(PageStore::new(options.archive));
        let transcripts = Arc::new(Transcripts::new(Arc::clone(&pages)));
        let history = History {
            start: options.start,
            board,
            world: Track::new(Arc::clone(&pages)),
            drawings: Track::new(Arc::clone(&pages)),
            entries: Column::new(Arc::clone(&pages)),
            rare_entries: Column::new(pages),
            transcripts: Arc::clone(&transcripts),

            index: Mutex::new(Arc::new(index.clone())),
        };
        Self {
            history: Arc::new(history),
            world: WorldState::default(),
            world_writer: TrackWriter::new(),
            scene: Scene::default(),
            scene_writer: TrackWriter::new(),
            referee,
            bots: Tracker::default(),
            transcript_writer: TranscriptWriter::new(transcripts),
            indexer: Indexer::new(index),
            published_line: 0,
            has_clock: false,
        }
    }

    /// Returns the history, to hand to its readers.
    pub fn history(&self) -> &Arc<History> {
        &self.history
    }

    /// Tells a live history what tick it is now, so that game time runs on between lines.
    pub fn set_clock(&mut self, tick: f64) {
        if let Growth::Live { clock_tick } = &mut self.indexer.index.growth {
            *clock_tick = tick;
        }
        self.bots
            .advance(tick, &self.world, &mut self.transcript_writer);
    }

    /// Lets readers see everything so far.
    pub fn publish(&mut self) {
        let line = self.world.now().line;
        let new_lines = line - self.published_line;
        self.published_line = line;

        let index = &mut self.indexer.index;
        let is_live = matches!(index.growth, Growth::Live { .. });
        let is_over = self.world.winner().is_some();
        index.is_flooded = is_live && !is_over && new_lines >= FLOOD_LINES;

        self.publish_index();
        self.world_writer.publish(&self.history.world);
        self.scene_writer.publish(&self.history.drawings);
    }

    pub(super) fn index_mut(&mut self) -> &mut Index {
        &mut self.indexer.index
    }

    pub(super) fn append_drawing(&mut self, line: &[u8], tick: f64) {
        self.indexer.index.last_tick = tick;
        self.scene_writer.append(line, tick);
        if self.scene_writer.is_page_full() {
            self.scene_writer
                .finish_page(&self.history.drawings, &self.scene);
        }
    }

    /// This must come before the lines are shown, so that whatever a reader finds in a state is
    /// already in the index.
    fn publish_index(&mut self) {
        self.bots.advance(
            self.world.now().tick,
            &self.world,
            &mut self.transcript_writer,
        );
        self.transcript_writer.publish();
        self.indexer
            .note_bots(&mut self.bots, &mut self.transcript_writer.new_refusals);
        let mut snapshot = self.indexer.snapshot(&self.world, self.referee.findings());
        self.bots.report_on_server(&mut snapshot.findings);
        let previous = std::mem::replace(&mut *self.history.index.lock(), Arc::new(snapshot));
        // Freed here, once the lock is let go.
        drop(previous);

        self.indexer
            .publish_entries(&self.history.entries, &self.history.rare_entries);
    }
}

impl GameConsumer for HistoryWriter {
    #[inline]
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        // A log with timestamps may have some lines without one, and still has a clock.
        self.has_clock |= when != When::Estimated;
        self.indexer.index.estimated = !self.has_clock;
        let mut outcome = LineOutcome::default();
        let mut followers = (&mut outcome, &mut self.bots);
        let mut own_observers = (&mut self.indexer, &mut followers);
        let mut observers = (&mut own_observers, observer);
        self.referee
            .apply(&mut self.world, line, when, &mut observers);
        if let Some(fault) = outcome.rejected_for() {
            let number = self.world.now().line;
            self.indexer.index.rejected.add(fault, number, line);
        }

        let tick = self.world.now().tick;
        self.indexer.index.last_tick = tick;
        self.world_writer.append(line, tick);
        if self.world_writer.is_page_full() {
            self.publish_index();
            self.world_writer
                .finish_page(&self.history.world, &self.world);
        }
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        self.referee.asked(&self.world, line, tick);
    }

    fn drawn(&mut self, line: &[u8], tick: f64) {
        // Steps are checked before they are recorded, so only an edited file holds a bad one.
        if let Ok(step) = serde_json::from_slice::<Step>(line) {
            let at = Moment {
                tick,
                ..self.world.now()
            };
            let scribe = &mut self.transcript_writer;
            for entry in drawn_texts::entries_of(&step, &self.scene, &self.world, at, scribe) {
                self.indexer.log(entry);
            }
            self.scene.apply(step, tick);
        }
        self.append_drawing(line, tick);
    }

    fn overheard(&mut self, line: &[u8], tick: f64) {
        self.indexer.index.last_tick = tick;
        self.bots
            .hear(line, tick, &self.world, &mut self.transcript_writer);
    }

    fn ended(&mut self, ending: Ending) {
        self.indexer.index.ending = Some(ending);
        if ending == Ending::ClosedByServer {
            // The finding quotes the last line, which is read back from the track.
            self.publish();
            let mut lines = self.history.world.lines();
            let last_line = lines.get(self.world.now().line);
            let last_text = last_line.map(|line| line.text).unwrap_or_default();
            self.referee.closed(&self.world, last_text);
        }
    }
}

impl Drop for HistoryWriter {
    fn drop(&mut self) {
        self.referee.finish();
        self.bots.finish(&self.world, &mut self.transcript_writer);
        self.indexer.sample(&self.world);
        self.publish();

        // Only now that every line can be read may a reader learn that there are no more.
        self.indexer.index.growth = Growth::Done;
        self.indexer.index.is_flooded = false;
        self.publish_index();
    }
}
