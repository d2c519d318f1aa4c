//! The Bots tab.

use app::{Changes, Command, ShownGame, panels};

use super::row_list::RowList;
use super::searched_list::SearchedList;
use crate::dom;

/// What each bot does wrong. With a bot selected, what it knows at the playhead, and its transcript.
pub struct BotsTab {
    summary: RowList,
    transcript: SearchedList,
}

impl BotsTab {
    /// Finds the tab's lists, and begins to listen to its search field.
    pub fn new() -> Self {
        Self {
            summary: RowList::new("bots"),
            transcript: SearchedList::new(
                "transcript",
                "transcript-search",
                Command::TranscriptSearch,
            ),
        }
    }

    /// Fills the tab.
    pub fn show(&mut self, game: &ShownGame, changes: Changes) {
        if changes.contains(Changes::SELECTION) {
            self.summary.scroll_to_top();
        }
        let lines = panels::transcript(game);
        for id in ["transcript", "transcript-field"] {
            dom::set_shown(&dom::by_id(id), lines.is_some());
        }
        self.summary.show(panels::bots(game));
        if let Some(lines) = lines {
            self.transcript
                .show(lines, panels::transcript_search(game), changes);
        }
    }
}
