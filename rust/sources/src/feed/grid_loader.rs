//! Reads a grid game into a history.

use std::path::Path;

use files::FileError;
use history::{GameStart, GridBoard};
use overlay::GridGame;

use super::loader::Job;

impl Job {
    pub(super) fn read_grid(&self, game: GridGame) -> Result<(), FileError> {
        let ((zone, whole), count) = (game.zones(), game.steps.len());
        let folder = std::path::absolute(&self.path)?
            .parent()
            .map(Path::to_owned)
            .unwrap_or_default();
        let mut writer = self.writer(
            GameStart::FIRST,
            Some(GridBoard {
                game: zone,
                whole,
                folder,
            }),
        );
        self.feed.offer(writer.history());
        for (number, step) in game
            .steps
            .into_iter()
            .enumerate()
            .take_while(|_| !self.is_cancelled())
        {
            writer.step(number, step)?;
            if number % 1024 == 0 {
                writer.publish();
                self.set_progress(number as f32 / count as f32);
            }
        }
        Ok(())
    }
}
