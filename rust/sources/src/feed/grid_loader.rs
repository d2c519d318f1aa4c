//! Reads a grid game, or its recording, into a history.

use files::{FileError, GridLoader, GridPart, Log, read_grid_parts};
use history::GridWriter;
use overlay::GridGame;

use super::loader::Job;
use crate::disk_archive::archived_on_disk;

/// The window is shown what has been read after this many changes, or as many empty steps.
const CHANGES_BETWEEN_PUBLICATIONS: usize = 4096;

impl Job {
    /// Offers the game's history to the window, and then fills it step by step.
    pub(super) fn read_grid(&self, game: GridGame) -> Result<(), FileError> {
        let mut writer = GridWriter::new(archived_on_disk());
        let step_count = game.step_count();
        let mut steps_read = 0;
        let mut unpublished = 0;
        read_grid_parts(game, &self.path, |part| {
            match part {
                GridPart::Setup(setup) => writer.set_up(setup),
                GridPart::Step { step, millis } => {
                    // By now the board has its zones, which the camera frames.
                    if steps_read == 0 {
                        self.feed.offer(writer.history());
                    }
                    steps_read += 1;
                    unpublished += step.changes.len().max(1);
                    writer.add_step(step, millis);
                }
            }
            if unpublished >= CHANGES_BETWEEN_PUBLICATIONS {
                unpublished = 0;
                writer.publish();
                self.set_progress(steps_read as f32 / step_count as f32);
            }
            !self.is_cancelled()
        })
    }

    /// Does the same for the recording of a grid game.
    pub(super) fn read_grid_recording(&self, log: Box<Log>) -> Result<(), FileError> {
        let mut loader = GridLoader::new(log, self.file_name(), archived_on_disk());
        while !self.is_cancelled() && loader.read_some(&mut |news| self.pass_on(news))? {
            self.set_progress(loader.progress());
        }
        Ok(())
    }
}
