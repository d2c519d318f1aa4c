//! Keeps the teams in free slots. A death frees none, so a server that is not started afresh, or
//! that has few, would soon run out.

use protocol::bot::{Command, Reply};
use world::rules::FORK_TICKS;

use super::{Bot, Stage};
use crate::step::Step;
use crate::{Check, Target};

/// A team with fewer free slots than this gets more at the end of a play.
const SLOTS_IN_RESERVE: u32 = 3;

impl Stage<'_> {
    /// Has a bot lay eggs until its team has some free slots.
    pub fn keep_slots(&mut self, bot: Bot, wanted: u32) -> Step {
        for _ in 0..self.slots_lacking(bot, wanted)? {
            self.lay_eggs(&[bot])?;
        }
        Ok(())
    }

    /// Has each bot whose team is low on slots lay an egg. That takes no longer for all than for one.
    pub(super) fn restock_slots(&mut self, bots: &[Bot]) -> Step {
        let mut parents = Vec::new();
        for &bot in bots {
            let client = self.client(bot);
            let can_lay = client.team.is_some() && !client.is_gone() && !client.is_deaf;
            // An answer that is still on its way was the concern of the scene.
            self.forget_lines(bot);
            if can_lay && self.slots_lacking(bot, SLOTS_IN_RESERVE)? > 0 {
                parents.push(bot);
            }
        }
        self.lay_eggs(&parents)
    }

    /// Returns how many slots a bot's team has too few. It is 0 where that cannot be known, since
    /// `Connect_nbr` has a check of its own.
    fn slots_lacking(&mut self, bot: Bot, wanted: u32) -> Step<u32> {
        if self.options.target == Target::StartedWithFlags || self.has_failed(Check::ConnectNbr) {
            return Ok(0);
        }
        self.send(bot, &Command::ConnectNbr);
        self.wait_for_answer(bot, 0)?;
        match self.take_answer(bot).and_then(|line| line.reply) {
            Some(Reply::Slots(free)) => Ok(wanted.saturating_sub(free)),
            _ => Ok(0),
        }
    }

    /// Has some bots fork, whatever they are answered, since `Fork` has a check of its own.
    fn lay_eggs(&mut self, bots: &[Bot]) -> Step {
        for &bot in bots {
            self.send(bot, &Command::Fork);
        }
        for &bot in bots {
            self.wait_for_answer(bot, FORK_TICKS)?;
            self.forget_lines(bot);
        }
        Ok(())
    }
}
