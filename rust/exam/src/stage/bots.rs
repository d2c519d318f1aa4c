//! The bots: how they join, send commands and read answers.

use std::fmt::Display;

use protocol::bot::{Command, Reply, SeenTile};
use protocol::{MapSize, Message, PlayerId, Position, Stock};
use world::rules::{ACTION_TICKS, command_ticks};

use super::{Bot, Line, Stage};
use crate::step::{Step, Stop, ensure};
use crate::transcript::{Mark, shown};
use crate::{Check, Room};

/// The bots' names, in the order in which they connect. They start over when all are used.
const NAMES: [&str; 8] = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"];

/// Which of the two teams a bot joins. With only one team, both are that one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    First,
    Second,
}

/// What a bot is told when a team takes it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Welcome {
    pub slots: u32,
    pub size: MapSize,
}

impl Stage<'_> {
    /// Returns the name of a team.
    pub fn team(&mut self, side: Side) -> Step<String> {
        if self.learnt.teams.is_empty() {
            self.learnt.teams = self.teams_to_join();
        }
        let teams = &self.learnt.teams;
        let team = match side {
            Side::First => teams.first(),
            Side::Second => teams.get(1).or(teams.first()),
        };
        let reason = "the server does not tell its teams; name them with --team";
        team.cloned()
            .ok_or_else(|| Stop::Refused(reason.to_owned()))
    }

    fn teams_to_join(&self) -> Vec<String> {
        if let Some(flags) = &self.flags {
            return flags.teams.clone();
        }
        if !self.options.teams.is_empty() {
            return self.options.teams.clone();
        }
        let names = self.world.teams().iter().map(|team| team.name.to_string());
        names.filter(|name| name != "GRAPHIC").collect()
    }

    /// Opens a connection for a bot, and reads the greeting.
    pub fn greeted_bot(&mut self, room: Room) -> Step<Bot> {
        let bots = self
            .clients
            .iter()
            .filter(|client| client.name != crate::OBSERVER);
        let bot = self.connect(NAMES[bots.count() % NAMES.len()], room)?;
        self.expect_greeting(bot)?;
        Ok(bot)
    }

    /// Names a team. Returns `None` if the server refuses, by `ko` or by closing the connection.
    pub fn name_team(&mut self, bot: Bot, team: &str) -> Step<Option<Welcome>> {
        self.send_bytes(bot, format!("{team}\n").as_bytes());
        self.wait_for_answer(bot, 0)?;
        if self.client(bot).answers.is_empty() && self.client(bot).is_closed {
            self.roll_call()?;
            return Ok(None);
        }

        let line = self.answer(bot, 0, "an answer to the team's name")?;
        let slots = match line.reply {
            Some(Reply::Slots(slots)) => slots,
            Some(Reply::Ko) => return Ok(None),
            _ => return Err(Stop::wrong("a number of slots, or `ko`", line)),
        };
        let expected = "the map's size, as `X Y`";
        let line = self.answer(bot, 0, expected)?;
        let Some(Reply::MapSize(size)) = line.reply else {
            return Err(Stop::wrong(expected, line));
        };
        self.clients[bot.0].team = Some(team.to_owned());
        Ok(Some(Welcome { slots, size }))
    }

    /// Waits for the `pnw` of a bot that has named its team since a mark, and notes its player.
    pub fn identify(&mut self, bot: Bot, since: Mark) -> Step {
        struct Newcomer {
            id: PlayerId,
            position: Position,
        }
        let newcomer = self.await_told(since, "pnw #n X Y O L N", |message| match message {
            Message::PlayerJoined { id, position, .. } => Some(Newcomer { id, position }),
            _ => None,
        })?;
        self.clients[bot.0].id = Some(newcomer.id);
        self.clients[bot.0].hatched_on = Some(newcomer.position);
        Ok(())
    }

    /// Brings a new bot into the game.
    pub fn bot(&mut self, side: Side) -> Step<Bot> {
        self.bot_with(side, Room::Usual)
    }

    /// Brings a new bot into the game, and chooses how much its connection can hold.
    pub fn bot_with(&mut self, side: Side, room: Room) -> Step<Bot> {
        self.prepare(|stage| {
            let other_side = if side == Side::First {
                Side::Second
            } else {
                Side::First
            };
            // On a server that is not started afresh, one of the teams may have run out of slots.
            for side in [side, other_side] {
                if let Some(bot) = stage.try_to_join(side, room)? {
                    stage.keep_slots(bot, 1)?;
                    return Ok(bot);
                }
            }
            Err(Stop::Unprepared("no team has a free slot".to_owned()))
        })
    }

    /// Joins a team, unless it refuses.
    pub fn try_to_join(&mut self, side: Side, room: Room) -> Step<Option<Bot>> {
        let team = self.team(side)?;
        let bot = self.greeted_bot(room)?;
        // A player that was announced late must not be taken for this one.
        self.roll_call()?;
        let mark = self.mark();
        if self.name_team(bot, &team)?.is_none() {
            return Ok(None);
        }
        if self.has_passed(Check::JoinTold) {
            self.identify(bot, mark)?;
        }
        Ok(Some(bot))
    }

    /// Brings in a bot that only counts the ticks, and whose lines no exchange shows.
    pub fn metronome(&mut self) -> Step<Bot> {
        let exchange_start = self.exchange_start;
        let bot = self.bot(Side::Second)?;
        self.clients[bot.0].is_metronome = true;
        self.exchange_start = exchange_start;
        Ok(bot)
    }

    /// Has a bot turn, and returns how many ticks have passed on the server at the least.
    ///
    /// On a busy machine many servers drop ticks, so the wall clock cannot prove that one is slow.
    pub fn count_ticks(&mut self, bot: Bot) -> Step<u32> {
        self.clients[bot.0].place = None;
        self.aside(|stage| stage.ask(bot, &Command::Right))?;
        Ok(ACTION_TICKS)
    }

    /// Returns the id of a bot's player.
    pub fn id(&self, bot: Bot) -> Step<PlayerId> {
        let reason = "the server does not tell observers of a new player";
        self.client(bot)
            .id
            .ok_or_else(|| Stop::NotApplicable(reason.to_owned()))
    }

    /// Sends a command, without waiting for its answer.
    pub fn send(&mut self, bot: Bot, command: &Command) {
        let mut line = Vec::new();
        command.write(&mut line);
        self.send_line(bot, &line);
    }

    /// Sends bytes from a bot that is waiting for no answer.
    pub fn send_line(&mut self, bot: Bot, line: &[u8]) {
        if let Some(stray) = self.clients[bot.0].answers.pop_front() {
            self.keep_stray_line(bot, &stray);
        }
        self.forget_lines(bot);
        self.send_bytes(bot, line);
    }

    /// Throws away the answers that a bot has not read.
    pub fn forget_lines(&mut self, bot: Bot) {
        self.clients[bot.0].answers.clear();
    }

    /// Waits until a bot has an answer to read, or can get none any more.
    pub fn wait_for_answer(&mut self, bot: Bot, ticks: u32) -> Step {
        self.wait_for(ticks, |stage| {
            let client = stage.client(bot);
            !client.answers.is_empty() || client.is_gone()
        })?;
        Ok(())
    }

    /// Reads a bot's next answer, which is due within `ticks`. The running check fails if none comes.
    pub fn answer(&mut self, bot: Bot, ticks: u32, expected: impl Display) -> Step<Line> {
        self.wait_for_answer(bot, ticks)?;
        if let Some(line) = self.clients[bot.0].answers.pop_front() {
            return Ok(line);
        }
        self.ensure_alive(bot)?;
        if self.client(bot).is_closed {
            // A crash closes every connection, and has to be named as one.
            self.roll_call()?;
            return Err(Stop::wrong(expected, "the connection was closed"));
        }
        if let Some(text) = self.clients[bot.0].unfinished_line().pop() {
            self.record(bot, crate::Direction::Received, &text);
            self.note(bot, "the server sends no newline");
            return Err(Stop::wrong(
                expected,
                format!("`{}` with no newline", shown(&text)),
            ));
        }
        Err(Stop::wrong(expected, "nothing"))
    }

    /// Gives the play up if a bot has starved, as it may on a machine that is very busy.
    pub fn ensure_alive(&self, bot: Bot) -> Step {
        if self.client(bot).died_at.is_some() {
            return Err(Stop::Unprepared("a player starved".to_owned()));
        }
        Ok(())
    }

    /// Sends a command, and returns its answer.
    pub fn ask(&mut self, bot: Bot, command: &Command) -> Step<Line> {
        if self.client(bot).is_closed {
            return Err(Stop::Unprepared(
                "the server has closed a bot's connection".to_owned(),
            ));
        }
        self.send(bot, command);
        let name = command.name();
        // A slow answer is the concern of the command's cost, and must not pass for a missing one.
        let ticks = command_ticks(name).max(ACTION_TICKS);
        self.answer(bot, ticks, format!("an answer to `{name}`"))
    }

    /// Sends a command. The running check fails unless it gets this answer.
    pub fn expect(&mut self, bot: Bot, command: &Command, expected: &Reply) -> Step {
        let line = self.ask(bot, command)?;
        ensure(line.is(expected), spelling(expected), line)
    }

    /// Sends a command that must be answered with `ok`.
    pub fn perform(&mut self, bot: Bot, command: &Command) -> Step {
        self.expect(bot, command, &Reply::Ok)
    }

    /// Sends a line that must be answered with `ko`.
    pub fn expect_refusal(&mut self, bot: Bot, line: &str) -> Step {
        self.send_line(bot, format!("{line}\n").as_bytes());
        let answer = self.answer(bot, ACTION_TICKS, "`ko`")?;
        ensure(answer.is(&Reply::Ko), "`ko`", answer)
    }

    /// Sends `Inventory`, and returns what the bot is told.
    pub fn inventory(&mut self, bot: Bot) -> Step<Stock> {
        let line = self.ask(bot, &Command::Inventory)?;
        match line.reply {
            Some(Reply::Inventory(stock)) => Ok(stock),
            _ => Err(Stop::wrong("an inventory", line)),
        }
    }

    /// Sends `Look`, and returns what the bot is told.
    pub fn look(&mut self, bot: Bot) -> Step<Vec<SeenTile>> {
        let line = self.ask(bot, &Command::Look)?;
        match line.reply {
            Some(Reply::Look(tiles)) => Ok(tiles),
            _ => Err(Stop::wrong(
                "a list of tiles, such as `[player food,, linemate,]`",
                line,
            )),
        }
    }

    /// Sends `Connect_nbr`, and returns what the bot is told.
    pub fn free_slots(&mut self, bot: Bot) -> Step<u32> {
        let line = self.ask(bot, &Command::ConnectNbr)?;
        match line.reply {
            Some(Reply::Slots(slots)) => Ok(slots),
            _ => Err(Stop::wrong("a number", line)),
        }
    }

    /// Throws away the broadcasts and ejects that a bot has been told of so far.
    pub fn forget_notices(&mut self, bot: Bot) {
        self.clients[bot.0].notices.clear();
    }

    /// Reads the next broadcast or eject that a bot is told of. The running check fails if none comes.
    pub fn notice(&mut self, bot: Bot, expected: impl Display) -> Step<Line> {
        self.wait_for(1, |stage| !stage.client(bot).notices.is_empty())?;
        self.ensure_alive(bot)?;
        let client = &mut self.clients[bot.0];
        let expected = format!("{expected} for {}", client.name);
        if let Some(line) = client.notices.pop_front() {
            return Ok(line);
        }
        match client.answers.pop_front() {
            Some(line) => Err(Stop::wrong(expected, line)),
            None => Err(Stop::wrong(expected, "nothing")),
        }
    }

    /// Takes the next answer that a bot has received, without waiting.
    pub fn take_answer(&mut self, bot: Bot) -> Option<Line> {
        self.clients[bot.0].answers.pop_front()
    }
}

/// Returns a reply as the reference server spells it, between backquotes.
pub(crate) fn spelling(reply: &Reply) -> String {
    let mut line = Vec::new();
    reply.write(&mut line);
    format!("`{}`", shown(line.trim_ascii_end()))
}
