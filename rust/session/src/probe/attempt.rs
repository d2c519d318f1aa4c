//! One trial under way, and how its answer is told from what the server pushes meanwhile.
//!
//! A push looks just like an answer, so a `bct` about another tile proves nothing by itself. What
//! sets a wrong answer apart is that the request causes it: it comes each time that the request is
//! sent, and never in between. So a request that goes unanswered while such messages arrive is sent
//! again a few times, with pauses, and only a message that keeps in step with it is blamed.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::time::Duration;

use protocol::{MapSize, Position, Request};
use world::Code;

use super::trial::Trial;
use crate::poller::Awaited;

/// How long the first asking waits for its answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);

/// How long each later asking waits, and how long the pause after it lasts.
const REPEAT_WINDOW: Duration = Duration::from_millis(250);

/// How often a message must keep in step with the request before it counts as its answer.
const REPEATS: u8 = 5;

/// The answer to `mct` is taken to be still coming while this many new tiles arrive in each wait.
const FLOWING_TILES: usize = 50;

/// Bounds the memory that a flood of messages can take.
const MOST_SUBJECTS: usize = 4096;

/// What an attempt does once its wait is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NextStep {
    Wait,
    AskAgain,
    Fail(Code),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    FirstAsking,
    /// The request has been sent again.
    Repeating,
    /// Nothing is asked, so whatever comes is pushed.
    Pausing,
}

/// What is still missing from a right answer.
#[derive(Debug)]
enum Missing {
    Answers(Awaited),
    /// Tiles may come in any order, with pushes among them.
    Tiles {
        size: MapSize,
        seen: HashSet<Position>,
    },
}

impl Missing {
    fn new(requests: &[Request], size: Option<MapSize>) -> Self {
        match (requests, size) {
            ([Request::AllTiles], Some(size)) => Self::Tiles {
                size,
                seen: HashSet::new(),
            },
            _ => Self::Answers(Awaited::new(requests, size)),
        }
    }
}

#[derive(Debug)]
pub(super) struct Attempt {
    pub trial: Trial,
    pub requests: Vec<Request>,
    size: Option<MapSize>,
    missing: Missing,
    stage: Stage,
    deadline: Duration,
    /// How often each tile or player has been told of in this stage, in the type of message that
    /// is awaited. Each is named by the request that the message would answer.
    subjects: HashMap<Request, u32>,
    /// The subjects that have kept in step with the request so far.
    suspects: HashSet<Request>,
    repeats: u8,
    /// How many tiles of the map have arrived for the first time since the deadline was set.
    new_tiles: usize,
}

impl Attempt {
    /// Starts waiting for the answer to requests that are sent `now`.
    pub fn new(trial: Trial, requests: Vec<Request>, size: Option<MapSize>, now: Duration) -> Self {
        Self {
            trial,
            missing: Missing::new(&requests, size),
            requests,
            size,
            stage: Stage::FirstAsking,
            deadline: now + ANSWER_TIMEOUT,
            subjects: HashMap::new(),
            suspects: HashSet::new(),
            repeats: 0,
            new_tiles: 0,
        }
    }

    /// Takes in a message that would answer the request `subject`.
    pub fn hear(&mut self, subject: Request) {
        let is_awaited_type = match (&mut self.missing, subject) {
            (Missing::Tiles { size, seen }, Request::Tile(position)) => {
                let is_on_map = position.x < size.width() && position.y < size.height();
                if is_on_map && seen.insert(position) {
                    self.new_tiles += 1;
                }
                true
            }
            (Missing::Tiles { .. }, _) => false,
            (Missing::Answers(awaited), _) => {
                awaited.take(subject);
                let mut types = awaited.answers.iter().map(discriminant);
                types.any(|awaited_type| awaited_type == discriminant(&subject))
            }
        };
        let has_room = self.subjects.len() < MOST_SUBJECTS || self.suspects.contains(&subject);
        if is_awaited_type && has_room {
            *self.subjects.entry(subject).or_default() += 1;
        }
    }

    /// Returns whether everything that was asked for has come.
    pub fn is_answered(&self) -> bool {
        match &self.missing {
            Missing::Answers(awaited) => awaited.is_complete(),
            Missing::Tiles { size, seen } => seen.len() == size.area(),
        }
    }

    /// Moves on to the next stage if this one's time is up.
    pub fn next_step(&mut self, now: Duration) -> NextStep {
        if now < self.deadline {
            return NextStep::Wait;
        }
        if self.trial.expects_refusal() {
            return NextStep::Fail(Code::NoRefusal);
        }
        if matches!(self.trial, Trial::TwoAtOnce) {
            return NextStep::Fail(Code::OneRequestPerWrite);
        }
        let new_tiles = std::mem::take(&mut self.new_tiles);
        if self.stage == Stage::FirstAsking && new_tiles >= FLOWING_TILES {
            self.deadline = now + ANSWER_TIMEOUT;
            return NextStep::Wait;
        }

        self.narrow_suspects();
        if self.suspects.is_empty() {
            return NextStep::Fail(Code::UnansweredRequest);
        }
        self.deadline = now + REPEAT_WINDOW;
        if self.stage == Stage::Repeating {
            self.stage = Stage::Pausing;
            return NextStep::Wait;
        }
        if self.repeats == REPEATS {
            return NextStep::Fail(Code::WrongAnswer);
        }
        self.repeats += 1;
        self.stage = Stage::Repeating;
        self.missing = Missing::new(&self.requests, self.size);
        NextStep::AskAgain
    }

    /// Keeps the subjects that behaved like an answer in the stage that has just ended.
    fn narrow_suspects(&mut self) {
        let mut subjects = std::mem::take(&mut self.subjects);
        match self.stage {
            Stage::FirstAsking => {
                // One request has one answer, so what came several times is being pushed.
                subjects.retain(|_, count| *count == 1);
                self.suspects = subjects.into_keys().collect();
            }
            Stage::Repeating => self
                .suspects
                .retain(|suspect| subjects.contains_key(suspect)),
            Stage::Pausing => self
                .suspects
                .retain(|suspect| !subjects.contains_key(suspect)),
        }
    }
}
