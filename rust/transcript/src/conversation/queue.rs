//! The commands that wait for a reply, and which of them a reply belongs to.
//!
//! A server answers in order, but drops commands from a full queue without a word, and servers
//! differ in when they call it full. So a command that came on top of ten others is expected to fare
//! as on the reference server, and replies that do not fit, or silence, correct that.

use std::collections::VecDeque;

use protocol::bot::{BadCommand, Command, CommandName, Reply};
use world::rules::{QUEUED_COMMANDS, command_ticks};

/// No server keeps this many. It bounds the memory that a flood of commands takes.
const MOST_WAITING: usize = 4096;

/// A slow server may take this many times a command's cost.
const SLOWEST_SHARE: f64 = 1.5;

/// A command that has had no reply yet.
#[derive(Clone, Debug)]
pub(super) struct Waiting {
    pub command: Result<Command, BadCommand>,
    pub text: Box<[u8]>,
    pub sent_at: f64,

    pub prospect: Prospect,
    /// Whether the queue had overflowed by the time that it came. Those before it are sure to run.
    pub follows_overflow: bool,
}

/// Whether a command is expected to get a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prospect {
    Runs,
    /// The queue was full when it came.
    Dropped,
}

impl Waiting {
    /// Returns the command's name, unless the line has none that the server knows.
    pub fn name(&self) -> Option<CommandName> {
        match &self.command {
            Ok(command) => Some(command.name()),
            Err(BadCommand::BadArgument(name)) => Some(*name),
            Err(BadCommand::Unknown) => None,
        }
    }

    pub fn is_incantation(&self) -> bool {
        self.command == Ok(Command::Incantation)
    }

    pub fn may_have_vanished(&self) -> bool {
        self.follows_overflow
    }

    /// Returns whether a server could answer the command in this way. `None` is a garbled reply.
    pub fn takes(&self, reply: Option<&Reply>) -> bool {
        // Some servers forgive a wrong case or a CR, so a bad line may get any reply.
        let Ok(command) = &self.command else {
            return true;
        };
        match command {
            Command::Look => matches!(reply, Some(Reply::Look(_)) | None),
            Command::Inventory => matches!(reply, Some(Reply::Inventory(_)) | None),
            Command::ConnectNbr => matches!(reply, Some(Reply::Slots(_)) | None),
            Command::Forward | Command::Left | Command::Right => reply == Some(&Reply::Ok),
            Command::Incantation => matches!(reply, Some(Reply::Ko | Reply::CurrentLevel(_))),
            _ => matches!(reply, Some(Reply::Ok | Reply::Ko)),
        }
    }
}

/// One bot's commands that have no outcome yet, from the oldest.
#[derive(Debug, Default)]
pub(super) struct Queue {
    waiting: VecDeque<Waiting>,
    /// How many of them are expected to run.
    running: usize,
    /// Whether the queue was full when the latest write began.
    was_full_at_write: bool,
    /// Whether it has overflowed since it was last empty. Only then may a command have vanished.
    has_overflowed: bool,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Returns whether one more command would be more than the subject allows.
    pub fn is_full(&self) -> bool {
        self.running >= QUEUED_COMMANDS
    }

    /// Hears that the next command is the first of a write.
    pub fn begin_write(&mut self) {
        self.was_full_at_write = self.is_full();
    }

    /// Adds a command. The reference server takes or drops a write as a whole.
    pub fn push(&mut self, mut waiting: Waiting) {
        self.has_overflowed |= self.is_full();
        waiting.follows_overflow = self.has_overflowed;
        if self.was_full_at_write {
            waiting.prospect = Prospect::Dropped;
        } else {
            self.running += 1;
        }
        self.waiting.push_back(waiting);
    }

    pub fn pop(&mut self) -> Option<Waiting> {
        let waiting = self.waiting.pop_front()?;
        if waiting.prospect == Prospect::Runs {
            self.running -= 1;
        }
        self.has_overflowed &= !self.waiting.is_empty();
        Some(waiting)
    }

    /// Returns the oldest command that is expected to run.
    pub fn next_to_run(&self) -> Option<&Waiting> {
        let mut waiting = self.waiting.iter();
        waiting.find(|waiting| waiting.prospect == Prospect::Runs)
    }

    /// Returns how many commands come before the one that a reply answers, and so never got theirs.
    /// Returns `None` if it answers none.
    pub fn place_answered_by(&self, reply: Option<&Reply>) -> Option<usize> {
        let is_expected = |waiting: &Waiting| waiting.prospect == Prospect::Runs;
        if let Some(place) = self.waiting.iter().position(is_expected)
            && self.waiting[place].takes(reply)
        {
            return Some(place);
        }
        // A garbled line may be anything, so it is no sign that earlier commands were passed over.
        reply?;
        // A faulty server may leave a reply out, or send one too many. Either way, the next reply that
        // fits brings the two lists back in step.
        self.waiting.iter().position(|waiting| waiting.takes(reply))
    }

    /// Returns whether the oldest command is past hope of a reply.
    ///
    /// The server has been free for it since `free_since`, and a line may be `lateness` ticks late.
    pub fn is_oldest_lost(&self, now: f64, free_since: f64, lateness: f64) -> bool {
        let Some(oldest) = self.waiting.front() else {
            return false;
        };
        // Whatever comes of an `Incantation`, the first word of it comes at once.
        let mut cost = 0;
        if let Some(name) = oldest.name()
            && name != CommandName::Incantation
        {
            cost = command_ticks(name);
        }
        let due = free_since.max(oldest.sent_at) + f64::from(cost) * SLOWEST_SHARE + lateness;
        (oldest.may_have_vanished() && now > due) || self.waiting.len() > MOST_WAITING
    }
}
