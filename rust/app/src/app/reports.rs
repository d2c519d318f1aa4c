//! Takes in what the driver says has happened outside.

use session::Status;
use words::text;

use super::App;
use crate::recordings::RecordingList;
use crate::source_state::SourceKind;
use crate::{Changes, SystemReport};

impl App {
    /// Takes in one report. The next [`App::update`] says what it changed.
    pub fn receive(&mut self, report: SystemReport) {
        match report {
            SystemReport::StartFailed(cause) => {
                self.source = None;
                self.set_trouble(&cause);
            }
            SystemReport::ConnectionChanged(status) => self.set_connection_status(status),
            SystemReport::InputWanted(kinds) => self.set_wanted_input(kinds),
            SystemReport::GameClockChanged(state) => self.set_game_clock(state),
            SystemReport::GameBegan(game) => self.receive_game(game),
            SystemReport::FileProgress { share, game_count } => {
                if let Some(source) = &mut self.source {
                    source.set_file_progress(share, game_count);
                }
                if share.is_none() {
                    self.changes.add(Changes::INTERFACE);
                }
            }
            SystemReport::FileFailed(cause) => self.set_trouble(&cause),
            SystemReport::NotRecording { history, cause } => {
                self.games.mark_not_recorded(&history, cause);
                self.changes.add(Changes::INTERFACE);
            }
            SystemReport::Notice(text) => self.notify(text.to_string()),
            SystemReport::RecordingsFound(files) => {
                self.change_recordings(|list| *list = RecordingList::new(files));
                self.changes.add(Changes::INTERFACE);
            }
            SystemReport::RecordingRead { path, contents } => {
                self.change_recordings(|list| list.set_contents(&path, contents));
                self.changes.mark_panels_stale();
            }
            SystemReport::StandingsRead(standings) => {
                self.change_recordings(|list| list.standings = Some(*standings));
                self.changes.add(Changes::INTERFACE);
            }
            SystemReport::RecordingsDeleted(paths) => {
                self.change_recordings(|list| list.remove(&paths));
                self.changes.add(Changes::INTERFACE);
            }
        }
    }

    /// Changes the start menu's list. Once a game is shown there is none, and no need of it.
    pub(super) fn change_recordings(&mut self, change: impl FnOnce(&mut RecordingList)) {
        if let Some(list) = &mut self.recordings {
            change(list);
        }
    }

    fn set_connection_status(&mut self, status: Status) {
        let Some(source) = &mut self.source else {
            return;
        };
        source.set_status(status.clone());
        let name = source.name.clone();
        let is_real_server = matches!(source.kind, SourceKind::Server(_));
        self.changes.add(Changes::INTERFACE);

        match status {
            Status::Connecting | Status::AwaitingWelcome => {}
            Status::Waiting(cause) => {
                self.set_trouble(&text!(
                    "trouble-waiting",
                    name = &name,
                    cause = cause.to_string()
                ));
            }
            Status::Failed(cause) => self.set_trouble(&text!(
                "trouble-failed",
                name = &name,
                cause = cause.to_string()
            )),
            Status::Ready => {
                self.trouble = None;
                if is_real_server {
                    self.change_settings(|settings| settings.remember_server(name));
                }
            }
        }
    }
}
