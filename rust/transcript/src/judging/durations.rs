//! Checks how long the server takes over each command.

use protocol::bot::CommandName;
use world::rules::command_ticks;
use world::told::{DurationFault, compare_duration};
use world::{Code, Findings, Moment};

use super::trials::{Quote, Threshold, Trials};

/// A socket may hold a reply back for 40 ms, to send it together with the next.
const HELD_BACK_SECONDS: f64 = 0.045;
/// A recording's times are whole milliseconds.
const ROUNDING_SECONDS: f64 = 0.001;

/// A busy machine upsets any one measurement, but a wrong cost upsets nearly all.
const NEARLY_ALWAYS: Threshold = Threshold {
    faults: 10,
    share: 0.9,
};

/// One command that the server has carried out.
pub(crate) struct Timing<'a> {
    pub command: CommandName,
    pub sent_at: f64,
    /// When the reply before this one came.
    pub free_since: f64,
    pub answered: Moment,
    pub reply: &'a [u8],
}

/// The trials of each command, in the order of [`CommandName::ALL`].
#[derive(Debug, Default)]
pub(crate) struct Durations {
    quick: [Trials; CommandName::ALL.len()],
    slow: [Trials; CommandName::ALL.len()],
}

impl Durations {
    pub fn add(&mut self, timing: &Timing<'_>, ticks_per_second: f64) {
        let held_back = HELD_BACK_SECONDS * ticks_per_second;
        let rounding = ROUNDING_SECONDS * ticks_per_second;
        let since_sent = timing.answered.tick - timing.sent_at;
        let since_free = timing.answered.tick - timing.free_since;
        let took = since_sent.min(since_free);
        // This reply may have been held back, and so may the one before it.
        let least = took - held_back;
        let most = since_sent.min(since_free + held_back) + rounding;

        let command = timing.command;
        let cost = command_ticks(command);
        let verdict = compare_duration(cost, least..=most);
        let quote = || {
            let truth = format!("{command} took {took:.1} ticks, not {cost}");
            Quote::new(timing.answered.line, timing.reply, &truth)
        };
        self.quick[command as usize].add(verdict != Err(DurationFault::TooQuick), quote);
        self.slow[command as usize].add(verdict != Err(DurationFault::TooSlow), quote);
    }

    /// Adds what has been found so far.
    pub fn report(&self, findings: &mut Findings) {
        for trials in &self.quick {
            trials.report(Code::CommandTooQuick, NEARLY_ALWAYS, findings);
        }
        for trials in &self.slow {
            trials.report(Code::CommandTooSlow, NEARLY_ALWAYS, findings);
        }
    }
}
