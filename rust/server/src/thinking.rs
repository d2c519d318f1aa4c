//! Keeps a fast clock fair to a bot that sends commands ahead.
//!
//! Such a bot thinks about one answer while its next commands run. A fast clock jumps over those,
//! so the bot's queue runs empty sooner than it would in a real game. The clock then stands still
//! until the bot has had the time that a real game would have given it.

use std::collections::VecDeque;
use std::time::Duration;

use simulation::Time;

use crate::clock::Clock;

/// A bot is given time to think about at most this many answers at once.
const MOST_OPEN_ANSWERS: usize = 10;

/// When something happened in real time, and when it would have in a game with no jumps.
#[derive(Clone, Copy, Debug, Default)]
struct Moment {
    real: Duration,
    game: Time,
}

/// Follows how far a bot's thinking would have got in a real game.
#[derive(Debug, Default)]
pub(crate) struct Thinking {
    /// The answers that the bot has not followed with a command, from the oldest.
    open_answers: VecDeque<Moment>,
    latest_command: Moment,
}

impl Thinking {
    /// Notes that the bot has just been answered.
    pub fn note_answer(&mut self, clock: &Clock) {
        if self.open_answers.len() == MOST_OPEN_ANSWERS {
            self.open_answers.pop_front();
        }
        self.open_answers.push_back(Moment {
            real: clock.real(),
            game: clock.time(),
        });
    }

    /// Notes that the bot has just sent some commands, each of which follows one answer.
    pub fn note_commands(&mut self, count: usize, clock: &Clock) {
        if count == 0 {
            return;
        }
        self.latest_command = Moment {
            real: clock.real(),
            game: clock.time() - self.time_owed(clock),
        };
        let followed = count.min(self.open_answers.len());
        self.open_answers.drain(..followed);
    }

    /// Returns how far the clock is ahead of the bot's thinking.
    pub fn time_owed(&self, clock: &Clock) -> Time {
        let Some(answer) = self.open_answers.front() else {
            return Time::ZERO;
        };
        // It turned to this answer once the answer had come, and it was done with the one before.
        let began = Moment {
            real: answer.real.max(self.latest_command.real),
            game: answer.game.max(self.latest_command.game),
        };
        let thought = Time::from_real(clock.real() - began.real, clock.time_unit());
        clock.time() - (began.game + thought)
    }
}
