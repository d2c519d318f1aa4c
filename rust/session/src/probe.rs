//! Tries each request of the protocol in turn and judges the reply, for `zappy_gui check`.

use std::collections::VecDeque;
use std::time::Duration;

use bytes::BytesMut;
use protocol::{Message, PlayerId, Position, Quirks, Request};
use world::{Code, Findings, Observer, WorldState};

use crate::Requester;
use crate::poller::{Awaited, IdForms, answered_by};

const OPENING: Duration = Duration::from_millis(200);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(2);
/// Keeps the rest of one answer from passing for the next.
const BETWEEN_TRIALS: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug)]
enum Trial {
    Valid(Request),
    /// Built when its turn comes, from the state then.
    OfAPlayer(fn(PlayerId) -> Request),
    LastTile,
    SameTimeUnit,
    TwoAtOnce,
    UnknownCommand,
    OffTheMap,
}

#[derive(Debug)]
struct Running {
    trial: Trial,
    text: String,
    awaited: Awaited,
    /// Answers of the right type about something else.
    near_misses: usize,
    tiles: usize,
    deadline: Duration,
}

#[derive(Debug)]
pub struct Probe {
    trials: VecDeque<Trial>,
    running: Option<Running>,
    last_asked: Option<(String, Duration)>,
    forms: IdForms,
    now: Duration,
    next_at: Option<Duration>,
    verdicts: Vec<(Code, u32, String)>,
}

impl Probe {
    /// `risky` adds the requests that are known to crash some servers.
    pub fn new(risky: bool) -> Self {
        let mut trials = VecDeque::from([
            Trial::Valid(Request::MapSize),
            Trial::Valid(Request::TimeUnit),
            Trial::Valid(Request::Teams),
            Trial::Valid(Request::AllTiles),
            Trial::LastTile,
            Trial::TwoAtOnce,
            Trial::UnknownCommand,
            Trial::OfAPlayer(Request::Level),
            Trial::OfAPlayer(Request::Inventory),
        ]);
        if risky {
            trials.extend([
                Trial::SameTimeUnit,
                Trial::OffTheMap,
                Trial::OfAPlayer(Request::Position),
            ]);
        }
        let (forms, now) = (IdForms::default(), Duration::ZERO);
        Self {
            trials,
            running: None,
            last_asked: None,
            forms,
            now,
            next_at: None,
            verdicts: Vec::new(),
        }
    }

    /// Whether everything has been tried that can be in this game. Some requests need a player.
    pub fn is_done(&self, world: &WorldState) -> bool {
        self.running.is_none()
            && self
                .trials
                .iter()
                .all(|trial| requests(*trial, world).is_none())
    }

    /// Whether a request went untried for want of a player to ask about.
    pub fn lacked_a_player(&self) -> bool {
        self.trials
            .iter()
            .any(|trial| matches!(trial, Trial::OfAPlayer(_)))
    }

    /// Adds the verdicts. With `closed`, a request just sent and not answered takes the blame.
    pub fn judge(self, world: &WorldState, closed: bool, findings: &mut Findings) {
        let recent = self
            .last_asked
            .filter(|(_, at)| closed && self.running.is_some() && self.now - *at < ANSWER_TIMEOUT);
        let fatal = recent.map(|(text, _)| (Code::ClosedOnRequest, world.now().line, text));
        for (code, line, text) in self.verdicts.into_iter().chain(fatal) {
            findings.add_request(code, line, &text);
        }
    }

    fn conclude(&mut self, world: &WorldState, verdict: Option<Code>) {
        if let Some((running, code)) = self.running.take().zip(verdict) {
            self.verdicts.push((code, world.now().line, running.text));
        }
        self.next_at = Some(self.now + BETWEEN_TRIALS);
    }
}

/// `None` while the game lacks what the trial needs.
fn requests(trial: Trial, world: &WorldState) -> Option<Vec<Request>> {
    let corner = |back: u16| {
        world
            .size()
            .map(|size| Position::new(size.width() - back, size.height() - back))
    };
    Some(match trial {
        Trial::Valid(Request::AllTiles) => vec![world.size().map(|_| Request::AllTiles)?],
        Trial::Valid(request) => vec![request],
        Trial::OfAPlayer(about) => vec![about(world.players().map(|player| player.id).max()?)],
        Trial::LastTile => vec![Request::Tile(corner(1)?)],
        Trial::OffTheMap => vec![Request::Tile(corner(0)?)],
        Trial::SameTimeUnit => vec![Request::SetTimeUnit(world.time_unit()?)],
        Trial::TwoAtOnce => {
            vec![
                world.size().map(|_| Request::MapSize)?,
                world.time_unit().map(|_| Request::TimeUnit)?,
            ]
        }
        Trial::UnknownCommand => Vec::new(),
    })
}

impl Requester for Probe {
    fn set_time(&mut self, now: Duration) {
        self.now = now;
    }

    fn ask(&mut self, world: &WorldState, out: &mut BytesMut) {
        if let Some(running) = self
            .running
            .as_ref()
            .filter(|running| self.now >= running.deadline)
        {
            let verdict = match running.trial {
                Trial::UnknownCommand | Trial::OffTheMap => Code::NoRefusal,
                Trial::TwoAtOnce => Code::OneRequestPerWrite,
                _ if running.near_misses > 0 || running.tiles > 0 => Code::WrongAnswer,
                _ => Code::UnansweredRequest,
            };
            self.conclude(world, Some(verdict));
        }
        if self.running.is_some() || self.now < *self.next_at.get_or_insert(self.now + OPENING) {
            return;
        }
        let ready = self
            .trials
            .iter()
            .enumerate()
            .find_map(|(index, trial)| Some((index, *trial, requests(*trial, world)?)));
        let Some((index, trial, requests)) = ready else {
            return;
        };
        self.trials.remove(index);
        requests
            .iter()
            .for_each(|request| request.write(self.forms.of_server(), out));
        if requests.is_empty() {
            out.extend_from_slice(b"xyz\n");
        }
        let text = String::from_utf8_lossy(out).trim_end().replace('\n', ", ");
        let (awaited, deadline) = (
            Awaited::new(&requests, world.size()),
            self.now + ANSWER_TIMEOUT,
        );
        self.last_asked = Some((text.clone(), self.now));
        self.running = Some(Running {
            trial,
            text,
            awaited,
            near_misses: 0,
            tiles: 0,
            deadline,
        });
    }
}

impl Observer for Probe {
    fn message(&mut self, world: &WorldState, message: &Message<'_>, quirks: Quirks) {
        self.forms.observe(message, quirks);
        let Some(running) = &mut self.running else {
            return;
        };
        let verdict = match (running.trial, message, answered_by(message)) {
            (
                Trial::UnknownCommand | Trial::OffTheMap,
                Message::UnknownCommand | Message::BadParameter,
                _,
            ) => None,
            (Trial::UnknownCommand | Trial::OffTheMap, ..) => return,
            (Trial::TwoAtOnce, Message::UnknownCommand | Message::BadParameter, _) => {
                Some(Code::OneRequestPerWrite)
            }
            (_, Message::UnknownCommand | Message::BadParameter, _) => Some(Code::RefusedRequest),
            // A player who dies before the answer leaves nothing to judge.
            (Trial::OfAPlayer(about), Message::Death { id }, _)
                if running.awaited.answers == [about(*id)] =>
            {
                self.trials.push_front(running.trial);
                self.running = None;
                self.next_at = Some(self.now + OPENING);
                return;
            }
            (trial, _, Some(answer)) => {
                if !running.awaited.take(answer) {
                    let same_type = |awaited| {
                        std::mem::discriminant(awaited) == std::mem::discriminant(&answer)
                    };
                    running.near_misses +=
                        usize::from(running.awaited.answers.iter().any(same_type));
                    return;
                }
                running.deadline = self.now + ANSWER_TIMEOUT;
                let whole_map = matches!(trial, Trial::Valid(Request::AllTiles));
                running.tiles += usize::from(whole_map);
                if !running.awaited.answers.is_empty() {
                    return;
                }
                (whole_map && world.size().is_some_and(|size| running.tiles < size.area()))
                    .then_some(Code::WrongAnswer)
            }
            _ => return,
        };
        self.conclude(world, verdict);
    }
}
