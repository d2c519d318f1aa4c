//! Where a thread that reads games leaves them for the window.

mod grid_loader;
mod loader;

use std::sync::Arc;

use parking_lot::Mutex;

use history::{History, Summary};

pub use loader::Loader;

#[derive(Clone, Debug, Default)]
pub struct Feed(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    /// Until the window takes it. A newer game replaces it.
    game: Option<Arc<History>>,
    summaries: Vec<Summary>,
    progress: Option<f32>,
    notices: Vec<String>,
    failure: Option<String>,
}

impl Feed {
    /// A game that has not been taken before.
    pub fn take_game(&self) -> Option<Arc<History>> {
        self.0.lock().game.take()
    }

    /// Each game of the file that has been read to its end.
    pub fn summaries(&self) -> Vec<Summary> {
        self.0.lock().summaries.clone()
    }

    pub fn game_count(&self) -> usize {
        self.0.lock().summaries.len()
    }

    /// From 0 to 1 while a file is being read.
    pub fn progress(&self) -> Option<f32> {
        self.0.lock().progress
    }

    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().notices)
    }

    /// Why the file could not be read.
    pub fn take_failure(&self) -> Option<String> {
        self.0.lock().failure.take()
    }

    pub(crate) fn offer(&self, game: &Arc<History>) {
        let replaced = self.0.lock().game.replace(Arc::clone(game));
        drop(replaced);
    }

    pub(crate) fn notify(&self, notice: String) {
        self.0.lock().notices.push(notice);
    }
}
