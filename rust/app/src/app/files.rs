//! The commands about files: the start menu's recordings, "Save a copy" and "Share".

use std::path::{Path, PathBuf};
use std::sync::Arc;

use words::tr;

use super::App;
use crate::source_state::file_name_of;
use crate::{CopyOf, DeletionScope, SystemRequest, WindowRequest};

impl App {
    pub(super) fn picked_recording(&self) -> Option<&Path> {
        self.recordings.as_ref()?.picked()
    }

    pub(super) fn pick_recording(&mut self, path: &Path) {
        self.change_recordings(|list| list.pick(path));
    }

    pub(super) fn open_picked_recording(&mut self) {
        self.cancel_deletion();
        if let Some(path) = self.picked_recording() {
            self.open_file(path.to_owned(), None);
        }
    }

    /// Returns what the start menu is asking whether to delete.
    pub(super) fn proposed_deletion(&self) -> Option<DeletionScope> {
        self.recordings.as_ref()?.deletion
    }

    pub(super) fn has_recordings_in(&self, scope: DeletionScope) -> bool {
        let list = self.recordings.as_ref();
        list.is_some_and(|list| !list.files_in(scope).is_empty())
    }

    pub(super) fn delete_picked_recording(&mut self) {
        if self.proposed_deletion() == Some(DeletionScope::Picked) {
            self.confirm_deletion();
        } else {
            self.propose_deletion(DeletionScope::Picked);
        }
    }

    pub(super) fn propose_deletion(&mut self, scope: DeletionScope) {
        self.change_recordings(|list| list.propose_deletion(scope));
    }

    pub(super) fn confirm_deletion(&mut self) {
        if let Some(list) = &mut self.recordings
            && let Some(paths) = list.confirm_deletion()
        {
            self.system_requests
                .push(SystemRequest::DeleteRecordings(paths));
        }
    }

    pub(super) fn cancel_deletion(&mut self) {
        self.change_recordings(|list| list.deletion = None);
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
        self.ask_where_to_save(WindowRequest::ChooseCopyPath);
    }

    /// Opens the dialog that asks where to save a web page.
    pub(super) fn ask_where_to_share(&mut self) {
        self.ask_where_to_save(|name| {
            let page_name = Path::new(&name).with_extension("html");
            WindowRequest::ChoosePagePath(page_name.display().to_string())
        });
    }

    /// `dialog_for` is given the name that a copy of the game would have.
    fn ask_where_to_save(&mut self, dialog_for: fn(String) -> WindowRequest) {
        if let Some(name) = self.copy_name() {
            // A new game may replace this one while the dialog is open.
            self.pending_copy = self.what_to_copy();
            self.window_requests.push(dialog_for(name));
        } else if self.game().is_some() {
            self.notify(tr!("notice-pipe"));
        }
    }

    pub(super) fn save_copy(&mut self, to: PathBuf) {
        if let Some(of) = self.take_what_to_save() {
            self.notify(tr!("notice-saving-copy"));
            self.system_requests
                .push(SystemRequest::SaveCopy { of, to });
        }
    }

    pub(super) fn share(&mut self, to: PathBuf) {
        if let Some(of) = self.take_what_to_save() {
            self.notify(tr!("notice-saving-page"));
            self.system_requests
                .push(SystemRequest::SavePage { of, to });
        }
    }

    /// Returns the game that a dialog has asked about, or else the one that it would ask about now.
    fn take_what_to_save(&mut self) -> Option<CopyOf> {
        self.pending_copy.take().or_else(|| self.what_to_copy())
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
