//! The lines of a transcript that hold a text, found a slice at a time.

use history::{History, Transcript};
use transcript::{BotId, LineKind};

use crate::log::Search;

/// How many lines one call of [`TranscriptView::scan`] looks at, which takes a few milliseconds.
const LINES_PER_SCAN: usize = 3000;

/// A command is looked at again for its reply only while it is among this many last lines.
const MOST_LINES_BEFORE_REPLY: usize = 200;

/// The lines of one bot's transcript that a search lets through.
#[derive(Clone, Debug, Default)]
pub struct TranscriptView {
    bot: Option<BotId>,
    text: String,
    search: Option<Search>,
    /// The places of the lines found so far. It stays empty while there is no search.
    matches: Vec<usize>,
    /// How many lines will never have to be looked at again.
    settled: usize,
    line_count: usize,
}

impl TranscriptView {
    /// Makes a view that has no rows until it has been [scanned](Self::scan).
    pub fn new(bot: Option<BotId>, text: String) -> Self {
        Self {
            bot,
            search: Search::new(&text),
            text,
            ..Self::default()
        }
    }

    /// Returns the bot whose transcript it shows.
    pub fn bot(&self) -> Option<BotId> {
        self.bot
    }

    /// Returns the text that it searches for.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns how many rows have been found so far.
    pub fn len(&self) -> usize {
        self.rows_among(self.line_count)
    }

    /// Returns whether no row has been found so far.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Counts the rows among the transcript's first lines.
    pub fn rows_among(&self, lines: usize) -> usize {
        match self.search {
            Some(_) => self.matches.partition_point(|place| *place < lines),
            None => lines.min(self.line_count),
        }
    }

    /// Returns the place in the transcript of a row's line.
    pub fn line_of(&self, row: usize) -> Option<usize> {
        match self.search {
            Some(_) => self.matches.get(row).copied(),
            None => Some(row),
        }
    }

    /// Looks at a slice of the lines that it has not seen yet. Returns whether it has caught up.
    pub fn scan(&mut self, history: &History) -> bool {
        let Some(transcript) = self.bot.and_then(|bot| history.transcripts.of(bot)) else {
            return true;
        };
        self.line_count = transcript.lines.len();
        self.search.is_none() || self.search_on(history, &transcript)
    }

    fn search_on(&mut self, history: &History, transcript: &Transcript) -> bool {
        let Some(search) = &self.search else {
            return true;
        };
        let first = self.settled;
        let end = self.line_count.min(first + LINES_PER_SCAN);
        self.matches.truncate(self.rows_among(first));

        // Replies lie later among the texts than their commands, and each reader goes forwards.
        let mut texts = history.texts();
        let mut replies = history.texts();
        let mut is_settled = true;
        for (place, line) in (first..).zip(transcript.lines.rows(first..end)) {
            let mut is_match = search.is_in(texts.get(line.text));
            if line.kind() == LineKind::Command && !is_match {
                match transcript.outcomes.get(line.commands_before as usize) {
                    Some(outcome) => is_match = search.is_in(replies.get(outcome.reply)),
                    None => is_settled &= self.line_count - place > MOST_LINES_BEFORE_REPLY,
                }
            }
            if is_match {
                self.matches.push(place);
            }
            if is_settled {
                self.settled = place + 1;
            }
        }
        end == self.line_count
    }
}
