//! What a script works with during one play.
//!
//! This file holds the stage's state and lets time pass. Its submodules add what scripts call:
//! `checking` runs a check, `program` starts the server, `observer` and `bots` talk to it, and
//! `walking` and `gathering` bring bots and stones to where a scene needs them. `slots` sees to it
//! that there is room for the next bot.

mod bots;
mod checking;
mod client;
mod gathering;
mod observer;
mod program;
mod slots;
mod walking;

use std::collections::BTreeSet;
use std::time::Duration;

use protocol::{Facing, Heading};
use session::Probe;
use world::rules::DEFAULT_TIME_UNIT;
use world::{North, Referee, When, WorldState};

use crate::step::{Step, Stop};
use crate::transcript::Mark;
use crate::{Arrival, Check, Direction, Entry, Options, Results, Room, System, Transcript};
pub(crate) use bots::{Side, Welcome, spelling};
pub(crate) use checking::{Play, Verdict};
pub(crate) use client::{Bot, Line};
use client::{Client, Lines};
pub(crate) use program::{Flags, Reaction};
pub(crate) use walking::Place;

/// What should come at once is waited for this long, before and again after a roll call.
const PATIENCE: Duration = Duration::from_millis(400);
/// A server gets this long to show that it is still there.
const ROLL_CALL_PATIENCE: Duration = Duration::from_secs(4);
/// A play holds at most this many lines, and this many bytes.
const MOST_LINES: usize = 300_000;
const MOST_BYTES: usize = 32 << 20;

/// What earlier plays have shown of the server.
#[derive(Debug, Default)]
pub(crate) struct Learnt {
    /// The direction of a step in each orientation, by its number.
    pub headings: [Option<Heading>; Facing::COUNT],
    /// Where north lies, going by the way that `Right` turns.
    pub north: Option<North>,
    /// The time unit of the latest play.
    pub time_unit: Option<u32>,
    /// How many times longer than they should the server's ticks are, if its clock is wrong.
    pub slowness: Option<f64>,
    /// Whether the server has let a turn or a step go untold until it was asked.
    pub withholds_moves: bool,
    /// The first words of the requests that the server has left unanswered.
    pub unanswered: BTreeSet<&'static str>,
    /// The names of the teams that are joined.
    pub teams: Vec<String>,
    /// Each way in which the server has been lost, with the check that has taken the blame.
    pub losses: Vec<checking::Loss>,
    /// Why a server that cannot be started again is no longer there.
    pub server_gone: Option<String>,
}

/// The bots, the observer and the time of one play.
pub(crate) struct Stage<'a> {
    pub options: &'a Options,
    pub learnt: &'a mut Learnt,
    /// The game as the observer has been told it.
    pub world: WorldState,
    /// The flags with which the server was started, unless the user chose them.
    pub flags: Option<Flags>,
    system: &'a mut dyn System,
    /// The outcomes of earlier plays.
    results: &'a Results,
    /// The checks that this play is for.
    due: BTreeSet<Check>,
    verdicts: Vec<(Check, Verdict)>,

    began: Duration,
    command: Option<String>,
    clients: Vec<Client>,
    /// The observer, once the server has taken it for one.
    observer: Option<Bot>,
    referee: Referee,
    probe: Option<Probe>,

    transcript: Transcript,
    received_bytes: usize,
    /// Where the exchange that would prove a failure begins.
    exchange_start: Mark,
    stray_line: Option<crate::Failure>,
    has_lost_server: bool,
}

impl<'a> Stage<'a> {
    /// Makes an empty stage, for a play in which the `due` checks are run.
    pub fn new(
        system: &'a mut dyn System,
        options: &'a Options,
        results: &'a Results,
        learnt: &'a mut Learnt,
        due: BTreeSet<Check>,
    ) -> Self {
        Self {
            options,
            learnt,
            world: WorldState::default(),
            flags: None,
            began: system.now(),
            system,
            results,
            due,
            verdicts: Vec::new(),
            command: None,
            clients: Vec::new(),
            observer: None,
            referee: Referee::default(),
            probe: None,
            transcript: Transcript::default(),
            received_bytes: 0,
            exchange_start: Mark::default(),
            stray_line: None,
            has_lost_server: false,
        }
    }

    /// Returns the time since the play began.
    pub fn now(&self) -> Duration {
        self.system.now() - self.began
    }

    /// Returns the present place in the transcript.
    pub fn mark(&self) -> Mark {
        self.transcript.mark()
    }

    /// Returns the number of ticks that should pass in a second.
    pub fn time_unit(&self) -> u32 {
        let asked_for = self.flags.as_ref().and_then(|flags| flags.time_unit);
        self.world
            .time_unit()
            .or(asked_for)
            .unwrap_or(DEFAULT_TIME_UNIT)
    }

    /// Returns how long some ticks take on this server, even if its clock is wrong.
    pub fn duration_of(&self, ticks: u32) -> Duration {
        let seconds = f64::from(ticks) / f64::from(self.time_unit());
        Duration::from_secs_f64(seconds * self.learnt.slowness.unwrap_or(1.0))
    }

    /// Returns how many of this server's ticks pass in some time.
    pub fn ticks_in(&self, time: Duration) -> f64 {
        time.as_secs_f64() * f64::from(self.time_unit()) / self.learnt.slowness.unwrap_or(1.0)
    }

    /// Lets some ticks pass.
    pub fn wait_ticks(&mut self, ticks: u32) -> Step {
        self.wait(self.duration_of(ticks))
    }

    /// Lets some time pass.
    pub fn wait(&mut self, time: Duration) -> Step {
        self.wait_at_most(time, |_| false)?;
        Ok(())
    }

    /// Waits for something that should happen within `ticks`, and returns whether it did.
    ///
    /// Before giving up, it makes sure that the server has had the processor, and waits again.
    pub fn wait_for(&mut self, ticks: u32, has_happened: impl Fn(&Self) -> bool) -> Step<bool> {
        let cost = self.duration_of(ticks);
        if self.wait_at_most(cost * 2 + PATIENCE, &has_happened)? {
            return Ok(true);
        }
        self.roll_call()?;
        let last_chance = if self.can_call_roll() {
            PATIENCE
        } else {
            ROLL_CALL_PATIENCE
        };
        self.wait_at_most(cost / 2 + last_chance, &has_happened)
    }

    /// Waits until something has happened or the time is up, and returns whether it has.
    pub fn wait_at_most(
        &mut self,
        time: Duration,
        has_happened: impl Fn(&Self) -> bool,
    ) -> Step<bool> {
        let deadline = self.system.now() + time;
        let mut is_over = false;
        loop {
            if has_happened(self) {
                return Ok(true);
            }
            self.ensure_server_is_there()?;
            if is_over {
                return Ok(false);
            }
            // The last look comes after the deadline, in case it is we who were held up.
            is_over = self.system.now() >= deadline;
            for arrival in self.system.wait(deadline) {
                self.take_arrival(arrival);
            }
        }
    }

    fn ensure_server_is_there(&mut self) -> Step {
        if self.transcript.entries.len() > MOST_LINES || self.received_bytes > MOST_BYTES {
            return Err(Stop::ServerLost(
                "the server sends lines without end".to_owned(),
            ));
        }
        // A server may close everything once a team has won.
        if let Some(observer) = self.observer
            && self.client(observer).is_closed
            && self.world.winner().is_none()
        {
            return Err(self.lose_server("the server closed the observer's connection"));
        }
        Ok(())
    }

    fn take_arrival(&mut self, arrival: Arrival) {
        let (Arrival::Bytes(connection, _) | Arrival::Closed(connection)) = arrival;
        let Some(index) = self
            .clients
            .iter()
            .position(|client| client.connection == connection)
        else {
            return;
        };
        let bot = Bot(index);
        let Arrival::Bytes(_, bytes) = arrival else {
            for line in self.clients[index].unfinished_line() {
                self.take_line(bot, line);
            }
            self.clients[index].is_closed = true;
            self.note(bot, "the server closes the connection");
            return;
        };
        self.received_bytes += bytes.len();
        let lines: Lines = self.clients[index].lines_in(&bytes);
        for line in lines {
            self.take_line(bot, line);
        }
    }

    fn take_line(&mut self, bot: Bot, text: Vec<u8>) {
        let at = self.now();
        self.record(bot, Direction::Received, &text);
        if self.client(bot).name == crate::OBSERVER {
            self.observe(&text);
            // Its greeting is the only line that the observer reads as a bot does.
            if self.world.now().line > 1 {
                return;
            }
        }
        self.clients[bot.0].receive(Line::new(text, at));
    }

    fn observe(&mut self, line: &[u8]) {
        let when = When::Tick(self.ticks_in(self.now()));
        match &mut self.probe {
            Some(probe) => self.referee.apply(&mut self.world, line, when, probe),
            None => self.referee.apply(&mut self.world, line, when, &mut ()),
        }
    }

    /// Opens a connection. Its greeting has not been read yet.
    fn connect(&mut self, name: &'static str, room: Room) -> Step<Bot> {
        let connection = self.connect_once_listening(room)?;
        self.clients.push(Client::new(name, connection));
        let bot = Bot(self.clients.len() - 1);
        self.note(bot, "connects");
        Ok(bot)
    }

    /// Sends bytes as they are, in one write.
    pub fn send_bytes(&mut self, bot: Bot, bytes: &[u8]) {
        match bytes.strip_suffix(b"\n") {
            // A newline by itself would not show otherwise.
            Some([]) => self.record(bot, Direction::Sent, bytes),
            Some(line) => self.record(bot, Direction::Sent, line),
            None => {
                self.record(bot, Direction::Sent, bytes);
                self.note(bot, "no newline yet");
            }
        }
        self.system.send(self.client(bot).connection, bytes);
    }

    /// Closes a bot's connection.
    pub fn leave(&mut self, bot: Bot) {
        self.note(bot, "closes its connection");
        self.clients[bot.0].is_closed = true;
        self.system.close(self.client(bot).connection);
    }

    /// Makes a bot stop reading what it is sent.
    pub fn stop_reading(&mut self, bot: Bot) {
        self.note(bot, "stops reading");
        self.clients[bot.0].is_deaf = true;
        self.system.stop_reading(self.client(bot).connection);
    }

    /// Adds a remark about a bot to the transcript.
    pub fn note(&mut self, bot: Bot, remark: &str) {
        self.record(bot, Direction::Note, remark.as_bytes());
    }

    fn record(&mut self, bot: Bot, direction: Direction, text: &[u8]) {
        let entry = Entry {
            at: self.now(),
            who: self.client(bot).name,
            direction,
            text: text.to_vec(),
        };
        self.transcript.entries.push(entry);
    }

    /// Returns what is known of a bot.
    pub fn client(&self, bot: Bot) -> &Client {
        &self.clients[bot.0]
    }
}
