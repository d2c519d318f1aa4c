//! Tries each request of the protocol in turn and judges the reply, for `zappy_gui check`.

mod attempt;
mod trial;

use std::collections::VecDeque;
use std::time::Duration;

use bytes::BytesMut;
use protocol::{Message, PlayerId, Quirks};
use world::{Code, Findings, Observer, WorldState};

use crate::Requester;
use crate::poller::{IdForms, answered_by};
use attempt::{Attempt, NextStep};
use trial::Trial;

/// How long the server gets for what it tells every newcomer, before anything is asked.
const OPENING: Duration = Duration::from_millis(200);

/// Keeps the rest of one answer from passing for the next.
const BETWEEN_TRIALS: Duration = Duration::from_millis(30);

const UNKNOWN_COMMAND: &[u8] = b"xyz\n";

/// The requester that tests a server, one request at a time.
#[derive(Debug)]
pub struct Probe {
    waiting: VecDeque<Trial>,
    running: Option<Attempt>,
    /// What was last sent, as a finding quotes it.
    last_request: String,
    /// Whether the current trial has been refused once already.
    was_refused: bool,
    forms: IdForms,
    now: Duration,
    /// When the next trial may start. It is set once the server has greeted.
    next_trial_at: Option<Duration>,
    faults: Vec<Fault>,
}

/// A trial that the server failed.
#[derive(Debug)]
struct Fault {
    code: Code,
    /// The latest line from the server at the time.
    line: u32,
    request: String,
}

impl Probe {
    /// Makes a probe. `risky` adds the requests that are known to crash some servers.
    pub fn new(risky: bool) -> Self {
        let mut waiting = VecDeque::from(Trial::SAFE);
        if risky {
            waiting.extend(Trial::RISKY);
        }
        Self {
            waiting,
            running: None,
            last_request: String::new(),
            was_refused: false,
            forms: IdForms::default(),
            now: Duration::ZERO,
            next_trial_at: None,
            faults: Vec::new(),
        }
    }

    /// Returns whether everything has been tried that can be in this game.
    pub fn is_done(&self, world: &WorldState) -> bool {
        let is_possible = |trial: &Trial| trial.requests(world).is_some();
        self.running.is_none() && !self.waiting.iter().any(is_possible)
    }

    /// Returns whether a request went untried for want of a player to ask about.
    pub fn lacked_a_player(&self) -> bool {
        self.waiting
            .iter()
            .any(|trial| matches!(trial, Trial::OfAPlayer(_)))
    }

    /// Adds the verdicts to `findings`.
    ///
    /// If the server has `closed` the connection, a request that still awaits its answer takes the
    /// blame.
    pub fn judge(self, world: &WorldState, closed: bool, findings: &mut Findings) {
        for fault in &self.faults {
            findings.add_request(fault.code, fault.line, &fault.request);
        }
        // A server may close once a team has won, whatever it was asked.
        if closed && self.running.is_some() && world.winner().is_none() {
            findings.add_request(Code::ClosedOnRequest, world.now().line, &self.last_request);
        }
    }

    /// Starts the first waiting trial that the game allows.
    fn start_trial(&mut self, world: &WorldState, out: &mut BytesMut) {
        for (place, &trial) in self.waiting.iter().enumerate() {
            if let Some(requests) = trial.requests(world) {
                self.waiting.remove(place);
                self.running = Some(Attempt::new(trial, requests, world.size(), self.now));
                self.send(out);
                return;
            }
        }
    }

    fn send(&mut self, out: &mut BytesMut) {
        let Some(attempt) = &self.running else {
            return;
        };
        for request in &attempt.requests {
            request.write(self.forms.of_server(), out);
        }
        if matches!(attempt.trial, Trial::UnknownCommand) {
            out.extend_from_slice(UNKNOWN_COMMAND);
        }
        self.last_request = String::from_utf8_lossy(out).trim_end().replace('\n', ", ");
    }

    fn end_trial(&mut self) {
        self.running = None;
        self.was_refused = false;
        self.next_trial_at = Some(self.now + BETWEEN_TRIALS);
    }

    fn fail_trial(&mut self, code: Code, world: &WorldState) {
        self.faults.push(Fault {
            code,
            line: world.now().line,
            request: self.last_request.clone(),
        });
        self.end_trial();
    }

    /// Starts the running trial afresh, once whatever is on its way has had time to arrive.
    fn restart_trial(&mut self) {
        if let Some(attempt) = self.running.take() {
            self.waiting.push_front(attempt.trial);
        }
        self.next_trial_at = Some(self.now + OPENING);
    }

    fn hear_refusal(&mut self, trial: Trial, world: &WorldState) {
        if trial.expects_refusal() {
            self.end_trial();
        } else if !self.was_refused {
            // `suc` names no request, so one of them may be about something else.
            self.was_refused = true;
            self.restart_trial();
        } else if matches!(trial, Trial::TwoAtOnce) {
            self.fail_trial(Code::OneRequestPerWrite, world);
        } else {
            self.fail_trial(Code::RefusedRequest, world);
        }
    }

    /// A player who dies before the answer leaves nothing to judge.
    fn hear_death(&mut self, id: PlayerId) {
        if let Some(attempt) = &self.running
            && let Trial::OfAPlayer(request_about) = attempt.trial
            && attempt.requests == [request_about(id)]
        {
            self.restart_trial();
        }
    }
}

impl Requester for Probe {
    fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    fn ask(&mut self, world: &WorldState, out: &mut BytesMut) {
        let next_trial_at = *self.next_trial_at.get_or_insert(self.now + OPENING);
        let Some(attempt) = &mut self.running else {
            if self.now >= next_trial_at {
                self.start_trial(world, out);
            }
            return;
        };
        match attempt.next_step(self.now) {
            NextStep::Wait => {}
            NextStep::AskAgain => self.send(out),
            NextStep::Fail(code) => self.fail_trial(code, world),
        }
    }
}

impl Observer for Probe {
    fn message(&mut self, world: &WorldState, message: &Message<'_>, quirks: Quirks) {
        self.forms.observe(message, quirks);
        let Some(attempt) = &mut self.running else {
            return;
        };
        let trial = attempt.trial;
        match *message {
            Message::UnknownCommand | Message::BadParameter => self.hear_refusal(trial, world),
            Message::Death { id } => self.hear_death(id),
            _ if trial.expects_refusal() => {}
            _ => {
                if let Some(subject) = answered_by(message) {
                    attempt.hear(subject);
                }
                if attempt.is_answered() {
                    self.end_trial();
                }
            }
        }
    }
}
