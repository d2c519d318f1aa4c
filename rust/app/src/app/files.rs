//! The commands about files: the start menu's recordings, and "Save a copy".

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::App;
use crate::source_state::file_name_of;
use crate::{CopyOf, SystemRequest, WindowRequest};

impl App {
    pub(super) fn picked_recording(&self) -> Option<&Path> {
        self.recordings.as_ref()?.picked()
    }

    pub(super) fn pick_recording(&mut self, path: &Path) {
        self.change_recordings(|list| list.pick(path));
    }

    pub(super) fn open_picked_recording(&mut self) {
        self.change_recordings(|list| list.is_delete_pending = false);
        if let Some(path) = self.picked_recording() {
            self.open_file(path.to_owned(), None);
        }
    }

    pub(super) fn delete_picked_recording(&mut self) {
        if let Some(list) = &mut self.recordings
            && let Some(path) = list.press_delete()
        {
            self.system_requests
                .push(SystemRequest::DeleteRecording(path));
        }
    }

    /// Returns the name to suggest for a copy, if one can be saved.
    pub(super) fn copy_name(&self) -> Option<String> {
        match self.game() {
            Some(game) => game.sourced.copy_name.clone(),
            None => self.picked_recording().map(file_name_of),
        }
    }

    /// Opens the dialog that asks where to save a copy.
    pub(super) fn ask_where_to_copy(&mut self) {
        if let Some(name) = self.copy_name() {
            // A new game may replace this one while the dialog is open.
            self.pending_copy = self.what_to_copy();
            self.window_requests
                .push(WindowRequest::ChooseCopyPath(name));
        } else if self.game().is_some() {
            self.notify("No copy can be saved of a game that was read from a pipe.".into());
        }
    }

    pub(super) fn save_copy(&mut self, to: PathBuf) {
        let asked_about = self.pending_copy.take();
        if let Some(of) = asked_about.or_else(|| self.what_to_copy()) {
            self.notify("Saving a copy…".into());
            self.system_requests
                .push(SystemRequest::SaveCopy { of, to });
        }
    }

    /// A copy is of the game on show, or else of the picked recording.
    fn what_to_copy(&self) -> Option<CopyOf> {
        let Some(game) = self.game() else {
            return Some(CopyOf::Recording(self.picked_recording()?.to_owned()));
        };
        game.sourced.copy_name.as_ref()?;
        Some(CopyOf::Game(Arc::clone(&game.sourced.history)))
    }
}
