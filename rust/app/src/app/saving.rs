//! "Save a copy", and keeping an eye on the recording of the game on show.

use std::path::PathBuf;

use sources::{Original, SaveReport};

use super::{App, Changes, Request};

impl App {
    /// Returns what a copy would be saved from: the game on show, or else the picked recording.
    pub(super) fn original_to_copy(&self) -> Option<Original> {
        if self.game.is_some() {
            return self.original_of_game();
        }
        self.picked_recording().cloned().map(Original::of_file)
    }

    pub(super) fn picked_recording(&self) -> Option<&PathBuf> {
        self.library.as_ref()?.picked.as_ref()
    }

    /// Opens the dialog that asks where to save.
    pub(super) fn ask_for_copy_path(&mut self) {
        // A new game may replace this one while the dialog is open.
        self.awaiting_copy_path = self.original_to_copy();
        if let Some(original) = &self.awaiting_copy_path {
            self.requests
                .push(Request::ChooseCopyPath(original.file_name()));
        } else if self.game.is_some() {
            self.notify("No copy can be saved of a game that was read from a pipe.".into());
        }
    }

    pub(super) fn save_copy(&mut self, chosen: PathBuf) {
        let asked_about = self.awaiting_copy_path.take();
        let Some(original) = asked_about.or_else(|| self.original_to_copy()) else {
            return;
        };
        self.notify("Saving a copy…".into());
        self.background.save_copy(original, chosen);
    }

    /// Reports on copies that have been finished, and notices when the recording fails.
    pub(super) fn follow_saving(&mut self) {
        while let Some(SaveReport { chosen, outcome }) = self.background.take_save_report() {
            self.notify(match outcome {
                Ok(path) => format!("Saved {}", path.display()),
                Err(error) => format!("{} was not saved: {error}", chosen.display()),
            });
        }

        let original = self.original_of_game();
        let cause = original.as_ref().and_then(Original::why_not_recorded);
        if cause != self.why_not_recorded.as_deref() {
            self.why_not_recorded = cause.map(str::to_owned);
            self.changes |= Changes::PANELS | Changes::CONTROLS;
        }
    }

    fn original_of_game(&self) -> Option<Original> {
        let feed = &self.watch.as_ref()?.feed;
        feed.original_of(self.game()?.history())
    }
}
