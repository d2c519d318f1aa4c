//! What a bot gets wrong. A code's name is stable: scripts match on it.

use std::sync::Arc;

/// How much of a line a finding keeps.
const QUOTED_BYTES: usize = 200;

/// A kind of mistake. It prints as its name in kebab case, such as `refused-ritual`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum BotCode {
    /// The server never let the bot join the team that it named.
    TeamRefused,
    /// The server refused an `Incantation` at once.
    RefusedRitual,
    /// The bot sent a command while ten were waiting for their replies.
    QueueOverflow,
    /// The bot sent a line that is no command.
    UnknownCommand,
    /// A command's argument was missing, unknown or one too many.
    BadArgument,
    /// The bot sent a text and never the newline after it.
    MissingNewline,
    /// The bot kept sending a command that the server kept refusing.
    RepeatedRefusal,
    /// The bot turns away from sounds that come from its left and its right.
    MisreadSound,
    /// The bot was silent while it starved.
    Stalled,
    /// The bot starved with food close by.
    StarvedNearFood,
    /// The bot starved during a ritual.
    StarvedInRitual,
}

/// One kind of mistake of one bot: where it first showed, and how often.
#[derive(Clone, Debug, PartialEq)]
pub struct BotFinding {
    /// The kind of mistake.
    pub code: BotCode,
    /// How many times the bot made it.
    pub count: u64,
    /// When it first did.
    pub tick: f64,
    /// The start of the line that it is about, as raw bytes. It is empty if there is none.
    pub quote: Arc<[u8]>,
}

/// Counts a mistake. Only the first of each code keeps its tick and its quote.
pub(crate) fn add(findings: &mut Vec<BotFinding>, code: BotCode, tick: f64, quote: &[u8]) {
    add_many(findings, code, 1, tick, quote);
}

/// Counts so many mistakes, which began at `tick`.
pub(crate) fn add_many(
    findings: &mut Vec<BotFinding>,
    code: BotCode,
    count: u64,
    tick: f64,
    quote: &[u8],
) {
    if let Some(finding) = findings.iter_mut().find(|finding| finding.code == code) {
        finding.count += count;
        return;
    }
    let place = findings.partition_point(|finding| finding.tick <= tick);
    let finding = BotFinding {
        code,
        count,
        tick,
        quote: quote[..quote.len().min(QUOTED_BYTES)].into(),
    };
    findings.insert(place, finding);
}

/// Takes back a finding that later lines have proved wrong.
pub(crate) fn retract(findings: &mut Vec<BotFinding>, code: BotCode) {
    findings.retain(|finding| finding.code != code);
}
