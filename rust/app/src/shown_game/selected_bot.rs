//! What is worked out about the selected bot, and kept from frame to frame.

use analysis::{BotMoment, TranscriptView, explain_finding};
use transcript::{BotCode, BotId, BotRecord, Identity};

use crate::{Selection, ShownGame};

/// The selected bot's transcript, and its state at the playhead.
#[derive(Debug, Default)]
pub(crate) struct SelectedBot {
    /// The rows of the transcript, under the Bots tab's search.
    pub view: TranscriptView,
    /// It is kept up to date only while the Bots tab is open.
    pub moment: Option<BotMoment>,
    /// The words for each of its findings. Some take a replay to work out.
    explanations: Vec<String>,
    explained: Option<Explained>,
}

/// All that the words for a bot's findings depend on.
#[derive(Debug, PartialEq)]
struct Explained {
    bot: BotId,
    codes: Vec<BotCode>,
    identity: Identity,
    dropped: u64,
    has_ended: bool,
    language: words::Language,
}

impl Explained {
    fn of(bot: BotId, record: &BotRecord) -> Self {
        Self {
            bot,
            codes: record.findings.iter().map(|finding| finding.code).collect(),
            identity: record.identity.clone(),
            dropped: record.dropped,
            has_ended: record.end.is_some(),
            language: words::language(),
        }
    }
}

impl SelectedBot {
    /// Returns the words for the bot's finding with this code.
    pub fn explanation(&self, code: BotCode) -> Option<&str> {
        let codes = &self.explained.as_ref()?.codes;
        let place = codes.iter().position(|other| *other == code)?;
        Some(&self.explanations[place])
    }
}

impl ShownGame {
    /// Returns the bot that is selected, or whose player or refused ritual is.
    pub fn selected_bot(&self) -> Option<BotId> {
        let index = self.history().index();
        match self.selection? {
            Selection::Bot(bot) => Some(bot),
            Selection::Player(life) => index.life(life)?.bot,
            Selection::Refusal(refusal) => Some(index.refusal(refusal)?.bot),
            Selection::Tile(_) | Selection::Ritual(_) | Selection::Broadcast(_) => None,
        }
    }

    /// Returns what selects a bot: its player, if that is known.
    pub(crate) fn selection_of_bot(&self, bot: BotId) -> Selection {
        let life = self.history().index().bot(bot).and_then(BotRecord::life);
        life.map_or(Selection::Bot(bot), Selection::Player)
    }

    pub(crate) fn search_transcript(&mut self, text: String) {
        self.bot.view = TranscriptView::new(self.selected_bot(), text);
    }

    /// Brings what the Bots tab shows up to date, or forgets it while that tab is closed.
    ///
    /// Returns whether the transcript's rows have changed, or there are more to search.
    pub(crate) fn follow_selected_bot(&mut self, is_tab_open: bool, has_time_moved: bool) -> bool {
        let selected = self.selected_bot();
        if selected != self.bot.view.bot() {
            self.search_transcript(self.bot.view.text().to_owned());
        }
        let history = self.playback.history();
        let followed = if is_tab_open { selected } else { None };
        let Some(bot) = followed else {
            self.bot.moment = None;
            return false;
        };

        let rows_before = self.bot.view.len();
        let has_caught_up = self.bot.view.scan(history);
        let has_changed = !has_caught_up || self.bot.view.len() != rows_before;
        if has_time_moved || has_changed || self.bot.moment.is_none() {
            let tick = self.playback.now().tick;
            self.bot.moment = BotMoment::of(history, bot, tick, self.bot.moment.take());
        }

        if let Some(record) = history.index().bot(bot) {
            let wanted = Some(Explained::of(bot, record));
            if self.bot.explained != wanted {
                let explain = |finding| explain_finding(history, record, finding);
                self.bot.explanations = record.findings.iter().map(explain).collect();
                self.bot.explained = wanted;
                return true;
            }
        }
        has_changed
    }
}
