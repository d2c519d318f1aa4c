//! Writes a history, line by line.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sketch::{Scene, Step};
use world::{Observer, Referee, When, WorldState};

use super::{Board, History, STEP_TICKS};
use crate::index::{Growth, Indexer};
use crate::store::{Fold, Shelf, TrackWriter};
use crate::{Column, Follower, GameStart, Index, Summary, Track};

const STEPS_PER_SECOND: f64 = 2.5;
/// Copying the findings costs more than a batch of lines does.
const FINDINGS_EVERY: Duration = Duration::from_millis(100);

/// This many lines in one read mean that the socket is full.
const FLOOD_LINES: u32 = 3000;

/// Writes a [`History`]. Dropping it completes the history.
#[derive(Debug)]
pub struct Historian {
    history: Arc<History>,
    world: WorldState,
    scene: Scene,
    world_writer: TrackWriter<WorldState>,
    scene_writer: TrackWriter<Scene>,
    referee: Referee,
    indexer: Indexer,
    findings_due: Instant,
    last_tick: f64,
    published_line: u32,
    live: bool,
}

impl Historian {
    pub fn new(start: GameStart, board: Option<Board>, live: bool) -> Self {
        let shelf = Arc::<Shelf>::default();
        let mut index = Index::default();
        if board.is_some() {
            index.tempo.set(0.0, STEP_TICKS * STEPS_PER_SECOND);
        }
        let history = History {
            start,
            board,
            world: Track::new(Arc::clone(&shelf)),
            drawings: Track::new(Arc::clone(&shelf)),
            entries: Column::new(Arc::clone(&shelf)),
            rare_entries: Column::new(shelf),
            index: Mutex::new(index),
        };
        Self {
            history: Arc::new(history),
            world: WorldState::default(),
            scene: Scene::default(),
            world_writer: TrackWriter::new(),
            scene_writer: TrackWriter::new(),
            referee: Referee::default(),
            indexer: Indexer::default(),
            findings_due: Instant::now(),
            last_tick: 0.0,
            published_line: 0,
            live,
        }
    }

    pub fn history(&self) -> &Arc<History> {
        &self.history
    }

    pub fn summary(&self) -> Summary {
        let index = self.history.index();
        Summary::of(
            &self.world,
            index
                .tempo
                .seconds_at(index.end().map_or(self.last_tick, |end| end.tick)),
        )
    }

    /// A grid game's next step, whose lifetimes are in steps.
    pub fn step(&mut self, number: usize, mut step: Step) -> Result<(), sketch::GridGameError> {
        step.changes
            .iter_mut()
            .filter_map(|change| change.lifetime.as_mut())
            .for_each(|it| *it *= STEP_TICKS);
        let line = serde_json::to_vec(&step)?;
        self.scene.apply(step, number as f64 * STEP_TICKS);
        self.keep_drawing(&line, number as f64 * STEP_TICKS);
        if self.scene.has_overflowed() {
            Err(sketch::GridGameError::TooManyRenderables)
        } else {
            Ok(())
        }
    }

    pub(crate) fn server_closed(&mut self) {
        self.publish();
        let mut lines = self.history.world.lines();
        self.referee.closed(
            &self.world,
            lines
                .get(self.world.now().line)
                .map_or(&[], |(line, _)| line),
        );
    }

    /// Lets readers see everything so far.
    pub fn publish(&mut self) {
        let line = self.world.now().line;
        let lines = line - std::mem::replace(&mut self.published_line, line);
        self.history.index().is_flooded =
            self.live && lines >= FLOOD_LINES && self.world.winner().is_none();
        self.publish_index();
        self.world_writer.publish(&self.history.world);
        self.scene_writer.publish(&self.history.drawings);
    }

    fn keep_drawing(&mut self, line: &[u8], tick: f64) {
        self.last_tick = tick;
        if self.scene_writer.append(line, tick) {
            self.scene_writer
                .turn_page(&self.history.drawings, &self.scene);
        }
    }

    /// Goes before the lines, so that whatever a reader finds in a state is in the index.
    fn publish_index(&mut self) {
        let now = Instant::now();
        let findings = (now >= self.findings_due).then(|| self.referee.findings().clone());
        let mut index = self.history.index();
        self.indexer.publish(&mut index);
        if let Some(findings) = findings {
            (index.findings, self.findings_due) = (findings, now + FINDINGS_EVERY);
        }
        let known = index.teams.len();
        index.teams.extend(
            self.world.teams()[known..]
                .iter()
                .map(|team| Arc::clone(&team.name)),
        );
        (index.size, index.compass) = (self.world.size(), self.world.compass().clone());
        if self.live
            && (self.last_tick > index.last_tick || matches!(index.growth, Growth::Loading))
        {
            index.growth = Growth::Live {
                since: now,
                tick: self.last_tick,
            };
        }
        index.last_tick = self.last_tick;
        drop(index);
        self.indexer
            .publish_entries(&self.history.entries, &self.history.rare_entries);
    }
}

impl Follower for Historian {
    #[inline]
    fn world(&self) -> &WorldState {
        &self.world
    }

    #[inline]
    fn received(&mut self, line: &[u8], when: When, observer: &mut impl Observer) {
        self.indexer.estimated = when == When::Estimated;
        self.referee.apply(
            &mut self.world,
            line,
            when,
            &mut (&mut self.indexer, observer),
        );
        self.last_tick = self.world.now().tick;
        if self.world_writer.append(line, self.last_tick) {
            self.publish_index();
            self.world_writer
                .turn_page(&self.history.world, &self.world);
        }
    }

    fn sent(&mut self, line: &[u8], tick: f64) {
        self.referee.asked(&self.world, line, tick);
    }

    fn drawn(&mut self, line: &[u8], tick: f64) {
        self.scene.replay(line, tick);
        self.keep_drawing(line, tick);
    }
}

impl Drop for Historian {
    fn drop(&mut self) {
        self.live = false;
        self.referee.finish();
        self.indexer.sample(&self.world);
        self.findings_due = Instant::now();
        self.publish();
        self.history.index().growth = Growth::Done;
    }
}
