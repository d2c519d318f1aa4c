//! Answers about the bots' side of a game, from their transcripts.

mod exchanges;
mod moment;
mod refusal;
mod search;
mod wording;

pub use exchanges::{Exchange, read_transcript};
pub use moment::{BotMoment, Heard, LastLook, SeenChange, Sender};
pub use refusal::RefusalStory;
pub use search::TranscriptView;
pub use wording::{
    activity_name, before_the_end, bot_name, explain_finding, fate_word, finding_meaning,
};

use transcript::BotRecord;

/// Through a tap, the observer's line about something may come this long after the bot's.
const USUAL_SKEW_SECONDS: f64 = 0.06;

/// Returns by how many ticks a bot's lines and the observer's may be out of step.
fn skew_ticks(record: &BotRecord, ticks_per_second: f64) -> f64 {
    if record.is_from_server {
        return 0.0;
    }
    USUAL_SKEW_SECONDS * ticks_per_second
}
