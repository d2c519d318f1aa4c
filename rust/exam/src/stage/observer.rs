//! The observer: how it joins, what it is told, and how it learns the truth about the game.

use std::time::Duration;

use bytes::BytesMut;
use protocol::bot::Reply;
use protocol::{IdForm, Level, MapSize, Message, PlayerId, Position, Request, Stock};
use session::{Probe, Requester};
use world::Findings;

use super::{Bot, Flags, PATIENCE, ROLL_CALL_PATIENCE, Stage};
use crate::step::{Step, Stop, ensure};
use crate::transcript::{Mark, shown};
use crate::{Check, OBSERVER, Room, Target};

/// How long a server that answers no roll call is given instead.
const PAUSE: Duration = Duration::from_millis(40);
/// How often a probe is asked for its next request.
const PROBE_EVERY: Duration = Duration::from_millis(10);
/// A probe is given up after this long.
const PROBE_PATIENCE: Duration = Duration::from_secs(30);
/// Without `mct`, a map is asked for tile by tile only up to this area.
const MOST_TILES_ASKED_SINGLY: usize = 400;

impl Stage<'_> {
    /// Starts the server if need be, and joins it as the observer. Most scenes begin with this.
    pub fn open(&mut self) -> Step {
        self.open_at(Flags::QUICK)
    }

    /// Does what [`Stage::open`] does, at this time unit if the exam starts the server.
    pub fn open_at(&mut self, time_unit: u32) -> Step {
        self.start_server(Some(time_unit))?;
        if self.has_passed(Check::ObserverJoins) {
            let observer = self.connect_observer()?;
            if let Err(stop) = self.expect_greeting(observer) {
                return Err(self.fail_to_reach(stop));
            }
            self.join_as_observer(observer)?;
        }
        Ok(())
    }

    /// Opens the connection that will be the observer's.
    pub fn connect_observer(&mut self) -> Step<Bot> {
        self.connect(OBSERVER, Room::Usual)
    }

    /// Reads the first line of a connection.
    pub fn expect_greeting(&mut self, bot: Bot) -> Step {
        // A server may listen well before it is ready.
        self.wait_at_most(ROLL_CALL_PATIENCE, |stage| {
            let client = stage.client(bot);
            !client.answers.is_empty() || client.is_closed
        })?;
        let line = self.answer(bot, 0, "`WELCOME`")?;
        ensure(line.is(&Reply::Welcome), "`WELCOME`", line)
    }

    /// Answers the greeting with `GRAPHIC`, and learns the map's size, the time unit and the teams.
    pub fn join_as_observer(&mut self, observer: Bot) -> Step {
        let has_size = |stage: &Self| stage.world.size().is_some();
        self.send_bytes(observer, b"GRAPHIC\n");
        if !self.wait_at_most(PATIENCE, has_size)? {
            self.send_bytes(observer, b"msz\n");
            self.wait_at_most(ROLL_CALL_PATIENCE, has_size)?;
        }
        self.ensure_program_runs()?;
        ensure(has_size(self), "`msz X Y`", "no size of the map")?;
        self.observer = Some(observer);

        // The answer to a request comes after all that a new observer is told.
        if !self.has_passed(Check::ObserverJoins) && !self.is_roll_call_answered(observer)? {
            self.learnt.unanswered.insert("msz");
        }
        self.roll_call()?;
        self.ask_for_what_is_missing()?;
        self.learnt.time_unit = Some(self.time_unit());
        self.ensure_nobody_else_plays()
    }

    fn ask_for_what_is_missing(&mut self) -> Step {
        // A request that gets no answer is the concern of a check of its own.
        let mark = self.mark();
        if self.world.time_unit().is_none() {
            self.request(Request::TimeUnit, "sgt", |stage| {
                stage.world.time_unit().is_some()
            })?;
        }
        if self.world.teams().is_empty() {
            self.request(Request::Teams, "tna", |stage| {
                !stage.world.teams().is_empty()
            })?;
        }
        if !self.transcript.since(mark).is_empty() {
            self.roll_call()?;
        }
        Ok(())
    }

    /// Refuses to disturb a game in which others play. They would also upset every scene.
    fn ensure_nobody_else_plays(&self) -> Step {
        let players = self.world.players().len();
        let is_first_look = !self.has_passed(Check::ObserverJoins);
        if self.options.target == Target::Running && is_first_look && players > 0 {
            return Err(Stop::Refused(format!(
                "the exam needs a server to itself, and this one has players ({players}); \
                 stop its bots, or start it afresh"
            )));
        }
        Ok(())
    }

    /// Returns whether the stage can make sure that the server has caught up.
    pub fn can_call_roll(&self) -> bool {
        self.observer.is_some() && !self.learnt.unanswered.contains("msz")
    }

    /// Asks for `msz` and waits for the answer. By then the server has had the processor, has read
    /// what was sent before, and has told the observer what it had to tell.
    pub fn roll_call(&mut self) -> Step {
        let Some(observer) = self.observer else {
            return self.ensure_program_runs();
        };
        if !self.can_call_roll() || self.world.winner().is_some() {
            return self.wait(PAUSE);
        }
        if !self.is_roll_call_answered(observer)? {
            return Err(self.lose_server("the server has stopped answering"));
        }
        Ok(())
    }

    fn is_roll_call_answered(&mut self, observer: Bot) -> Step<bool> {
        let mark = self.mark();
        self.send_bytes(observer, b"msz\n");
        self.wait_at_most(ROLL_CALL_PATIENCE, |stage| {
            // The answer may be glued to a line whose newline the server forgot.
            let mut lines = stage
                .transcript
                .since(mark)
                .iter()
                .filter(|entry| entry.is_observed());
            lines.any(|entry| {
                entry
                    .text
                    .windows(b"msz ".len())
                    .any(|part| part == b"msz ")
            })
        })
    }

    /// Returns the map's size.
    pub fn size(&self) -> Step<MapSize> {
        let reason = "the server has not told an observer the map's size";
        self.world
            .size()
            .ok_or_else(|| Stop::NotApplicable(reason.to_owned()))
    }

    /// Returns what `pick` makes of the first message since a mark that it wants.
    pub fn find_told<T>(&self, since: Mark, pick: impl Fn(Message<'_>) -> Option<T>) -> Option<T> {
        self.transcript.messages_since(since).find_map(pick)
    }

    /// Returns how many messages since a mark are of some kind.
    pub fn count_told(&self, since: Mark, is_of_kind: impl Fn(&Message<'_>) -> bool) -> usize {
        self.transcript
            .messages_since(since)
            .filter(is_of_kind)
            .count()
    }

    /// Waits for a message that `pick` wants. The running check fails if none comes.
    pub fn await_told<T>(
        &mut self,
        since: Mark,
        expected: &str,
        pick: impl Fn(Message<'_>) -> Option<T>,
    ) -> Step<T> {
        self.wait_for(1, |stage| stage.find_told(since, &pick).is_some())?;
        let told = self.find_told(since, &pick);
        told.ok_or_else(|| Stop::wrong(format!("`{expected}`"), self.told_instead(since, expected)))
    }

    /// Waits for a message of some kind. The running check fails if none comes.
    pub fn expect_told(
        &mut self,
        since: Mark,
        expected: &str,
        is_expected: impl Fn(Message<'_>) -> bool,
    ) -> Step {
        self.await_told(since, expected, |message| {
            is_expected(message).then_some(())
        })
    }

    /// Describes the latest line since a mark that begins as the expected one does.
    fn told_instead(&self, since: Mark, expected: &str) -> String {
        let verb = expected.split(' ').next().unwrap_or(expected);
        for entry in self.transcript.since(since).iter().rev() {
            if entry.is_observed() && entry.text.starts_with(verb.as_bytes()) {
                return format!("`{}`", shown(&entry.text));
            }
        }
        format!("no `{verb}`")
    }

    /// Sends a request of the observer's, without waiting.
    pub(super) fn send_request(&mut self, request: Request) {
        let mut bytes = BytesMut::new();
        request.write(IdForm::of(self.transcript.quirks_of_joins()), &mut bytes);
        self.send_as_observer(&bytes);
    }

    /// Sends bytes from the observer, in one write.
    pub fn send_as_observer(&mut self, bytes: &[u8]) {
        let Some(observer) = self.observer else {
            return;
        };
        let tick = self.ticks_in(self.now());
        for line in bytes.split(|byte| *byte == b'\n') {
            self.referee.asked(&self.world, line, tick);
        }
        self.send_bytes(observer, bytes);
    }

    /// Sends a request, and returns whether its answer came. One that has failed is not sent again.
    fn request(
        &mut self,
        request: Request,
        verb: &'static str,
        is_answered: impl Fn(&Self) -> bool,
    ) -> Step<bool> {
        if self.observer.is_none() || self.learnt.unanswered.contains(verb) {
            return Ok(false);
        }
        self.send_request(request);
        let was_answered = self.wait_for(1, is_answered)?;
        // A request about a player also goes unanswered when that player has just starved.
        let has_anyone_died = self.clients.iter().any(|client| client.died_at.is_some());
        if !was_answered && has_anyone_died {
            return Err(Stop::Unprepared("a player starved".to_owned()));
        }
        if !was_answered {
            self.learnt.unanswered.insert(verb);
        }
        Ok(was_answered)
    }

    /// Asks for something that a check cannot do without, and returns what `pick` makes of it.
    fn learn<T>(
        &mut self,
        request: Request,
        verb: &'static str,
        pick: impl Fn(Message<'_>) -> Option<T>,
    ) -> Step<T> {
        // What was pushed earlier must not pass for the answer.
        self.roll_call()?;
        let mark = self.mark();
        self.request(request, verb, |stage| {
            stage.find_told(mark, &pick).is_some()
        })?;
        self.find_told(mark, &pick)
            .ok_or_else(|| no_answer_to(verb))
    }

    /// Asks what lies on a tile.
    pub fn tile(&mut self, tile: Position) -> Step<Stock> {
        self.learn(Request::Tile(tile), "bct", |message| match message {
            Message::Tile { position, stock } if position == tile => Some(stock),
            _ => None,
        })
    }

    /// Asks what a player holds.
    pub fn true_inventory(&mut self, player: PlayerId) -> Step<Stock> {
        self.learn(Request::Inventory(player), "pin", |message| match message {
            Message::Inventory { id, stock, .. } if id == player => Some(stock),
            _ => None,
        })
    }

    /// Asks for a player's level.
    pub fn true_level(&mut self, player: PlayerId) -> Step<Level> {
        self.learn(Request::Level(player), "plv", |message| match message {
            Message::PlayerLevel { id, level } if id == player => Some(level),
            _ => None,
        })
    }

    /// Asks for the whole map, and returns what lies on each tile, row by row.
    pub fn survey(&mut self) -> Step<Vec<Stock>> {
        let size = self.size()?;
        self.roll_call()?;
        let mark = self.mark();
        let is_tile = |message: &Message<'_>| matches!(message, Message::Tile { .. });
        let has_all = |stage: &Self| stage.count_told(mark, is_tile) >= size.area();
        if self.request(Request::AllTiles, "mct", has_all)? {
            // Pushed tiles were counted too, so the last of the answer may still be on its way.
            self.roll_call()?;
            let tiles = size
                .positions()
                .map(|position| self.world.tile(position).copied());
            return tiles
                .collect::<Option<_>>()
                .ok_or_else(|| no_answer_to("mct"));
        }
        if size.area() > MOST_TILES_ASKED_SINGLY {
            return Err(no_answer_to("mct"));
        }
        size.positions()
            .map(|position| self.tile(position))
            .collect()
    }

    /// Tries each request as `zappy_gui check` does, and returns what was wrong with the answers.
    pub fn try_requests(&mut self, probe: Probe) -> Step<Findings> {
        let deadline = self.now() + PROBE_PATIENCE;
        self.probe = Some(probe);
        let mut is_done = false;
        while !is_done && self.now() < deadline {
            let now = self.now();
            let mut requests = BytesMut::new();
            if let Some(probe) = &mut self.probe {
                probe.set_time(now);
                probe.ask(&self.world, &mut requests);
                is_done = probe.is_done(&self.world);
            }
            if !requests.is_empty() {
                self.send_as_observer(&requests);
            }
            self.wait(PROBE_EVERY)?;
        }
        let mut findings = Findings::default();
        if let Some(probe) = self.probe.take() {
            probe.judge(&self.world, false, &mut findings);
        }
        Ok(findings)
    }

    /// Asks what lies under a player, or returns `None` if this server cannot tell.
    pub fn tile_under(&mut self, bot: Bot) -> Step<Option<Stock>> {
        let stock = self.position(bot).and_then(|position| self.tile(position));
        match stock {
            Ok(stock) => Ok(Some(stock)),
            Err(Stop::NotApplicable(_)) => Ok(None),
            Err(stop) => Err(stop),
        }
    }
}

fn no_answer_to(verb: &str) -> Stop {
    Stop::NotApplicable(format!("the server does not answer an observer's `{verb}`"))
}
