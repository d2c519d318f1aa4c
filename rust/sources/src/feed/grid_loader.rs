//! Reads a grid game into a history.

use std::path::Path;

use files::FileError;
use history::{GameStart, GridBoard};
use overlay::GridGame;

use super::loader::Job;

/// The window is shown what has been read after this many changes, or as many empty steps.
const CHANGES_BETWEEN_PUBLICATIONS: usize = 4096;

impl Job {
    /// Offers the game's history to the window, and then fills it step by step.
    pub(super) fn read_grid(&self, game: GridGame) -> Result<(), FileError> {
        let zones = game.zones();
        let path = std::path::absolute(&self.path)?;
        let board = GridBoard {
            game: zones.board,
            whole: zones.whole,
            folder: path.parent().map(Path::to_owned).unwrap_or_default(),
        };
        let mut writer = self.writer(GameStart::FIRST, Some(board));
        self.feed.offer(writer.history());

        let step_count = game.step_count();
        let mut unpublished = 0;
        for (number, step) in game.into_steps().enumerate() {
            if self.is_cancelled() {
                break;
            }
            let step = step?;
            unpublished += step.changes.len().max(1);
            writer.step(number, step)?;
            if unpublished >= CHANGES_BETWEEN_PUBLICATIONS {
                unpublished = 0;
                writer.publish();
                self.set_progress(number as f32 / step_count as f32);
            }
        }
        Ok(())
    }
}
