//! The filters of a game's two logs: the Log tab's, and the inspector's list of the selection's events.

use analysis::{Filter, LogView, Topic};
use world::TeamId;

use super::toggle_in;
use crate::{Selection, ShownGame, Tab};

/// The topics that the log opens on. Takes, drops and eggs would bury them.
const MAIN_TOPICS: [Topic; 3] = [Topic::Lives, Topic::Rituals, Topic::Ejects];

/// The log also opens on the messages, unless the game has more rows of them than this.
const MOST_OPENING_MESSAGES: usize = 60;

/// Which topics the Log tab keeps to.
#[derive(Debug, Default)]
pub(super) enum LogTopics {
    /// The main topics and the messages.
    #[default]
    Opening,
    /// The main topics alone, since this game's bots talk too much.
    OpeningWithoutMessages,
    /// Those that the user has chosen.
    Chosen(Vec<Topic>),
}

impl LogTopics {
    /// Returns the topics for a filter. With none, every topic shows.
    fn for_filter(&self, is_looking_closely: bool) -> Vec<Topic> {
        match self {
            Self::Chosen(topics) => topics.clone(),
            _ if is_looking_closely => Vec::new(),
            Self::Opening => [&MAIN_TOPICS[..], &[Topic::Messages]].concat(),
            Self::OpeningWithoutMessages => MAIN_TOPICS.to_vec(),
        }
    }
}

impl ShownGame {
    pub(crate) fn toggle_log_topic(&mut self, topic: Topic) {
        let mut topics = self.log.filter().topics.clone();
        toggle_in(&mut topics, topic);
        self.log_topics = LogTopics::Chosen(topics);
        self.refilter_log();
    }

    /// Brings the log's filter in line with the board and the chosen topics.
    pub(super) fn refilter_log(&mut self) {
        self.set_log_filter(self.log.filter().clone());
    }

    /// Takes the messages out of the log that the user has not filtered yet, once they flood it.
    fn drop_flood_of_messages(&mut self) {
        let is_opening = matches!(self.log_topics, LogTopics::Opening);
        if is_opening && self.log.message_rows() > MOST_OPENING_MESSAGES {
            self.log_topics = LogTopics::OpeningWithoutMessages;
            self.refilter_log();
            // A new filter empties the log, which must not show for a frame.
            self.log.scan(self.playback.history());
        }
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
        self.refilter_log();
    }

    /// Singles out a team, on the board and in the log. Asked again, it shows all teams.
    pub(crate) fn toggle_focus(&mut self, team: TeamId) {
        self.focus = if self.focus == Some(team) {
            None
        } else {
            Some(team)
        };
        self.refilter_log();
    }

    pub(super) fn filter_logs_by_selection(&mut self) {
        self.own_log = LogView::new(self.selection_filter());
        self.refilter_log();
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
        let has_changed = !has_caught_up || log.len() != rows_before;

        self.drop_flood_of_messages();
        has_changed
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
        // Whoever searches, or follows one player or tile, wants every event in a row of its own.
        let is_looking_closely =
            !filter.text.is_empty() || filter.player.is_some() || filter.tile.is_some();
        filter.topics = self.log_topics.for_filter(is_looking_closely);
        filter.folds_repeats = !is_looking_closely;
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
            _ => {}
        }
        filter
    }
}
