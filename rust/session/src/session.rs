//! One connection, from the greeting on. It has no socket and no clock.

use std::time::Duration;

use bytes::{Bytes, BytesMut};
use protocol::{Framer, IdForm, Message, Request, printable};
use world::{Limit, Observer, WorldState};

use crate::Failure;

/// How long a server has to greet, and then to tell its map, before the user hears of it.
const PATIENCE: Duration = Duration::from_secs(3);
/// After this long, a greeting is taken without its newline.
const NEWLINE_PATIENCE: Duration = Duration::from_millis(500);
const QUOTED_CHARS: usize = 60;

/// Where a connection's lines go. It keeps the state that the session reads.
pub trait LineHandler {
    /// A server has greeted: what follows is a new game.
    fn opened(&mut self, _at: Duration) {}

    /// Applies a line to the state, showing it to `observer`.
    fn received(&mut self, line: &[u8], at: Duration, observer: &mut impl Observer);

    fn sent(&mut self, _line: &[u8], _at: Duration) {}

    /// Nothing more has arrived for now. Called many times a second, on a silent connection too.
    fn caught_up(&mut self, _at: Duration) {}

    fn closed(&mut self) {}

    fn world(&self) -> &WorldState;
}

/// Decides what to ask the server.
pub trait Requester: Observer {
    /// The time of the lines that it observes next.
    fn set_time(&mut self, now: Duration);

    /// Appends the requests that are due, as one write.
    fn ask(&mut self, world: &WorldState, out: &mut BytesMut);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    AwaitingWelcome,
    /// Greeted, and yet to learn the map's size.
    Joining,
    Ready,
}

#[derive(Debug)]
pub struct Session<A> {
    pub requester: A,
    framer: Framer,
    phase: Phase,
    phase_began: Duration,
    owes_graphic: bool,
    /// The first line that was not what this phase waits for.
    stray: Option<String>,
    understood: bool,
}

impl<A: Requester> Session<A> {
    pub fn new(requester: A, now: Duration) -> Self {
        let (framer, phase) = (Framer::default(), Phase::AwaitingWelcome);
        Self {
            requester,
            framer,
            phase,
            phase_began: now,
            owes_graphic: false,
            stray: None,
            understood: false,
        }
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn receive(&mut self, bytes: &[u8], now: Duration, handler: &mut impl LineHandler) {
        self.requester.set_time(now);
        if self.phase == Phase::AwaitingWelcome && self.stray.is_none() {
            self.stray = bytes
                .split(|byte| *byte == b'\n')
                .next()
                .map(|line| printable(line.trim_ascii(), QUOTED_CHARS));
        }
        let mut framer = std::mem::take(&mut self.framer);
        framer.feed(bytes, |line| self.line(line, now, handler));
        self.framer = framer;
    }

    /// The next write, if one is due.
    pub fn poll(&mut self, now: Duration, handler: &mut impl LineHandler) -> Option<Bytes> {
        let mut out = BytesMut::new();
        self.requester.set_time(now);
        let has_greeted =
            |said: &String| said.starts_with("WELCOME") || said.starts_with("BIENVENUE");
        if self.phase == Phase::AwaitingWelcome
            && now - self.phase_began > NEWLINE_PATIENCE
            && self.stray.as_ref().is_some_and(has_greeted)
        {
            self.end_line(now, handler);
        }
        // Alone in its write: some servers lose whatever comes with it.
        if std::mem::take(&mut self.owes_graphic) {
            Request::Graphic.write(IdForm::default(), &mut out);
        } else if self.phase != Phase::AwaitingWelcome {
            self.requester.ask(handler.world(), &mut out);
        }
        Framer::default().feed(&out, |line| handler.sent(line, now));
        handler.caught_up(now);
        (!out.is_empty()).then(|| out.freeze())
    }

    /// What is wrong so far. Unless that is final, the server may yet come round: it may sit in a debugger.
    pub fn trouble(&self, now: Duration, world: &WorldState) -> Option<Failure> {
        match (self.phase, world.exceeded()) {
            (Phase::Ready, _) => None,
            (Phase::Joining, Some(limit @ Limit::MapSide { .. })) => Some(Failure::TooLarge(limit)),
            _ if now - self.phase_began < PATIENCE => None,
            (Phase::AwaitingWelcome, _) => Some(self.refusal().unwrap_or(Failure::NoGreeting)),
            (Phase::Joining, _) => Some(self.refusal().unwrap_or(Failure::NoMap)),
        }
    }

    /// Ends the session when the server has closed it, and says why.
    pub fn close(&mut self, now: Duration, handler: &mut impl LineHandler) -> Failure {
        self.end_line(now, handler);
        self.refusal().unwrap_or(Failure::Closed)
    }

    /// Takes the unfinished line as it is.
    fn end_line(&mut self, now: Duration, handler: &mut impl LineHandler) {
        std::mem::take(&mut self.framer).finish(|line| self.line(line, now, handler));
    }

    fn refusal(&self) -> Option<Failure> {
        let stray = self.stray.clone().filter(|_| !self.understood)?;
        match self.phase {
            Phase::AwaitingWelcome => Some(Failure::NotZappy(stray)),
            // "ok" is how some servers accept.
            Phase::Joining if stray != "ok" => Some(Failure::ObserverRefused(stray)),
            Phase::Joining | Phase::Ready => None,
        }
    }

    #[inline]
    fn line(&mut self, line: &[u8], now: Duration, handler: &mut impl LineHandler) {
        if self.phase != Phase::Ready && !self.handshake(line, now, handler) {
            return;
        }
        handler.received(line, now, &mut self.requester);
        if self.phase == Phase::Joining && handler.world().size().is_some() {
            self.phase = Phase::Ready;
        }
    }

    /// Returns whether the line belongs to a game. A server that skips the greeting is a server all the same.
    #[cold]
    fn handshake(&mut self, line: &[u8], now: Duration, handler: &mut impl LineHandler) -> bool {
        let message = protocol::parse(line).map(|parsed| parsed.message);
        if self.phase == Phase::AwaitingWelcome {
            if message.is_err() {
                return false;
            }
            (self.phase, self.phase_began, self.owes_graphic, self.stray) =
                (Phase::Joining, now, true, None);
            handler.opened(now);
        }
        match message {
            Ok(Message::Greeting) => {}
            Ok(_) => self.understood = true,
            Err(_) => drop(
                self.stray
                    .get_or_insert_with(|| printable(line.trim_ascii(), QUOTED_CHARS)),
            ),
        }
        true
    }
}
