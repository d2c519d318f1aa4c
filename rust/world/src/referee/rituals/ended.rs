//! What is kept of one ritual, and the verdict on it once it has ended.

use protocol::PlayerId;

use super::stones::RitualStones;
use crate::referee::context::Notes;
use crate::referee::quote::Quote;
use crate::rules::RITUAL_TICKS;
use crate::{Code, Findings, Outcome, Ritual};

/// A ritual that ends sooner than this has not run its course.
const SHORT_TICKS: f64 = RITUAL_TICKS as f64 / 2.0;

/// A ritual, and what has been seen of it.
#[derive(Debug)]
pub(super) struct Followed {
    pub ritual: Ritual,
    /// The `pic`.
    pub start: Quote,
    pub stones: RitualStones,
    /// What is wrong with its players, should it succeed.
    pub roster_fault: Option<Code>,
    /// A `plv` has raised one of its players.
    pub raised: bool,
}

/// A ritual that has had its result, or has been given up.
#[derive(Debug)]
pub(super) struct Ended {
    pub followed: Followed,
    pub outcome: Outcome,
    pub tick: f64,
    /// The `pie`, or the line at which it was given up.
    pub end: Quote,
    /// One of its players has acted since, so the server has not merely stalled.
    pub moved_on: bool,
    /// It has been reported for the levels that did not come with its success.
    pub untold_levels_reported: bool,
    /// Its tile has been told since.
    pub tile_told: bool,
}

impl Ended {
    /// The players whose next action would show that the server has no more to say of the ritual.
    pub fn awaited(&self) -> &[PlayerId] {
        if self.moved_on || self.followed.raised {
            &[]
        } else {
            &self.followed.ritual.players
        }
    }

    /// Returns whether it counts as a success, though no `plv` has raised any of its players yet.
    pub fn awaits_levels(&self) -> bool {
        self.outcome == Outcome::Succeeded && !self.followed.raised
    }

    /// Returns whether it ended in less than half the time that a ritual takes.
    pub fn was_short(&self) -> bool {
        self.tick - self.followed.ritual.started.tick < SHORT_TICKS
    }

    /// Notes that a `plv` has raised one of its players.
    pub fn raise(&mut self, notes: &mut Notes) {
        if !self.followed.raised {
            self.followed.raised = true;
            self.judge_success(notes);
        }
    }

    /// Reports, once, that no `plv` came with its success.
    pub fn report_untold_levels(&mut self, findings: &mut Findings) {
        if !self.untold_levels_reported {
            self.untold_levels_reported = true;
            self.followed.start.report(Code::UntoldLevel, findings);
        }
    }

    /// Holds a ritual that is known to have succeeded against the rules.
    pub fn judge_success(&self, notes: &mut Notes) {
        let start = &self.followed.start;
        if self.followed.stones.were_lacking(notes) {
            start.report(Code::RitualWithoutStones, &mut notes.findings);
        }
        if let Some(code) = self.followed.roster_fault {
            start.report(code, &mut notes.findings);
        }
        if self.was_short() {
            notes.suspect(Code::RitualTooQuick, &self.end);
        } else {
            notes.disprove(Code::RitualTooQuick);
        }
    }

    /// Reports what never came, now that nothing more will.
    pub fn judge(mut self, notes: &mut Notes) {
        if self.followed.raised || !self.moved_on {
            return;
        }
        let start = &self.followed.start;
        match self.outcome {
            Outcome::TimedOut => start.report(Code::MissingResult, &mut notes.findings),
            Outcome::Succeeded => {
                self.report_untold_levels(&mut notes.findings);
                self.judge_success(notes);
            }
            Outcome::Failed => {}
        }
    }
}
