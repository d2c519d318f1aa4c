//! Writes the history of a grid game, which has steps in place of a server's lines.

use std::sync::Arc;

use overlay::{Setup, Step, Zones};

use super::{GridBoard, History, HistoryOptions, HistoryWriter, STEP_TICKS};
use crate::{GameConsumer, Index, Record};

/// How long a step of a file lasts at normal speed. A live game's longer waits are cut to this.
pub const STEP_MILLIS: u64 = 400;

/// Steps that came faster than this are played back this far apart.
const SHORTEST_STEP_MILLIS: u64 = 8;

/// The pace of playback is changed only once the game's pace differs from it by this share.
const PACE_TOLERANCE: f64 = 0.1;

/// In the track of drawings, this byte opens the line of a grid game's step.
pub(super) const STEP_MARK: u8 = b'*';

/// Writes a grid game's [`History`]. Readers see new steps once they are [published](Self::publish).
///
/// Dropping the writer publishes the rest and marks the history as complete.
#[derive(Debug)]
pub struct GridWriter {
    writer: HistoryWriter,
    occupied: Zones,
    steps: usize,
    /// When the latest step came.
    latest_millis: u64,
    /// How long the latest few steps lasted, on average.
    usual_step_millis: Option<f64>,
}

impl GridWriter {
    /// Starts an empty history.
    pub fn new(options: HistoryOptions) -> Self {
        let mut writer = HistoryWriter::with_board(options, Some(GridBoard::new()));
        let rate = ticks_per_second(STEP_MILLIS as f64);
        writer.index_mut().time_scale.set(0.0, rate);
        writer.publish();
        Self {
            writer,
            occupied: Zones::FIRST_TILE,
            steps: 0,
            latest_millis: 0,
            usual_step_millis: None,
        }
    }

    /// Returns the history, to hand to its readers.
    pub fn history(&self) -> &Arc<History> {
        self.writer.history()
    }

    /// Adds one record of a grid game's recording, or of its program.
    pub fn push(&mut self, record: Record<'_>) {
        if let Some(step) = record.grid_step() {
            match record {
                Record::GridStep { line, millis } => self.add_step_as(line, step, millis),
                _ => self.add_step(step, self.latest_millis),
            }
        } else if let Some(setup) = record.grid_setup() {
            self.set_up(setup);
        } else if let Record::Ended(ending) = record {
            self.writer.ended(ending);
        }
    }

    /// Takes in a config, images or the game's result.
    pub fn set_up(&mut self, setup: Setup) {
        self.board().set_up(setup);
    }

    /// Adds the next step, which came so many milliseconds into the game.
    pub fn add_step(&mut self, step: Step, millis: u64) {
        self.add_step_as(&step.to_json(), step, millis);
    }

    /// Lets readers see everything so far.
    pub fn publish(&mut self) {
        self.board().set_occupied(self.occupied);
        self.writer.publish();
    }

    fn board(&self) -> &GridBoard {
        let board = self.history().board.as_ref();
        board.expect("the history was made with a board")
    }

    fn add_step_as(&mut self, json: &[u8], step: Step, millis: u64) {
        let tick = self.steps as f64 * STEP_TICKS;
        if self.steps > 0 {
            self.keep_pace(tick - STEP_TICKS, millis.saturating_sub(self.latest_millis));
        }
        self.latest_millis = millis;

        self.writer
            .scene
            .play_step_within(step, self.steps, &mut self.occupied);
        self.steps += 1;
        self.writer
            .append_drawing(&[&[STEP_MARK], json].concat(), tick);
    }

    /// Has the step at `tick` play for about as long as it lasted.
    fn keep_pace(&mut self, tick: f64, lasted_millis: u64) {
        let lasted = lasted_millis.clamp(SHORTEST_STEP_MILLIS, STEP_MILLIS) as f64;
        // The average smooths out the jitter of a network, which would make the replay stutter.
        let usual = f64::midpoint(self.usual_step_millis.unwrap_or(lasted), lasted);
        self.usual_step_millis = Some(usual);

        let rate = ticks_per_second(usual);
        let time_scale = &mut self.writer.index_mut().time_scale;
        let difference = (rate / time_scale.rate_at(tick) - 1.0).abs();
        if difference > PACE_TOLERANCE && time_scale.period_count() < Index::MOST_RECORDS {
            time_scale.set(tick, rate);
        }
    }
}

impl Drop for GridWriter {
    fn drop(&mut self) {
        self.publish();
    }
}

fn ticks_per_second(step_millis: f64) -> f64 {
    STEP_TICKS * 1000.0 / step_millis
}

impl Record<'_> {
    /// Returns the step that this record of a grid game stands for.
    ///
    /// A step that is damaged or missing counts as an empty one, so later ones keep their numbers.
    pub fn grid_step(&self) -> Option<Step> {
        match self {
            Self::GridStep { line, .. } => Some(serde_json::from_slice(line).unwrap_or_default()),
            Self::Received { .. } => Some(Step::default()),
            _ => None,
        }
    }

    /// Returns the set-up that this record of a grid game holds, unless it is damaged.
    pub fn grid_setup(&self) -> Option<Setup> {
        match self {
            Self::GridSetup { line, .. } => serde_json::from_slice(line).ok(),
            _ => None,
        }
    }
}
