//! Where a thread that reads games leaves them for the window.

mod grid_loader;
mod loader;

use std::sync::{Arc, Weak};

use history::History;
use parking_lot::Mutex;
use words::Text;

use crate::Original;
pub use loader::{Loader, WantedPart};

/// The games and the news of one server or file. Its clones all share the same contents.
#[derive(Clone, Debug, Default)]
pub struct Feed(Arc<Mutex<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    /// The newest game, until the window takes it.
    game: Option<Arc<History>>,
    /// The original of every game, when they come from a file that can be read again.
    file: Option<Original>,
    live_games: Vec<LiveGame>,
    game_count: usize,
    progress: Option<f32>,
    notices: Vec<Text>,
    failure: Option<Text>,
}

/// A game from a server that the window may still hold.
#[derive(Debug)]
struct LiveGame {
    history: Weak<History>,
    original: Original,
}

impl Feed {
    /// Returns the newest game, unless it has been taken before.
    pub fn take_game(&self) -> Option<Arc<History>> {
        self.0.lock().game.take()
    }

    /// Returns what a copy of one of this feed's games is saved from.
    ///
    /// A game that was read from a pipe has no original.
    pub fn original_of(&self, history: &History) -> Option<Original> {
        let contents = self.0.lock();
        for game in &contents.live_games {
            if std::ptr::eq(game.history.as_ptr(), history) {
                return Some(game.original.clone());
            }
        }
        contents.file.clone()
    }

    /// Returns how many of the file's games have been read to their end.
    pub fn game_count(&self) -> usize {
        self.0.lock().game_count
    }

    /// Returns a share from 0 to 1 while a file is being read.
    pub fn progress(&self) -> Option<f32> {
        self.0.lock().progress
    }

    /// Returns what the user should be told, and has not been yet.
    pub fn take_notices(&self) -> Vec<Text> {
        std::mem::take(&mut self.0.lock().notices)
    }

    /// Returns why the file could not be read, once.
    pub fn take_failure(&self) -> Option<Text> {
        self.0.lock().failure.take()
    }

    pub(crate) fn offer(&self, history: &Arc<History>) {
        let replaced = self.0.lock().game.replace(Arc::clone(history));
        // Freed here, once the lock is let go.
        drop(replaced);
    }

    pub(crate) fn offer_live(&self, history: &Arc<History>, original: Original) {
        let mut contents = self.0.lock();
        let forgotten: Vec<_> = contents
            .live_games
            .extract_if(.., |game| game.history.strong_count() == 0)
            .collect();
        contents.live_games.push(LiveGame {
            history: Arc::downgrade(history),
            original,
        });
        // Closing a large temporary file is slow, so the lock is let go first.
        drop(contents);
        drop(forgotten);
        self.offer(history);
    }

    pub(crate) fn notify(&self, notice: Text) {
        self.0.lock().notices.push(notice);
    }
}
