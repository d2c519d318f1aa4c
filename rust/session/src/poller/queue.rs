//! Sends wanted requests one batch at a time, and learns what the server answers.
//!
//! A *batch* is the requests of one write. The next is sent only once it is answered or has timed
//! out, so a server is never asked faster than it replies. A batch holds one kind of request,
//! because the refusal `suc` does not say what it refuses.

mod kind;

use std::time::Duration;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use protocol::{Message, Request};
use strum::EnumCount;
use world::{Limit, WorldState};

use super::answers::{Awaited, answered_by};
pub(super) use kind::Kind;
use kind::{KindState, PerKind};

/// The most requests in a batch. They take about 800 bytes, and the reference server garbles 4096.
const LARGEST_BATCH: usize = 64;

/// After this many batches with no answer at all, the server is asked one request at a time.
const MOST_SILENT_BATCHES: u32 = 2;

/// How long a batch waits for its next answer, until the server proves to be slower.
const FIRST_TIMEOUT: Duration = Duration::from_millis(400);

/// How long a batch waits for the slowest of servers.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(4);

/// What becomes of the requests of a batch that times out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unanswered {
    AskAgain,
    Forget,
}

/// The wanted requests, and the batch that waits for its answers.
#[derive(Debug)]
pub(super) struct Queue {
    kinds: PerKind<KindState>,
    /// The kind that is the first to be considered for the next batch.
    next_turn: Kind,
    in_flight: Option<Batch>,
    timed_out: TimedOut,
    pace: Pace,
    /// The requests about ids that are no known player's.
    about_unknown_players: IndexMap<Request, SingleTry, RandomState>,
}

/// A batch that has been sent.
#[derive(Debug)]
struct Batch {
    kind: Kind,
    request_count: usize,
    awaited: Awaited,
    deadline: Duration,
}

/// What is remembered of the batches that timed out, since their answers may still come.
#[derive(Debug, Default)]
struct TimedOut {
    /// The oldest of them whose answer could be told from a push.
    batch: Option<Batch>,
    /// The kinds of message that may be late answers, and so must not pass for pushes.
    kinds: PerKind<bool>,
}

/// How much the server has shown that it can take.
#[derive(Debug)]
struct Pace {
    timeout: Duration,
    batch_size: usize,
    /// How many batches of several requests have got no answer at all.
    silent_batches: u32,
}

/// The state of a request that may be sent only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SingleTry {
    Unsent,
    Sent,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            kinds: PerKind::default(),
            next_turn: Kind::MapSize,
            in_flight: None,
            timed_out: TimedOut::default(),
            pace: Pace {
                timeout: FIRST_TIMEOUT,
                batch_size: LARGEST_BATCH,
                silent_batches: 0,
            },
            about_unknown_players: IndexMap::default(),
        }
    }
}

impl Queue {
    /// Adds a request, unless it is waiting already or the server has refused its kind.
    pub fn want(&mut self, request: Request) {
        let state = &mut self.kinds[Kind::of(request)];
        if !state.is_refused && state.wanted.len() < Limit::PLAYERS {
            state.wanted.insert(request);
        }
    }

    /// Adds a request about an id that may be nobody's. It is never sent a second time.
    #[cold]
    pub fn want_once(&mut self, request: Request) {
        let tries = &mut self.about_unknown_players;
        if tries.len() < Limit::PLAYERS && !tries.contains_key(&request) {
            tries.insert(request, SingleTry::Unsent);
            self.want(request);
        }
    }

    /// Puts a request in place of any other of its kind, ahead of everything else.
    pub fn want_first(&mut self, request: Request) {
        let kind = Kind::of(request);
        self.kinds[kind] = KindState::default();
        self.next_turn = kind;
        self.want(request);
    }

    /// Returns whether nothing waits to be sent or to be answered.
    pub fn is_idle(&self) -> bool {
        self.in_flight.is_none() && self.kinds.0.iter().all(|state| state.wanted.is_empty())
    }

    /// Returns whether a request of this kind waits to be sent.
    pub fn has_wanted(&self, kind: Kind) -> bool {
        !self.kinds[kind].wanted.is_empty()
    }

    /// Returns whether the server has neither refused this kind nor been found to ignore it.
    pub fn gets_answers(&self, kind: Kind) -> bool {
        self.kinds[kind].gets_answers()
    }

    /// Returns the requests to write now. There are none while a batch waits for its answers.
    pub fn next_batch(
        &mut self,
        now: Duration,
        world: &WorldState,
        unanswered: Unanswered,
    ) -> Vec<Request> {
        if let Some(batch) = self.in_flight.take_if(|batch| now >= batch.deadline) {
            self.time_out(batch, now, unanswered);
        }
        if self.in_flight.is_some() {
            return Vec::new();
        }

        // The kinds take turns, so that thousands of tiles do not hold up an inventory.
        let mut kind = self.next_turn;
        for _ in 0..Kind::COUNT {
            let requests = self.take_requests(kind, world, now);
            if !requests.is_empty() {
                self.next_turn = kind.next();
                self.in_flight = Some(Batch {
                    kind,
                    request_count: requests.len(),
                    awaited: Awaited::new(&requests, world.size()),
                    deadline: now + self.pace.timeout,
                });
                return requests;
            }
            kind = kind.next();
        }
        Vec::new()
    }

    /// Takes up to one batch of a kind's wanted requests, and returns those that are safe to send.
    fn take_requests(&mut self, kind: Kind, world: &WorldState, now: Duration) -> Vec<Request> {
        let state = &mut self.kinds[kind];
        if now < state.paused_until {
            return Vec::new();
        }
        let most = if state.is_working() {
            self.pace.batch_size
        } else {
            1
        };
        let count = most.min(state.wanted.len());

        let mut requests = Vec::new();
        for request in state.wanted.drain(..count) {
            if let Some(single_try) = self.about_unknown_players.get_mut(&request)
                && *single_try == SingleTry::Unsent
            {
                *single_try = SingleTry::Sent;
                requests.push(request);
            } else if has_subject(request, world) {
                requests.push(request);
            }
        }
        requests
    }

    /// Returns whether a batch of this kind is in flight, or may still get a late answer.
    #[inline]
    pub fn awaits(&self, kind: Kind) -> bool {
        let is_of_kind = |batch: &Batch| batch.kind == kind;
        self.in_flight.as_ref().is_some_and(is_of_kind)
            || self.timed_out.batch.as_ref().is_some_and(is_of_kind)
    }

    /// Takes note of a message, and returns whether it may be an answer, as opposed to a push.
    #[inline]
    pub fn observe(&mut self, world: &WorldState, message: &Message<'_>, now: Duration) -> bool {
        let answer = answered_by(message);
        if self.timed_out.batch.is_some() && self.take_late_reply(message, answer, now) {
            return true;
        }
        if self.in_flight.is_some() && self.take_reply(world, message, answer, now) {
            return true;
        }
        answer.is_some_and(|answer| self.timed_out.kinds[Kind::of(answer)])
    }

    /// Returns whether the message answers or refuses a request of the batch in flight.
    #[inline]
    fn take_reply(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        answer: Option<Request>,
        now: Duration,
    ) -> bool {
        let Some(batch) = &mut self.in_flight else {
            return false;
        };
        let state = &mut self.kinds[batch.kind];
        match message {
            Message::UnknownCommand if !state.was_ever_answered => {
                state.note_refusal();
                batch.awaited.answers.clear();
            }
            Message::BadParameter | Message::UnknownCommand => {
                // Replies come in order, so this is about the oldest request. It counts against
                // the kind only if the request was alone and its player has not died meanwhile.
                let refused = batch.awaited.answers.remove(0);
                if batch.request_count == 1 && has_subject(refused, world) {
                    state.note_miss(now);
                }
            }
            _ => {
                let Some(answer) = answer else {
                    return false;
                };
                if !batch.awaited.take(answer) {
                    return false;
                }
                if batch.awaited.is_complete() {
                    state.note_answer();
                    // The server has caught up, so no answer to an earlier batch is on its way.
                    self.timed_out = TimedOut::default();
                }
            }
        }
        batch.deadline = now + self.pace.timeout;
        if batch.awaited.is_complete() {
            self.in_flight = None;
        }
        true
    }

    /// Returns whether the message answers or refuses a batch that has timed out.
    ///
    /// A server that does so is only slow, and is given more time from then on.
    #[cold]
    fn take_late_reply(
        &mut self,
        message: &Message<'_>,
        answer: Option<Request>,
        now: Duration,
    ) -> bool {
        let Some(batch) = &mut self.timed_out.batch else {
            return false;
        };
        let state = &mut self.kinds[batch.kind];
        if *message == Message::UnknownCommand && !state.was_ever_answered {
            state.note_refusal();
        } else if let Some(answer) = answer
            && batch.awaited.take(answer)
        {
            if !batch.awaited.is_complete() {
                return true;
            }
            state.note_answer();
        } else {
            return false;
        }

        self.pace.allow_for(now - batch.deadline);
        self.timed_out.batch = None;
        if let Some(in_flight) = &mut self.in_flight {
            in_flight.deadline = now + self.pace.timeout;
        }
        true
    }

    /// Gives up waiting for a batch.
    fn time_out(&mut self, batch: Batch, now: Duration, unanswered: Unanswered) {
        let answers_received = batch.awaited.received();
        if batch.request_count > 1 {
            self.pace.shrink_batches(answers_received);
        }
        // A batch that was answered in part was too large, which is no fault of its kind.
        if answers_received == 0 || batch.request_count == 1 {
            self.kinds[batch.kind].note_miss(now);
        }

        match batch.kind {
            // Only the user may repeat `sst`. Some servers obey it in silence, which `sgt` shows.
            Kind::SetTimeUnit => self.want(Request::TimeUnit),
            // The next round asks for the map again.
            Kind::AllTiles => {}
            kind if unanswered == Unanswered::AskAgain => {
                self.kinds[kind].wanted.extend(&batch.awaited.answers);
            }
            _ => {}
        }
        self.timed_out.remember(batch);
    }
}

impl TimedOut {
    fn remember(&mut self, batch: Batch) {
        let kind_of_answers = match batch.kind {
            Kind::AllTiles => Kind::Tile,
            kind => kind,
        };
        self.kinds[kind_of_answers] = true;

        // For a kind that is also pushed, a push would pass for the late answer.
        if self.batch.is_none() && !batch.kind.is_also_pushed() {
            self.batch = Some(batch);
        }
    }
}

impl Pace {
    /// Lengthens the timeout, after an answer that missed its deadline by `lateness`.
    fn allow_for(&mut self, lateness: Duration) {
        let answer_time = self.timeout + lateness;
        let with_margin = answer_time + answer_time / 2;
        self.timeout = with_margin.min(LONGEST_TIMEOUT);
    }

    /// Shrinks batches to what the server answered of one that timed out.
    fn shrink_batches(&mut self, answers_received: usize) {
        if answers_received > 0 {
            self.batch_size = answers_received;
            return;
        }
        // One silent batch may be a mere stall.
        self.silent_batches += 1;
        if self.silent_batches >= MOST_SILENT_BATCHES {
            self.batch_size = 1;
        }
    }
}

/// Returns whether the tile or the player that a request names exists.
///
/// A tile off the map crashes some servers, and a dead player may.
fn has_subject(request: Request, world: &WorldState) -> bool {
    match request {
        Request::Tile(position) => world.size().is_some_and(|size| size.contains(position)),
        Request::Position(id) | Request::Level(id) | Request::Inventory(id) => {
            world.player(id).is_some()
        }
        _ => true,
    }
}
