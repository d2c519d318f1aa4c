//! The filters of a game's two logs: the Log tab's, and the inspector's list of the selection's events.

use analysis::{Filter, LogView, Topic};
use world::TeamId;

use super::toggle_in;
use crate::{Selection, ShownGame, Tab};

impl ShownGame {
    pub(crate) fn toggle_log_topic(&mut self, topic: Topic) {
        let mut filter = self.log.filter().clone();
        toggle_in(&mut filter.topics, topic);
        self.set_log_filter(filter);
    }

    pub(crate) fn toggle_raw_log(&mut self) {
        let mut filter = self.log.filter().clone();
        filter.raw = !filter.raw;
        self.set_log_filter(filter);
    }

    /// Makes the log list every one of the server's lines.
    pub(crate) fn show_whole_raw_log(&mut self) {
        let mut filter = self.log.filter().clone();
        filter.raw = true;
        filter.text.clear();
        self.set_log_filter(filter);
    }

    pub(crate) fn search_log(&mut self, text: String) {
        self.set_log_filter(Filter {
            text,
            ..self.log.filter().clone()
        });
    }

    pub(crate) fn toggle_log_keeps_to_selection(&mut self) {
        self.log_keeps_to_selection = !self.log_keeps_to_selection;
        self.set_log_filter(self.log.filter().clone());
    }

    /// Singles out a team, on the board and in the log. Asked again, it shows all teams.
    pub(crate) fn toggle_focus(&mut self, team: TeamId) {
        self.focus = if self.focus == Some(team) {
            None
        } else {
            Some(team)
        };
        self.set_log_filter(self.log.filter().clone());
    }

    pub(super) fn filter_logs_by_selection(&mut self) {
        self.own_log = LogView::new(self.selection_filter());
        self.set_log_filter(self.log.filter().clone());
    }

    /// Filters a few more rows of the log that the open tab shows, so that no frame does them all.
    ///
    /// Returns whether that log has changed, or has more rows to filter.
    pub(crate) fn scan_open_log(&mut self, tab: Option<Tab>) -> bool {
        let has_own_log = matches!(
            self.selection,
            Some(Selection::Player(_) | Selection::Tile(_))
        );
        let log = match tab {
            Some(Tab::Log) => &mut self.log,
            Some(Tab::Inspect) if has_own_log => &mut self.own_log,
            _ => return false,
        };
        let rows_before = log.len();
        let has_caught_up = log.scan(self.playback.history());
        !has_caught_up || log.len() != rows_before
    }

    /// The filter's team, player and tile are not taken as given: they follow the board.
    fn set_log_filter(&mut self, mut filter: Filter) {
        let by_selection = if self.log_keeps_to_selection {
            self.selection_filter()
        } else {
            Filter::default()
        };
        filter.player = by_selection.player;
        filter.tile = by_selection.tile;
        filter.team = self.focus;
        // A new view starts its scan from the first row again.
        if filter != *self.log.filter() {
            self.log = LogView::new(filter);
        }
    }

    fn selection_filter(&self) -> Filter {
        let mut filter = Filter::default();
        match self.selection {
            Some(Selection::Player(life)) => filter.player = Some(life),
            Some(Selection::Tile(tile)) => filter.tile = Some(tile),
            Some(Selection::Ritual(_) | Selection::Broadcast(_)) | None => {}
        }
        filter
    }
}
