//! Reads a whole transcript, with each command beside its reply.

use history::History;
use transcript::{BotId, Line, LineKind, Outcome};

/// One line of a transcript, with its texts.
#[derive(Clone, Copy, Debug)]
pub struct Exchange<'a> {
    /// The line.
    pub line: Line,
    /// Its text, as raw bytes.
    pub text: &'a [u8],
    /// What came of it, if it is a command and that is known.
    pub outcome: Option<Outcome>,
    /// The reply's text, which is empty if there was none.
    pub reply: &'a [u8],
}

impl Exchange<'_> {
    /// Returns how many ticks the command waited for its reply, if it got one.
    pub fn waited(&self) -> Option<f64> {
        let outcome = self.outcome.filter(|outcome| outcome.has_reply())?;
        Some(outcome.standing.tick - self.line.standing.tick)
    }
}

/// Hands on every line of a bot's transcript, in order.
pub fn read_transcript(history: &History, bot: BotId, mut on_exchange: impl FnMut(Exchange<'_>)) {
    let Some(transcript) = history.transcripts.of(bot) else {
        return;
    };
    let mut outcomes = transcript.outcomes.rows(0..usize::MAX);
    let mut texts = history.texts();
    let mut replies = history.texts();
    for line in transcript.lines.rows(0..usize::MAX) {
        let mut outcome = None;
        if line.kind() == LineKind::Command {
            outcome = outcomes.next();
        }
        on_exchange(Exchange {
            line,
            text: texts.get(line.text),
            outcome,
            reply: outcome.map_or(&[], |outcome| replies.get(outcome.reply)),
        });
    }
}
