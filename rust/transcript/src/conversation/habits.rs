//! Mistakes that show only over many commands.

use protocol::Resource;
use protocol::bot::Command;

use crate::findings::{self, BotCode, BotFinding};

/// So many refusals of one command, with nothing done in between that could help, are a mistake.
const REFUSALS_IN_A_ROW: u64 = 5;

/// A turn away from a sound adds 1 to a score, and a turn towards it takes off this much. So the
/// score of a bot that ignores sounds stays near 0.
const PENALTY_FOR_TURN_TOWARDS: u32 = 3;
/// Turns at random reach this score less than once in a million runs.
const TELLING_SCORE: u32 = 24;
/// A bot that always turns one way gets only one side wrong, and has misread nothing.
const TELLING_TURNS_ON_EACH_SIDE: u32 = 4;

/// Watches for a command that is refused again and again.
#[derive(Debug, Default)]
pub(super) struct Refusals {
    runs: Vec<Run>,
}

#[derive(Debug)]
struct Run {
    command: Command,
    began_at: f64,
    length: u64,
}

impl Refusals {
    pub fn refused(
        &mut self,
        command: &Command,
        text: &[u8],
        tick: f64,
        found: &mut Vec<BotFinding>,
    ) {
        // These have findings of their own.
        if matches!(command, Command::Incantation | Command::Broadcast(_)) {
            return;
        }
        let Some(run) = self.runs.iter_mut().find(|run| run.command == *command) else {
            self.runs.push(Run {
                command: command.clone(),
                began_at: tick,
                length: 1,
            });
            return;
        };
        run.length += 1;
        let code = BotCode::RepeatedRefusal;
        if run.length == REFUSALS_IN_A_ROW {
            findings::add_many(found, code, run.length, run.began_at, text);
        } else if run.length > REFUSALS_IN_A_ROW {
            findings::add(found, code, run.began_at, text);
        }
    }

    /// Ends the runs of the commands that a success has given a new chance.
    pub fn succeeded(&mut self, command: &Command) {
        match *command {
            Command::Forward => self.moved(),
            Command::Take(resource) | Command::Set(resource) => self.handled(resource),
            _ => self.runs.retain(|run| run.command != *command),
        }
    }

    /// Another tile has other things on it, but the bot holds what it held.
    pub fn moved(&mut self) {
        self.runs
            .retain(|run| matches!(run.command, Command::Set(_)));
    }

    fn handled(&mut self, resource: Resource) {
        let commands = [Command::Take(resource), Command::Set(resource)];
        self.runs.retain(|run| !commands.contains(&run.command));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Left,
    Right,
}

/// Watches which way a bot first turns after a sound from one side.
#[derive(Debug, Default)]
pub(super) struct Turns {
    /// The latest sound, until the bot moves or turns.
    sound_from: Option<Side>,
    score: u32,
    /// When the score last left 0.
    run_began_at: f64,
    /// The turns away since then that no finding has counted yet, for each [`Side`].
    turns_away: [u32; 2],
    is_reported: bool,
}

impl Turns {
    pub fn heard(&mut self, direction: u8) {
        self.sound_from = match direction {
            2..=4 => Some(Side::Left),
            6..=8 => Some(Side::Right),
            _ => None,
        };
    }

    pub fn sent(&mut self, command: &Command, tick: f64, found: &mut Vec<BotFinding>) {
        let turn = match command {
            Command::Left => Side::Left,
            Command::Right => Side::Right,
            Command::Forward => {
                self.sound_from = None;
                return;
            }
            _ => return,
        };
        let Some(sound_from) = self.sound_from.take() else {
            return;
        };
        if turn == sound_from {
            self.score = self.score.saturating_sub(PENALTY_FOR_TURN_TOWARDS);
            if self.score == 0 {
                *self = Self::default();
            }
            return;
        }

        if self.score == 0 {
            self.run_began_at = tick;
        }
        self.score = TELLING_SCORE.min(self.score + 1);
        self.turns_away[sound_from as usize] += 1;
        let [from_left, from_right] = self.turns_away;
        self.is_reported |=
            self.score == TELLING_SCORE && from_left.min(from_right) >= TELLING_TURNS_ON_EACH_SIDE;
        if self.is_reported {
            let count = u64::from(from_left + from_right);
            findings::add_many(found, BotCode::MisreadSound, count, self.run_began_at, b"");
            self.turns_away = [0; 2];
        }
    }
}
