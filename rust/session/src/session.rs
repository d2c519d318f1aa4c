//! One connection, from the greeting on. It has no socket and no clock.

use std::time::Duration;

use bytes::{Bytes, BytesMut};
use protocol::{ClockMark, Framer, IdForm, Message, ParseError, Request, printable};
use world::{Ending, Limit, Observer, WorldState};

use crate::Failure;
use crate::told_clock::ToldClock;

/// How long a server has to greet, and then to tell its map, before the user hears of it.
const PATIENCE: Duration = Duration::from_secs(3);

/// After this long, a greeting is taken without its newline.
const NEWLINE_PATIENCE: Duration = Duration::from_millis(500);

/// How much of a server's line an error message quotes.
const QUOTED_CHARS: usize = 60;

/// Where a connection's lines go. It keeps the state that the session reads.
///
/// Each `at` is the time since the attempt to connect began. If the server tells its own time,
/// as ours does on the fast clock, `at` follows that instead.
pub trait LineHandler {
    /// Hears that a server has greeted, so what follows is a new game.
    fn opened(&mut self, _at: Duration) {}

    /// Applies a line to the state, and shows `observer` what it does.
    fn received(&mut self, line: &[u8], at: Duration, observer: &mut impl Observer);

    /// Hears of a request that goes to the server.
    fn sent(&mut self, _line: &[u8], _at: Duration) {}

    /// Hears of a line of the bots' [traffic](protocol::bot::Traffic), from a server that tells it.
    fn overheard(&mut self, _line: &[u8], _at: Duration) {}

    /// Hears that nothing more has arrived for now. This comes many times a second, on a silent
    /// connection too.
    fn caught_up(&mut self, _at: Duration) {}

    /// Hears that the connection is over. `ending` says what ended it, even if a team had won.
    fn closed(&mut self, _ending: Ending, _at: Duration) {}

    /// Returns the state after the lines so far.
    fn world(&self) -> &WorldState;
}

/// Decides what to ask the server.
pub trait Requester: Observer {
    /// Sets the time of the lines that it observes next.
    fn set_time(&mut self, now: Duration);

    /// Appends the requests that are due, as one write.
    fn ask(&mut self, world: &WorldState, out: &mut BytesMut);
}

/// How far the handshake has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The server has not greeted yet.
    AwaitingWelcome,
    /// The server has greeted, and has not told the map's size yet.
    Joining,
    /// The game is being followed.
    Ready,
}

/// The conversation with one server: its bytes go in, and requests come out.
#[derive(Debug)]
pub struct Session<R> {
    /// What decides the requests after `GRAPHIC`.
    pub requester: R,
    framer: Framer,
    phase: Phase,
    phase_began: Duration,
    /// The server has greeted, and `GRAPHIC` has not been sent yet.
    owes_graphic: bool,
    /// The first line that was not what this phase waits for.
    stray_line: Option<String>,
    /// An `msz` from which no size could be read.
    unreadable_map: Option<String>,
    /// Whether any message but the greeting has been understood.
    has_understood: bool,
    told_clock: ToldClock,
}

impl<R: Requester> Session<R> {
    /// Starts the conversation on a connection that has just been made.
    pub fn new(requester: R, now: Duration) -> Self {
        Self {
            requester,
            framer: Framer::default(),
            phase: Phase::AwaitingWelcome,
            phase_began: now,
            owes_graphic: false,
            stray_line: None,
            unreadable_map: None,
            has_understood: false,
            told_clock: ToldClock::default(),
        }
    }

    /// Returns how far the handshake has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Returns the time that a [`LineHandler`] is given for what happens now.
    pub fn handler_time(&self, now: Duration) -> Duration {
        self.told_clock.time(now)
    }

    /// Takes bytes from the server, and gives `handler` each line that they complete.
    pub fn receive(&mut self, bytes: &[u8], now: Duration, handler: &mut impl LineHandler) {
        self.requester.set_time(now);
        // Another protocol may never send a newline, so its first bytes are kept as they come.
        if self.phase == Phase::AwaitingWelcome && self.stray_line.is_none() {
            self.stray_line = bytes.split(|byte| *byte == b'\n').next().map(quote);
        }
        let mut framer = std::mem::take(&mut self.framer);
        framer.feed(bytes, |line| self.take_line(line, now, handler));
        self.framer = framer;
    }

    /// Returns the next write, if one is due.
    pub fn poll(&mut self, now: Duration, handler: &mut impl LineHandler) -> Option<Bytes> {
        self.requester.set_time(now);
        if self.has_unfinished_greeting(now) {
            let mut framer = std::mem::take(&mut self.framer);
            framer.finish(|line| self.take_line(line, now, handler));
        }

        let mut out = BytesMut::new();
        if self.owes_graphic {
            // It goes alone in its write, because some servers lose whatever comes with it.
            self.owes_graphic = false;
            Request::Graphic.write(IdForm::default(), &mut out);
        } else if self.phase != Phase::AwaitingWelcome {
            self.requester.ask(handler.world(), &mut out);
        }
        let at = self.handler_time(now);
        Framer::default().feed(&out, |line| handler.sent(line, at));
        handler.caught_up(at);

        if out.is_empty() {
            return None;
        }
        Some(out.freeze())
    }

    /// Returns what is wrong so far.
    ///
    /// Unless that [is final](Failure::is_final), the server may yet come round: it may sit in a
    /// debugger.
    pub fn trouble(&self, now: Duration, world: &WorldState) -> Option<Failure> {
        let silence = match self.phase {
            Phase::AwaitingWelcome => Failure::NoGreeting,
            Phase::Joining => Failure::NoMap,
            Phase::Ready => return None,
        };
        if self.phase == Phase::Joining
            && let Some(limit @ Limit::MapSide { .. }) = world.exceeded()
        {
            return Some(Failure::TooLarge(limit));
        }
        if now - self.phase_began < PATIENCE {
            return None;
        }
        Some(self.handshake_failure().unwrap_or(silence))
    }

    /// Ends the session, and returns what to tell the user if the server is the one that closed it.
    ///
    /// A last line with no newline is dropped unless it is certainly whole. A server that dies in
    /// the middle of `pdi #12` must not kill player 1.
    pub fn close(&mut self, now: Duration, handler: &mut impl LineHandler) -> Failure {
        let mut framer = std::mem::take(&mut self.framer);
        framer.finish(|line| {
            if self.is_whole(line, handler.world()) {
                self.take_line(line, now, handler);
            }
        });
        self.handshake_failure().unwrap_or(Failure::Closed)
    }

    /// Returns whether a line whose newline never came cannot be the start of a longer one.
    fn is_whole(&self, line: &[u8], world: &WorldState) -> bool {
        match protocol::parse(line).map(|parsed| parsed.message) {
            Ok(Message::Greeting) => true,
            Ok(Message::GameOver { winner }) => is_only_team_starting_with(winner, world),
            // A refusal such as `ko` changes no state, and is quoted to the user.
            Err(ParseError::UnknownMessage) => self.phase != Phase::Ready,
            Ok(_) | Err(_) => false,
        }
    }

    fn has_unfinished_greeting(&self, now: Duration) -> bool {
        let Some(said) = &self.stray_line else {
            return false;
        };
        self.phase == Phase::AwaitingWelcome
            && now - self.phase_began > NEWLINE_PATIENCE
            && (said.starts_with("WELCOME") || said.starts_with("BIENVENUE"))
    }

    /// Returns what the server's own words show to be wrong with the handshake.
    fn handshake_failure(&self) -> Option<Failure> {
        if self.phase == Phase::Joining
            && let Some(line) = &self.unreadable_map
        {
            return Some(Failure::UnreadableMap(line.clone()));
        }
        if self.has_understood {
            return None;
        }
        let stray_line = self.stray_line.clone()?;
        match self.phase {
            Phase::AwaitingWelcome => Some(Failure::NotZappy(stray_line)),
            // "ok" is how some servers accept.
            Phase::Joining if stray_line != "ok" => Some(Failure::ObserverRefused(stray_line)),
            Phase::Joining | Phase::Ready => None,
        }
    }

    #[inline]
    fn take_line(&mut self, line: &[u8], now: Duration, handler: &mut impl LineHandler) {
        if let Some(mark) = ClockMark::parse(line) {
            self.told_clock.note(mark, now);
            return;
        }
        if self.phase != Phase::Ready {
            self.follow_handshake(line, now, handler);
            if self.phase == Phase::AwaitingWelcome {
                return;
            }
        }
        handler.received(line, self.told_clock.time(now), &mut self.requester);
        if self.phase == Phase::Joining && handler.world().size().is_some() {
            self.phase = Phase::Ready;
        }
    }

    #[cold]
    fn follow_handshake(&mut self, line: &[u8], now: Duration, handler: &mut impl LineHandler) {
        let message = protocol::parse(line).map(|parsed| parsed.message);
        if self.phase == Phase::AwaitingWelcome {
            // Any message will do, since a server that skips the greeting is a server all the same.
            if message.is_err() {
                return;
            }
            self.phase = Phase::Joining;
            self.phase_began = now;
            self.owes_graphic = true;
            self.stray_line = None;
            handler.opened(now);
        }
        match message {
            Ok(Message::Greeting) => {}
            Ok(_) => self.has_understood = true,
            Err(_) if line.starts_with(b"msz") => self.unreadable_map = Some(quote(line)),
            Err(_) => {
                self.stray_line.get_or_insert_with(|| quote(line));
            }
        }
    }
}

/// Returns whether a team has exactly this name, and no other team's name begins with it.
fn is_only_team_starting_with(name: &[u8], world: &WorldState) -> bool {
    let names = world.teams().iter().map(|team| team.name.as_bytes());
    names.filter(|other| other.starts_with(name)).eq([name])
}

fn quote(line: &[u8]) -> String {
    printable(line.trim_ascii(), QUOTED_CHARS)
}
