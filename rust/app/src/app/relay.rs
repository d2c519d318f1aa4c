//! Watching a live game that another zappy_gui passes on, as the page does.

use session::Status;
use words::Text;

use super::App;
use crate::source_state::{SourceKind, SourceState};
use crate::{Changes, SystemReport};

impl App {
    /// Leaves whatever is watched, and waits for the live games that the front will report.
    pub fn watch_relay(&mut self, name: String) {
        self.leave();
        self.source = Some(SourceState {
            name,
            kind: SourceKind::Server(Status::Connecting),
            started_at: self.clock,
        });
    }

    /// Notes why no lines come from the relay, in a sentence for the user. `None` means that they do.
    pub fn set_relay_trouble(&mut self, trouble: Option<&str>) {
        let Some(trouble) = trouble else {
            self.receive(SystemReport::ConnectionChanged(Status::Ready));
            return;
        };
        self.receive(SystemReport::ConnectionChanged(Status::Connecting));
        self.set_trouble(&Text::of(trouble));
        self.changes.add(Changes::INTERFACE);
    }
}
