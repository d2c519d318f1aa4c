//! Writes the history of a grid game, which has steps in place of a server's lines.

use overlay::{GridGameError, Step};

use super::{HistoryWriter, STEP_TICKS};

impl HistoryWriter {
    /// Adds a grid game's next step. `number` counts the steps from 0.
    pub fn step(&mut self, number: usize, mut step: Step) -> Result<(), GridGameError> {
        // The file counts lifetimes in steps, and the timeline in ticks.
        for change in &mut step.changes {
            if let Some(lifetime) = &mut change.lifetime {
                *lifetime *= STEP_TICKS;
            }
        }
        let tick = number as f64 * STEP_TICKS;
        let line = serde_json::to_vec(&step).expect("a step holds only what JSON can spell");
        self.scene.apply(step, tick);
        self.append_drawing(&line, tick);

        match self.scene.overflow() {
            Some(overflow) => Err(overflow.into()),
            None => Ok(()),
        }
    }
}
