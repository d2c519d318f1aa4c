//! The checks that every scene takes part in: what the referee finds in the observer's lines, and
//! lines that no bot asked for.

use std::collections::BTreeMap;

use world::Code;

use crate::exchange::is_malformed;
use crate::results::failed;
use crate::stage::Play;
use crate::{Check, Entry, Evidence, Failure, Outcome, Results};

/// The checks that belong to no scene.
pub(crate) const OF_ALL_SCENES: [Check; 4] = [
    Check::StaysUp,
    Check::StrayLines,
    Check::MessageFormat,
    Check::Consistency,
];

/// How many of the observer's lines are shown for a finding, its own being the last.
const CONTEXT_LINES: usize = 4;

/// Returns the check that a finding breaks, or `None` if the subject or a reference server
/// allows it.
fn check_broken_by(code: Code) -> Option<Check> {
    match code {
        Code::UnknownMessage
        | Code::MissingField
        | Code::ExtraField
        | Code::MissingNewline
        | Code::BadNumber
        | Code::BadLevel
        | Code::BadOrientation
        | Code::BadResource
        | Code::BadTimeUnit
        | Code::LineTooLong
        | Code::GluedText
        | Code::TeamsOnOneLine => Some(Check::MessageFormat),

        // The subject does not say how lines are spaced, what is pushed, where north is, or what
        // a ritual's L and R and an eject's id stand for.
        Code::BareId
        | Code::OldGreeting
        | Code::OddSpacing
        | Code::CarriageReturn
        | Code::MisspeltSbp
        | Code::BeforeMapSize
        | Code::InternalTeam
        | Code::NorthReversed
        | Code::ReusedId
        | Code::UnknownEgg
        | Code::Jump
        | Code::UntoldMove
        | Code::UntoldTile
        | Code::UntoldInventory
        | Code::UntoldLevel
        | Code::RitualTargetLevel
        | Code::RitualResultSpelling
        | Code::EjectNamesVictim => None,

        // The first is no fault of the server's, and scenes measure the others more exactly.
        Code::PastLimit | Code::ClosedMidGame | Code::RitualTooQuick => None,

        _ => Some(Check::Consistency),
    }
}

/// What the plays so far have shown, each the first time.
#[derive(Debug, Default)]
pub(crate) struct Sightings {
    findings: BTreeMap<Code, Evidence>,
    stray_line: Option<Failure>,
    has_lost_server: bool,
}

impl Sightings {
    /// Keeps what a play has shown.
    pub fn add(&mut self, play: &Play) {
        self.has_lost_server |= play.has_lost_server;
        if self.stray_line.is_none() {
            self.stray_line = play.stray_line.clone();
        }
        for finding in play.findings.sorted() {
            let evidence = || evidence_of_line(play, finding.line as usize);
            self.findings.entry(finding.code).or_insert_with(evidence);
        }
    }

    /// Gives the checks that belong to no scene their outcomes.
    pub fn judge(self, results: &mut Results) {
        let format = self.judge_format(results);
        settle(results, Check::MessageFormat, format);

        // Nearly any fault can upset these two, so they count only on an otherwise faultless server.
        let consistency = self.breaches_of(Check::Consistency).next();
        let consistency = consistency.map(|(code, evidence)| failure(code, evidence));
        let consistency = unless_explained(consistency, results);
        let stray_lines = unless_explained(self.stray_line, results);
        settle(results, Check::Consistency, consistency);
        settle(results, Check::StrayLines, stray_lines);

        if !results.outcomes.contains_key(&Check::StaysUp) {
            let outcome = if self.has_lost_server {
                Outcome::Skip("the server went down in a check that has failed".to_owned())
            } else {
                Outcome::Pass
            };
            settle(results, Check::StaysUp, outcome);
        }
    }

    fn judge_format(&self, results: &Results) -> Outcome {
        let mut outcome = Outcome::Pass;
        for (code, evidence) in self.breaches_of(Check::MessageFormat) {
            match check_that_has_shown(code, evidence, results) {
                Some(check) => outcome = Outcome::Skip(failed(check)),
                None => return Outcome::Fail(Box::new(failure(code, evidence))),
            }
        }
        outcome
    }

    fn breaches_of(&self, check: Check) -> impl Iterator<Item = (Code, &Evidence)> {
        let findings = self
            .findings
            .iter()
            .map(|(code, evidence)| (*code, evidence));
        findings.filter(move |(code, _)| check_broken_by(*code) == Some(check))
    }
}

fn failure(code: Code, evidence: &Evidence) -> Failure {
    Failure {
        expected: format!("a server that {}", code.reference()),
        got: format!("`{code}` in the last line below: {}", code.fault()),
        evidence: evidence.clone(),
    }
}

/// Returns the check that has failed for want of the message that a finding says is malformed.
fn check_that_has_shown(code: Code, evidence: &Evidence, results: &Results) -> Option<Check> {
    let line = evidence.exchange.last()?;
    for (check, failure) in results.failures() {
        let mut exchange = failure.evidence.exchange.iter();
        let has_shown_it =
            exchange.any(|entry| entry.first_word() == line.first_word() && is_malformed(entry));
        let is_about_it = code == Code::BadOrientation
            && matches!(check, Check::Right | Check::Left | Check::Orientation);
        if is_about_it || (has_shown_it && check.concerns(&line.text)) {
            return Some(check);
        }
    }
    None
}

/// Records an outcome, or the reason why the server never got as far as the check.
fn settle(results: &mut Results, check: Check, outcome: Outcome) {
    let obstacle = results
        .obstacle_to(check)
        .or_else(|| results.obstacle_to(Check::JoinReply));
    let outcome = obstacle.map_or(outcome, Outcome::Skip);
    results.outcomes.insert(check, outcome);
}

/// Returns the outcome of a fault that any check which has failed may be the cause of.
fn unless_explained(fault: Option<Failure>, results: &Results) -> Outcome {
    let Some(fault) = fault else {
        return Outcome::Pass;
    };
    let is_outside_the_game = |check| {
        matches!(
            check,
            Check::Help | Check::BadFlags | Check::DefaultFrequency | Check::IdleCpu
        )
    };
    match results
        .failures()
        .find(|(check, _)| !is_outside_the_game(*check))
    {
        Some((check, _)) => Outcome::Skip(failed(check)),
        None => Outcome::Fail(Box::new(fault)),
    }
}

/// Returns the evidence for the observer's line with this number, counted from 1.
fn evidence_of_line(play: &Play, line: usize) -> Evidence {
    let entries = play.transcript.entries.iter();
    let observed: Vec<&Entry> = entries
        .filter(|entry| entry.is_observed())
        .take(line)
        .collect();
    let first = observed.len().saturating_sub(CONTEXT_LINES);
    Evidence {
        exchange: observed[first..].iter().copied().cloned().collect(),
        transcript: play.transcript.clone(),
        observed_lines: line,
        command: play.command.clone(),
        server_output: Vec::new(),
    }
}
