//! The bots' transcripts, in pages like the rest of a history.

use std::sync::Arc;

use parking_lot::Mutex;
use transcript::{BotId, Line, Outcome, Refusal, Scribe, TextId};

use crate::store::{PageStore, TrackWriter};
use crate::{Column, Replayable, Track};

/// A game may have thousands of bots, and each keeps its last page in memory.
const ROWS_PER_PAGE: usize = 128;

/// The transcript of each bot, and the texts that their rows name.
#[derive(Debug)]
pub struct Transcripts {
    /// Each line is one text, and its number is the text's id. Drawn texts are kept here too.
    pub(super) texts: Track<NoState>,
    /// Indexed by [`BotId`].
    bots: Mutex<Vec<Arc<Transcript>>>,
    pages: Arc<PageStore>,
}

/// What one bot sent and was told.
#[derive(Debug)]
pub struct Transcript {
    /// All but the replies, in order of time.
    pub lines: Column<Line, ROWS_PER_PAGE>,
    /// What came of each command, in the order of the commands.
    pub outcomes: Column<Outcome, ROWS_PER_PAGE>,
}

/// The state of a track whose lines are only ever read as text.
#[derive(Clone, Debug, Default)]
pub(super) struct NoState;

impl Replayable for NoState {
    const PAGE_BYTES: usize = 16 * 1024;
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize = 1;

    fn replay(&mut self, _line: &[u8], _tick: f64) {}

    fn bytes_beyond(&self, _other: Option<&Self>) -> usize {
        0
    }
}

impl Transcripts {
    pub(super) fn new(pages: Arc<PageStore>) -> Self {
        Self {
            texts: Track::new(Arc::clone(&pages)),
            bots: Mutex::default(),
            pages,
        }
    }

    /// Returns a bot's transcript.
    pub fn of(&self, bot: BotId) -> Option<Arc<Transcript>> {
        self.bots.lock().get(bot.0 as usize).cloned()
    }

    fn of_new_or_old(&self, bot: BotId) -> Arc<Transcript> {
        let mut bots = self.bots.lock();
        while bots.len() <= bot.0 as usize {
            bots.push(Arc::new(Transcript {
                lines: Column::new(Arc::clone(&self.pages)),
                outcomes: Column::new(Arc::clone(&self.pages)),
            }));
        }
        Arc::clone(&bots[bot.0 as usize])
    }
}

impl Transcript {
    /// Counts the lines at or before a tick.
    pub fn lines_until(&self, tick: f64) -> usize {
        self.lines
            .partition_point(|line| line.standing.tick <= tick)
    }

    /// Counts the commands that were over at or before a tick.
    pub fn outcomes_until(&self, tick: f64) -> usize {
        self.outcomes
            .partition_point(|outcome| outcome.standing.tick <= tick)
    }

    /// Returns the line of the command that has this place among the commands.
    pub fn command(&self, place: usize) -> Option<Line> {
        let lines_before = self
            .lines
            .partition_point(|line| line.commands_until() <= place);
        self.lines.get(lines_before)
    }
}

/// Gathers rows without taking a lock, and shows them to readers in batches.
#[derive(Debug)]
pub(super) struct TranscriptWriter {
    transcripts: Arc<Transcripts>,
    texts: TrackWriter<NoState>,
    text_count: TextId,
    /// Indexed by [`BotId`].
    unpublished: Vec<NewRows>,
    /// The bots that have any such rows.
    with_new_rows: Vec<BotId>,
    /// The refused rituals that the index has not taken yet.
    pub new_refusals: Vec<Refusal>,
}

#[derive(Debug, Default)]
struct NewRows {
    lines: Vec<Line>,
    outcomes: Vec<Outcome>,
}

impl TranscriptWriter {
    pub fn new(transcripts: Arc<Transcripts>) -> Self {
        Self {
            transcripts,
            texts: TrackWriter::new(),
            text_count: 0,
            unpublished: Vec::new(),
            with_new_rows: Vec::new(),
            new_refusals: Vec::new(),
        }
    }

    /// Lets readers see everything so far. Whatever a row names is there before it.
    pub fn publish(&mut self) {
        self.texts.publish(&self.transcripts.texts);
        for bot in self.with_new_rows.drain(..) {
            let rows = std::mem::take(&mut self.unpublished[bot.0 as usize]);
            let transcript = self.transcripts.of_new_or_old(bot);
            transcript.lines.extend(&rows.lines);
            transcript.outcomes.extend(&rows.outcomes);
        }
    }

    fn new_rows(&mut self, bot: BotId) -> &mut NewRows {
        let place = bot.0 as usize;
        if self.unpublished.len() <= place {
            self.unpublished.resize_with(place + 1, NewRows::default);
        }
        let rows = &mut self.unpublished[place];
        if rows.lines.is_empty() && rows.outcomes.is_empty() {
            self.with_new_rows.push(bot);
        }
        rows
    }
}

impl Scribe for TranscriptWriter {
    fn keep_text(&mut self, text: &[u8]) -> TextId {
        // Rows have the ticks.
        self.texts.append(text, 0.0);
        if self.texts.is_page_full() {
            self.texts.finish_page(&self.transcripts.texts, &NoState);
        }
        self.text_count = self.text_count.saturating_add(1);
        self.text_count
    }

    fn add_refusal(&mut self, refusal: Refusal) {
        self.new_refusals.push(refusal);
    }

    fn add_line(&mut self, bot: BotId, line: Line) {
        self.new_rows(bot).lines.push(line);
    }

    fn add_outcome(&mut self, bot: BotId, outcome: Outcome) {
        self.new_rows(bot).outcomes.push(outcome);
    }
}
