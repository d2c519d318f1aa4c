//! One connection to the server, and what is known of its player.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use protocol::bot::Reply;
use protocol::{Framer, Level, PlayerId, Position, Stock};

use super::Place;
use crate::Connection;
use crate::transcript::shown;

/// A script's handle on one of its connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bot(pub(super) usize);

/// Lines without their newlines.
pub(super) type Lines = Vec<Vec<u8>>;

/// A line that a bot has received. It is displayed between backquotes, safe to print.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub text: Vec<u8>,
    /// What it says, if it is a line of the protocol.
    pub reply: Option<Reply>,
    /// When it arrived, since the play began.
    pub at: Duration,
}

impl Line {
    pub(super) fn new(text: Vec<u8>, at: Duration) -> Self {
        Self {
            reply: Reply::parse(&text),
            text,
            at,
        }
    }

    /// Returns whether the line says this.
    pub fn is(&self, reply: &Reply) -> bool {
        self.reply.as_ref() == Some(reply)
    }

    /// Returns whether the line tells of a broadcast or an eject, however badly it is written.
    fn is_notice(&self) -> bool {
        let text = self.text.to_ascii_lowercase();
        text.starts_with(b"message") || text.starts_with(b"eject")
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.text.is_empty() {
            return write!(formatter, "an empty line");
        }
        write!(formatter, "`{}`", shown(&self.text))
    }
}

/// One connection, and what is known of its player.
#[derive(Debug)]
pub(crate) struct Client {
    pub name: &'static str,
    pub connection: Connection,
    framer: Framer,
    /// The lines that no script has read yet, other than notices.
    pub answers: VecDeque<Line>,
    /// The broadcasts and ejects that no script has read yet.
    pub notices: VecDeque<Line>,
    pub is_closed: bool,
    pub is_deaf: bool,
    /// Whether it only counts the ticks, so that its lines prove nothing.
    pub is_metronome: bool,
    /// When `dead` came.
    pub died_at: Option<Duration>,

    /// The team that has taken it.
    pub team: Option<String>,
    /// The id in its `pnw`.
    pub id: Option<PlayerId>,
    /// The tile in its `pnw`.
    pub hatched_on: Option<Position>,
    /// Where the latest `ppo` that was waited for put it.
    pub place: Option<Place>,
    /// The level that it was last told.
    pub level: Level,
    /// The stones that it has gathered and not put down.
    pub stones: Stock,
}

impl Client {
    pub(super) fn new(name: &'static str, connection: Connection) -> Self {
        Self {
            name,
            connection,
            framer: Framer::default(),
            answers: VecDeque::new(),
            notices: VecDeque::new(),
            is_closed: false,
            is_deaf: false,
            is_metronome: false,
            died_at: None,
            team: None,
            id: None,
            hatched_on: None,
            place: None,
            level: Level::FIRST,
            stones: Stock::default(),
        }
    }

    /// Returns the lines that these bytes complete.
    pub(super) fn lines_in(&mut self, bytes: &[u8]) -> Lines {
        let mut lines = Vec::new();
        self.framer.feed(bytes, |line| lines.push(line.to_vec()));
        lines
    }

    /// Takes the bytes that still lack their newline, as one line or none.
    pub(super) fn unfinished_line(&mut self) -> Lines {
        let mut lines = Vec::new();
        self.framer.finish(|line| lines.push(line.to_vec()));
        lines
    }

    /// Keeps a line for the script.
    pub(super) fn receive(&mut self, line: Line) {
        match line.reply {
            Some(Reply::Dead) => {
                self.died_at.get_or_insert(line.at);
                return;
            }
            Some(Reply::CurrentLevel(level)) => self.level = level,
            _ => {}
        }
        if line.is_notice() {
            self.notices.push_back(line);
        } else {
            self.answers.push_back(line);
        }
    }

    /// Returns whether no further line can be expected.
    pub fn is_gone(&self) -> bool {
        self.is_closed || self.died_at.is_some()
    }
}
