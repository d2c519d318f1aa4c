//! What came of each check.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::{Area, Check, Entry, Transcript};

/// What came of one check.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// The server keeps the rule.
    Pass,
    /// The server breaks the rule.
    Fail(Box<Failure>),
    /// The check was not run, for this reason.
    Skip(String),
}

/// How a server broke a rule.
#[derive(Clone, Debug)]
pub struct Failure {
    /// What should have happened.
    pub expected: String,
    /// What happened.
    pub got: String,
    /// What shows it.
    pub evidence: Evidence,
}

/// What shows that a server broke a rule.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    /// The few lines that prove it.
    pub exchange: Vec<Entry>,
    /// The whole play, from which a recording can be made.
    pub transcript: Rc<Transcript>,
    /// How many lines the observer had been sent at the moment of the failure.
    pub observed_lines: usize,
    /// The command line with which the server was started.
    pub command: Option<String>,
    /// The last lines that the server printed, if it has ended.
    pub server_output: Vec<String>,
}

/// The outcomes of an exam's checks.
#[derive(Clone, Debug, Default)]
pub struct Results {
    /// The outcome of each check that has one, in the order of the catalogue.
    pub outcomes: BTreeMap<Check, Outcome>,
}

/// How many checks have had each outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many have passed.
    pub passed: usize,
    /// How many have failed.
    pub failed: usize,
    /// How many were skipped.
    pub skipped: usize,
}

impl Results {
    /// Returns the areas in which some check has an outcome.
    pub fn areas(&self) -> BTreeSet<Area> {
        self.outcomes.keys().map(|check| check.area()).collect()
    }

    /// Counts the outcomes in one area, or in all.
    pub fn tally(&self, area: Option<Area>) -> Tally {
        let mut tally = Tally::default();
        for (check, outcome) in &self.outcomes {
            if area.is_some_and(|area| area != check.area()) {
                continue;
            }
            match outcome {
                Outcome::Pass => tally.passed += 1,
                Outcome::Fail(_) => tally.failed += 1,
                Outcome::Skip(_) => tally.skipped += 1,
            }
        }
        tally
    }

    /// Goes through the checks that have failed.
    pub fn failures(&self) -> impl Iterator<Item = (Check, &Failure)> {
        self.outcomes
            .iter()
            .filter_map(|(check, outcome)| match outcome {
                Outcome::Fail(failure) => Some((*check, &**failure)),
                _ => None,
            })
    }

    /// Returns whether a check has been run and has passed.
    pub fn has_passed(&self, check: Check) -> bool {
        matches!(self.outcomes.get(&check), Some(Outcome::Pass))
    }

    /// Returns whether a check has been run and has failed.
    pub fn has_failed(&self, check: Check) -> bool {
        matches!(self.outcomes.get(&check), Some(Outcome::Fail(_)))
    }

    /// Returns why a check cannot be run, if one that it needs has failed or was skipped.
    pub(crate) fn obstacle_to(&self, check: Check) -> Option<String> {
        for need in check.needs() {
            match self.outcomes.get(need) {
                Some(Outcome::Fail(_)) => return Some(failed(*need)),
                // The first cause is passed on, since that is what the user has to mend.
                Some(Outcome::Skip(reason)) => return Some(reason.clone()),
                Some(Outcome::Pass) | None => {}
            }
        }
        None
    }
}

/// Returns the reason for skipping what depends on a check that has failed.
pub(crate) fn failed(check: Check) -> String {
    format!("`{check}` failed")
}
