//! A transcript as it is stored: two lists of plain rows for each bot, which only ever grow.
//!
//! The first list has a [`Line`] for all but the replies. The second has an [`Outcome`] for each
//! command, in the order of the commands, since a server answers them in that order.

use crate::{BotId, Refusal, TimeUse, Walk};

/// Names a text that a [`Scribe`] has kept. It counts from 1, and 0 stands for no text.
pub type TextId = u32;

/// Keeps the transcripts. `()` keeps nothing, for whoever wants only findings and counts.
pub trait Scribe {
    /// Keeps a text, and returns the id by which rows name it.
    fn keep_text(&mut self, _text: &[u8]) -> TextId {
        0
    }

    /// Adds a refused ritual to those of the game.
    fn add_refusal(&mut self, _refusal: Refusal) {}

    /// Adds a line to a bot's transcript.
    fn add_line(&mut self, _bot: BotId, _line: Line) {}

    /// Adds what came of a bot's oldest command that had no outcome yet.
    fn add_outcome(&mut self, _bot: BotId, _outcome: Outcome) {}
}

impl Scribe for () {}

/// How things stood with a bot at one row of its transcript.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Standing {
    /// When that was.
    pub tick: f64,
    /// Where its time had gone until then.
    pub time_use: TimeUse,
    /// Where it had got to.
    pub walk: Walk,
    pub(crate) is_in_ritual: u32,
}

impl Standing {
    /// Returns whether the bot was in a ritual.
    pub fn is_in_ritual(&self) -> bool {
        self.is_in_ritual != 0
    }
}

/// What a [`Line`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[repr(u32)]
pub enum LineKind {
    /// The bot sent a command.
    Command,
    /// The bot named its team.
    Team,
    /// The bot sent a text that it never ended with a newline.
    Unfinished,
    /// The bot heard a broadcast.
    Heard,
    /// The server told the bot something else that answers no command.
    Told,
    /// The bot's program printed a line.
    Printed,
}

/// One line of a transcript.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Line {
    /// How things stood once the line had passed.
    pub standing: Standing,
    /// Its text.
    pub text: TextId,
    /// How many commands come before it. For a command, that is the place of its [`Outcome`].
    pub commands_before: u32,
    /// How many lines there are up to the latest broadcast that the bot has heard, or 0.
    pub(crate) lines_until_heard: u32,
    pub(crate) kind: u32,
}

impl Line {
    /// Returns what the line holds.
    pub fn kind(&self) -> LineKind {
        LineKind::from_repr(self.kind).expect("lines are made from a kind")
    }

    /// Returns how many commands the bot had sent by the end of this line.
    pub fn commands_until(&self) -> usize {
        self.commands_before as usize + usize::from(self.kind() == LineKind::Command)
    }

    /// Returns the place of the latest broadcast that the bot had heard, which may be this line's.
    pub fn latest_heard(&self) -> Option<usize> {
        (self.lines_until_heard as usize).checked_sub(1)
    }
}

/// What came of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::FromRepr, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[repr(u32)]
pub enum Fate {
    /// The server carried it out.
    Answered,
    /// The server answered `ko`.
    Refused,
    /// It began a ritual, which failed.
    RitualFailed,
    /// The queue was full, and the server dropped it without a word.
    Dropped,
    /// The connection ended first, or the server passed it over.
    Unanswered,
}

/// What came of one command, and when.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Outcome {
    /// How things stood once the command was over.
    pub standing: Standing,
    /// The reply, if there was one.
    pub reply: TextId,

    /// How many outcomes there are up to the latest answer to `Look`, or 0.
    pub(crate) outcomes_until_look: u32,

    pub(crate) fate: u32,
    /// Rows are stored as plain bytes, so they may have no gap.
    pub(crate) unused: u32,
}

impl Outcome {
    /// Returns what came of the command.
    pub fn fate(&self) -> Fate {
        Fate::from_repr(self.fate).expect("outcomes are made from a fate")
    }

    /// Returns whether the server answered the command.
    pub fn has_reply(&self) -> bool {
        matches!(
            self.fate(),
            Fate::Answered | Fate::Refused | Fate::RitualFailed
        )
    }

    /// Returns the place of the latest answer to `Look`, which may be this outcome's.
    pub fn latest_look(&self) -> Option<usize> {
        (self.outcomes_until_look as usize).checked_sub(1)
    }
}
