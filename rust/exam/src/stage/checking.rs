//! Runs checks, keeps the evidence of those that fail, and ends the play.

use std::rc::Rc;

use world::Findings;
use world::rules::ACTION_TICKS;

use super::{Bot, Stage};
use crate::exchange::{self, MOST_EXCHANGE_LINES};
use crate::results::failed;
use crate::step::{Step, Stop};
use crate::transcript::Mark;
use crate::{Check, Direction, Entry, Evidence, Failure, OBSERVER, Target, Transcript};

/// How many of the last writes are shown when the server is lost.
const LAST_WRITES: usize = 6;
/// A loss is taken for an earlier one if what caused that one is among this many of the last writes.
const SUSPECT_WRITES: usize = 3;
/// The request with which the stage makes sure that the server is there, and its answer.
const ROLL_CALL: &[u8] = b"msz";

/// What one play says of a check.
#[derive(Debug)]
pub(crate) enum Verdict {
    Passed,
    Failed(Box<Failure>),
    /// The server was lost during the check, which no repetition can excuse.
    Crashed(Box<Failure>),
    Unprepared(String),
    NotApplicable(String),
}

/// A way in which the server has been lost.
#[derive(Debug)]
pub(crate) struct Loss {
    /// What happened to the server.
    how: String,
    /// The first word of the last thing that was done to it.
    after: Vec<u8>,
    /// The check that has failed for it.
    pub blamed: Check,
}

/// All that is left of a play.
pub(crate) struct Play {
    pub verdicts: Vec<(Check, Verdict)>,
    /// What ended the script early.
    pub stop: Option<Stop>,
    pub transcript: Rc<Transcript>,
    pub command: Option<String>,
    /// What the referee has found in the observer's lines.
    pub findings: Findings,
    pub stray_line: Option<Failure>,
    pub has_lost_server: bool,
}

impl Stage<'_> {
    /// Runs a check, if it is due and what it needs has passed. The play goes on if it fails.
    pub fn check(&mut self, check: Check, script: impl FnOnce(&mut Self) -> Step) -> Step {
        self.begin_exchange();
        self.check_further(check, script)
    }

    /// Runs a check on what has just happened, so its exchange goes on from the previous one.
    pub fn check_further(&mut self, check: Check, script: impl FnOnce(&mut Self) -> Step) -> Step {
        if !self.will_run(check) {
            return Ok(());
        }
        // A crash that the check has caused may show only a moment later.
        let verdict = match script(self).and_then(|()| self.notice_crash()) {
            Ok(()) => Verdict::Passed,
            Err(Stop::Wrong { expected, got }) => {
                let mut evidence = self.evidence(self.exchange_for(check));
                if self.system.server_ending().is_some() {
                    evidence.server_output = self.system.server_output();
                }
                Verdict::Failed(Box::new(Failure {
                    expected,
                    got,
                    evidence,
                }))
            }
            Err(Stop::NotApplicable(reason)) => Verdict::NotApplicable(reason),
            Err(Stop::Unprepared(reason)) => {
                // Nobody knows any more where the bots are or what they are waiting for.
                self.verdicts
                    .push((check, Verdict::Unprepared(reason.clone())));
                return Err(Stop::Unprepared(reason));
            }
            Err(Stop::ServerLost(how)) => {
                self.blame_loss(check, &how);
                return Err(Stop::ServerLost(how));
            }
            Err(refusal @ Stop::Refused(_)) => return Err(refusal),
        };
        self.verdicts.push((check, verdict));
        Ok(())
    }

    fn notice_crash(&mut self) -> Step {
        if self.can_call_roll() {
            self.roll_call()?;
        }
        Ok(())
    }

    /// Runs a check whose failure spoils the situation, so that the rest needs another play.
    pub fn check_or_start_over(
        &mut self,
        check: Check,
        script: impl FnOnce(&mut Self) -> Step,
    ) -> Step {
        self.check(check, script)?;
        if matches!(self.verdict_on(check), Some(Verdict::Failed(_))) {
            return Err(Stop::Unprepared(failed(check)));
        }
        Ok(())
    }

    /// Returns whether a check would be run now.
    pub fn will_run(&self, check: Check) -> bool {
        self.due.contains(&check) && check.needs().iter().all(|need| self.has_passed(*need))
    }

    /// Returns whether a check has passed in this play, or else in an earlier one.
    pub fn has_passed(&self, check: Check) -> bool {
        match self.verdict_on(check) {
            Some(verdict) => matches!(verdict, Verdict::Passed),
            None => self.results.has_passed(check),
        }
    }

    /// Returns whether a check has failed, in this play or in an earlier one.
    pub fn has_failed(&self, check: Check) -> bool {
        let verdict = self.verdict_on(check);
        matches!(verdict, Some(Verdict::Failed(_) | Verdict::Crashed(_)))
            || self.results.has_failed(check)
    }

    /// Skips the running check if another has failed, though it can do without that one's passing.
    pub fn skip_if_failed(&self, check: Check) -> Step {
        if self.has_failed(check) {
            return Err(Stop::NotApplicable(failed(check)));
        }
        Ok(())
    }

    fn verdict_on(&self, check: Check) -> Option<&Verdict> {
        let (_, verdict) = self.verdicts.iter().find(|(other, _)| *other == check)?;
        Some(verdict)
    }

    /// Does something that only leads up to a check. It is not blamed on that check, nor shown.
    pub fn prepare<T>(&mut self, script: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let prepared = script(self).map_err(Stop::while_preparing)?;
        self.begin_exchange();
        Ok(prepared)
    }

    /// Does something in the middle of a check that is not blamed on it, though it is shown.
    pub fn aside<T>(&mut self, script: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        script(self).map_err(Stop::while_preparing)
    }

    /// Leaves all that has been said so far out of the exchange that a failure would show.
    pub fn begin_exchange(&mut self) {
        self.exchange_start = self.mark();
    }

    /// Makes the exchange that a failure would show begin at an earlier moment.
    pub fn begin_exchange_at(&mut self, mark: Mark) {
        self.exchange_start = mark;
    }

    fn exchange_for(&self, check: Check) -> Vec<Entry> {
        let mut entries = self.transcript.since(self.exchange_start).to_vec();
        for client in &self.clients {
            if client.is_metronome {
                entries.retain(|entry| entry.who != client.name);
            }
        }
        exchange::proof_of(check, entries)
    }

    fn evidence(&self, exchange: Vec<Entry>) -> Evidence {
        Evidence {
            exchange,
            // The play's transcript is put in once it is complete.
            transcript: Rc::default(),
            observed_lines: self.world.now().line as usize,
            command: self.command.clone(),
            server_output: Vec::new(),
        }
    }

    /// Keeps a line that a bot has received though it was waiting for none.
    pub(super) fn keep_stray_line(&mut self, bot: Bot, line: &super::Line) {
        if self.stray_line.is_some() {
            return;
        }
        let name = self.client(bot).name;
        let entries = &self.transcript.entries;
        let mut exchange: Vec<Entry> = entries
            .iter()
            .filter(|entry| entry.who == name)
            .cloned()
            .collect();
        let last_write = exchange
            .iter()
            .rposition(|entry| entry.direction == Direction::Sent);
        exchange.drain(..last_write.unwrap_or(0));
        exchange.truncate(MOST_EXCHANGE_LINES);
        self.stray_line = Some(Failure {
            expected: format!("nothing more for {name}"),
            got: line.to_string(),
            evidence: self.evidence(exchange),
        });
    }

    /// Fails a check for the loss of the server, unless the same loss has failed another.
    fn blame_loss(&mut self, check: Check, how: &str) {
        self.has_lost_server = true;
        let exchange = self.last_deeds();
        let suspects: Vec<&[u8]> = exchange
            .iter()
            .rev()
            .take(SUSPECT_WRITES)
            .map(Entry::first_word)
            .collect();
        let after = suspects.first().copied().unwrap_or_default().to_vec();

        let mut losses = self.learnt.losses.iter();
        let earlier = losses.find(|loss| loss.how == how && suspects.contains(&&loss.after[..]));
        if let Some(earlier) = earlier {
            if check != Check::StaysUp {
                self.verdicts
                    .push((check, Verdict::NotApplicable(failed(earlier.blamed))));
            }
            return;
        }
        self.learnt.losses.push(Loss {
            how: how.to_owned(),
            after,
            blamed: check,
        });

        let mut evidence = self.evidence(exchange);
        evidence.server_output = self.system.server_output();
        let failure = Failure {
            expected: "that the server plays on".to_owned(),
            got: how.to_owned(),
            evidence,
        };
        // A check that has passed before is only being run to make the situation for another.
        let check = if self.results.has_passed(check) {
            Check::StaysUp
        } else {
            check
        };
        self.verdicts
            .push((check, Verdict::Crashed(Box::new(failure))));
    }

    /// Returns the last things that clients did to the server, the oldest first.
    fn last_deeds(&self) -> Vec<Entry> {
        let mut deeds = Vec::new();
        for entry in self.transcript.entries.iter().rev() {
            let is_deed = match entry.direction {
                Direction::Sent => entry.who != OBSERVER || entry.text != ROLL_CALL,
                Direction::Note => !entry.text.starts_with(b"the server"),
                Direction::Received => false,
            };
            if is_deed {
                deeds.push(entry.clone());
            }
            if deeds.len() == LAST_WRITES {
                break;
            }
        }
        deeds.reverse();
        deeds
    }

    /// Ends the play: takes the bots off the server, or stops the server if it was started for it.
    pub fn finish(mut self, ending: Step) -> Play {
        let mut stop = ending.err().map(Stop::while_preparing);
        if !matches!(stop, Some(Stop::ServerLost(_) | Stop::Refused(_)))
            && let Err(lost @ Stop::ServerLost(_)) = self.tidy_up()
        {
            stop = Some(lost);
        }
        if let Some(Stop::ServerLost(how)) = &stop
            && !self.has_lost_server
        {
            self.blame_loss(Check::StaysUp, how);
        }
        self.system.stop_server();
        for client in &self.clients {
            self.system.close(client.connection);
        }
        self.into_play(stop)
    }

    fn tidy_up(&mut self) -> Step {
        if self.clients.is_empty() || self.world.winner().is_some() {
            return Ok(());
        }
        // This notices a crash that the play's last command has caused.
        self.roll_call()?;
        if self.options.target != Target::Running {
            return Ok(());
        }

        let bots: Vec<Bot> = (0..self.clients.len()).map(Bot).collect();
        self.restock_slots(&bots)?;
        for bot in bots {
            if Some(bot) != self.observer && !self.client(bot).is_closed {
                self.leave(bot);
            }
        }
        // The next scene must not meet the players of this one.
        if self.has_passed(Check::Disconnection) {
            self.wait_for(ACTION_TICKS, |stage| stage.world.players().len() == 0)?;
        }
        self.roll_call()
    }

    fn into_play(mut self, stop: Option<Stop>) -> Play {
        let transcript = Rc::new(self.transcript);
        for (_, verdict) in &mut self.verdicts {
            if let Verdict::Failed(failure) | Verdict::Crashed(failure) = verdict {
                failure.evidence.transcript = transcript.clone();
            }
        }
        // Where something else has gone wrong, an answer may have come late.
        let is_faultless = self
            .verdicts
            .iter()
            .all(|(_, verdict)| matches!(verdict, Verdict::Passed));
        if !is_faultless || stop.is_some() {
            self.stray_line = None;
        }
        if let Some(failure) = &mut self.stray_line {
            failure.evidence.transcript = transcript.clone();
        }
        Play {
            verdicts: self.verdicts,
            stop,
            transcript,
            command: self.command,
            // What is still waiting for a later line is left out, since the play was cut short.
            findings: self.referee.findings().clone(),
            stray_line: self.stray_line,
            has_lost_server: self.has_lost_server,
        }
    }
}
