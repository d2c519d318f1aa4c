//! Sends wanted requests one batch at a time, and learns what the server answers.
//!
//! A batch holds one kind of request, so a `suc`, which names nothing, can be pinned on that kind.

use std::time::Duration;

use protocol::{MapSize, Message, Position, Request};
use strum::EnumCount;
use world::WorldState;

/// About 800 bytes. The reference server garbles 4096.
const LARGEST_BATCH: usize = 64;
const ANSWER_TIMEOUT: Duration = Duration::from_millis(400);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(4);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(30);

/// In order of urgency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount)]
pub(super) enum Kind {
    SetTimeUnit,
    MapSize,
    Teams,
    TimeUnit,
    Position,
    Level,
    Inventory,
    AllTiles,
    Tile,
}

impl Kind {
    fn of(request: Request) -> Self {
        match request {
            Request::SetTimeUnit(_) => Self::SetTimeUnit,
            Request::Graphic | Request::MapSize => Self::MapSize,
            Request::Teams => Self::Teams,
            Request::TimeUnit => Self::TimeUnit,
            Request::Position(_) => Self::Position,
            Request::Level(_) => Self::Level,
            Request::Inventory(_) => Self::Inventory,
            Request::AllTiles => Self::AllTiles,
            Request::Tile(_) => Self::Tile,
        }
    }
}

/// The request that a message answers.
#[inline]
pub(crate) fn answered_by(message: &Message<'_>) -> Option<Request> {
    Some(match *message {
        Message::PlayerPosition { id, .. } => Request::Position(id),
        Message::Tile { position, .. } => Request::Tile(position),
        Message::Inventory { id, .. } => Request::Inventory(id),
        Message::PlayerLevel { id, .. } => Request::Level(id),
        Message::MapSize { .. } => Request::MapSize,
        Message::Team { .. } => Request::Teams,
        Message::TimeUnit { .. } | Message::TimeUnitSet { .. } => Request::TimeUnit,
        _ => return None,
    })
}

/// The answers that one write still waits for.
#[derive(Debug)]
pub(crate) struct Awaited {
    pub answers: Vec<Request>,
    pub expected: usize,
    /// An `mct`: its answers are the map's two corners, and every tile between them belongs to it.
    whole_map: bool,
}

impl Awaited {
    pub fn new(requests: &[Request], size: Option<MapSize>) -> Self {
        let whole_map = requests == [Request::AllTiles];
        let mut answers: Vec<_> = match (requests, size) {
            ([Request::SetTimeUnit(_)], _) => vec![Request::TimeUnit],
            (_, Some(size)) if whole_map => [
                Position::default(),
                Position::new(size.width() - 1, size.height() - 1),
            ]
            .map(Request::Tile)
            .into(),
            _ => requests.into(),
        };
        answers.dedup();
        Self {
            expected: answers.len(),
            answers,
            whole_map,
        }
    }

    /// Returns whether the message is part of the answer.
    #[inline]
    pub fn take(&mut self, answer: Request) -> bool {
        // A map's last corner before its first is a push.
        let candidates = if self.whole_map { 1 } else { usize::MAX };
        let found = self
            .answers
            .iter()
            .take(candidates)
            .position(|awaited| *awaited == answer);
        if let Some(index) = found {
            self.answers.remove(index);
        }
        found.is_some()
            || self.whole_map
                && self.answers.len() < self.expected
                && matches!(answer, Request::Tile(_))
    }
}

#[derive(Debug, Default)]
struct Lane {
    wanted: indexmap::IndexSet<Request, foldhash::fast::RandomState>,
    /// Answered when asked alone, and so fit to be asked in batches.
    proven: bool,
    ever_answered: bool,
    refused: bool,
    misses: u32,
    resumes_at: Duration,
}

#[derive(Debug)]
struct Batch {
    kind: Kind,
    requests: Vec<Request>,
    awaited: Awaited,
    deadline: Duration,
}

#[derive(Debug)]
pub(super) struct Queue {
    lanes: [Lane; Kind::COUNT],
    in_flight: Option<Batch>,
    late: Option<Batch>,
    timeout: Duration,
    batch_size: usize,
    silent_batches: u32,
    last_kind: usize,
    /// Requests that timed out, whose answers may still come and must not pass for pushes.
    overdue: [bool; Kind::COUNT],
    /// The requests about ids that are no known player's, and whether each has been sent.
    about_strangers: indexmap::IndexMap<Request, bool, foldhash::fast::RandomState>,
}

impl Default for Queue {
    fn default() -> Self {
        let (lanes, overdue) = Default::default();
        Self {
            lanes,
            in_flight: None,
            late: None,
            timeout: ANSWER_TIMEOUT,
            batch_size: LARGEST_BATCH,
            silent_batches: 0,
            last_kind: 0,
            overdue,
            about_strangers: Default::default(),
        }
    }
}

impl Queue {
    pub fn want(&mut self, request: Request) {
        let lane = &mut self.lanes[Kind::of(request) as usize];
        if !lane.refused && lane.wanted.len() < world::Limit::PLAYERS {
            lane.wanted.insert(request);
        }
    }

    /// Wants a request about an id that may be nobody's. It is never sent a second time.
    #[cold]
    pub fn want_once(&mut self, request: Request) {
        let has_room = self.about_strangers.len() < world::Limit::PLAYERS;
        if has_room && !self.about_strangers.contains_key(&request) {
            self.about_strangers.insert(request, false);
            self.want(request);
        }
    }

    /// Puts a request in place of any other of its kind, ahead of everything else.
    pub fn want_first(&mut self, request: Request) {
        let kind = Kind::of(request) as usize;
        self.lanes[kind] = Lane::default();
        self.last_kind = (kind + Kind::COUNT - 1) % Kind::COUNT;
        self.want(request);
    }

    pub fn is_idle(&self) -> bool {
        self.in_flight.is_none() && self.lanes.iter().all(|lane| lane.wanted.is_empty())
    }

    pub fn has_wanted(&self, kind: Kind) -> bool {
        !self.lanes[kind as usize].wanted.is_empty()
    }

    /// False once this kind has been refused, or has gone unanswered twice running.
    pub fn is_answered(&self, kind: Kind) -> bool {
        let lane = &self.lanes[kind as usize];
        !lane.refused && lane.misses < 2
    }

    /// The requests to write now. With `retry`, those that went unanswered are asked again.
    pub fn next_batch(&mut self, now: Duration, world: &WorldState, retry: bool) -> Vec<Request> {
        if let Some(batch) = self.in_flight.take_if(|batch| now >= batch.deadline) {
            self.time_out(&batch, now, retry);
            // For a kind that is also pushed, a push would pass for the late answer.
            let is_never_pushed = !matches!(
                batch.kind,
                Kind::Position | Kind::Level | Kind::Inventory | Kind::Tile
            );
            self.late = self.late.take().or(is_never_pushed.then_some(batch));
        }
        if self.in_flight.is_some() {
            return Vec::new();
        }
        // The lanes take turns, so that a long one starves no other.
        for index in (1..=Kind::COUNT).map(|step| (self.last_kind + step) % Kind::COUNT) {
            let lane = &mut self.lanes[index];
            if now < lane.resumes_at {
                continue;
            }
            let count = if lane.proven { self.batch_size } else { 1 }.min(lane.wanted.len());
            let mut requests = Vec::new();
            for request in lane.wanted.drain(..count) {
                let is_first_try = match self.about_strangers.get_mut(&request) {
                    Some(was_sent) => !std::mem::replace(was_sent, true),
                    None => false,
                };
                if is_first_try || is_valid(request, world) {
                    requests.push(request);
                }
            }
            if let Some(kind) = requests.first().copied().map(Kind::of) {
                let awaited = Awaited::new(&requests, world.size());
                self.last_kind = index;
                self.in_flight = Some(Batch {
                    kind,
                    requests: requests.clone(),
                    awaited,
                    deadline: now + self.timeout,
                });
                return requests;
            }
        }
        Vec::new()
    }

    /// Returns whether the message may be an answer, as opposed to a push.
    #[inline]
    pub fn observe(&mut self, world: &WorldState, message: &Message<'_>, now: Duration) -> bool {
        let answer = answered_by(message);
        if self.late.is_some() && self.take_late(message, answer, now) {
            return true;
        }
        let overdue = answer.is_some_and(|answer| self.overdue[Kind::of(answer) as usize]);
        let Some(batch) = &mut self.in_flight else {
            return overdue;
        };
        let lane = &mut self.lanes[batch.kind as usize];
        match (message, answer) {
            (Message::UnknownCommand, _) if !lane.ever_answered => {
                lane.refuse();
                batch.awaited.answers.clear();
            }
            // Such as for a player whose death is still on its way.
            (Message::BadParameter | Message::UnknownCommand, _) => {
                if is_valid(batch.awaited.answers.remove(0), world) && batch.requests.len() == 1 {
                    lane.miss(now);
                }
            }
            (_, Some(answer)) if batch.awaited.take(answer) => {
                if batch.awaited.answers.is_empty() {
                    lane.prove();
                    (self.overdue, self.late) = Default::default();
                }
            }
            _ => return overdue,
        }
        batch.deadline = now + self.timeout;
        self.in_flight
            .take_if(|batch| batch.awaited.answers.is_empty());
        true
    }

    /// A request that timed out may still be answered, and then the server is slow and not deaf.
    #[cold]
    fn take_late(&mut self, message: &Message<'_>, answer: Option<Request>, now: Duration) -> bool {
        let Some(late) = &mut self.late else {
            return false;
        };
        let lane = &mut self.lanes[late.kind as usize];
        if *message == Message::UnknownCommand && !lane.ever_answered {
            lane.refuse();
        } else if !answer.is_some_and(|answer| late.awaited.take(answer)) {
            return false;
        } else if late.awaited.answers.is_empty() {
            lane.prove();
        } else {
            return true;
        }
        self.timeout = ((now - late.deadline + self.timeout) * 3 / 2).min(LONGEST_TIMEOUT);
        self.in_flight
            .iter_mut()
            .for_each(|batch| batch.deadline = now + self.timeout);
        self.late = None;
        true
    }

    fn time_out(&mut self, batch: &Batch, now: Duration, retry: bool) {
        let answered = batch.awaited.expected - batch.awaited.answers.len();
        let lane = &mut self.lanes[batch.kind as usize];
        if batch.requests.len() > 1 {
            self.silent_batches += u32::from(answered == 0);
            if answered > 0 || self.silent_batches >= 2 {
                self.batch_size = answered.max(1);
            }
        }
        if answered == 0 || batch.requests.len() == 1 {
            lane.miss(now);
        }
        self.overdue[if batch.kind == Kind::AllTiles {
            Kind::Tile
        } else {
            batch.kind
        } as usize] = true;
        match batch.kind {
            // Never repeated unasked. Some servers obey it in silence.
            Kind::SetTimeUnit => self.want(Request::TimeUnit),
            Kind::AllTiles => {}
            _ if retry => lane.wanted.extend(&batch.awaited.answers),
            _ => {}
        }
    }
}

impl Lane {
    fn prove(&mut self) {
        (
            self.proven,
            self.ever_answered,
            self.misses,
            self.resumes_at,
        ) = (true, true, 0, Duration::ZERO);
    }

    fn refuse(&mut self) {
        self.refused = true;
        self.wanted.clear();
    }

    /// The first miss is asked again at once, and each further one after twice as long.
    fn miss(&mut self, now: Duration) {
        let back_off = ANSWER_TIMEOUT.saturating_mul((1 << self.misses.min(16)) - 1);
        (self.proven, self.misses, self.resumes_at) =
            (false, self.misses + 1, now + back_off.min(LONGEST_BACK_OFF));
    }
}

/// A tile off the map crashes some servers, and a dead player may.
fn is_valid(request: Request, world: &WorldState) -> bool {
    match request {
        Request::Tile(position) => world.size().is_some_and(|size| size.contains(position)),
        Request::Position(id) | Request::Level(id) | Request::Inventory(id) => {
            world.player(id).is_some()
        }
        _ => true,
    }
}
