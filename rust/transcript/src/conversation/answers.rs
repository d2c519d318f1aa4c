//! Settles commands: by a reply, or by giving up on them.

use protocol::bot::{Command, CommandName, Reply, is_one_word};

use super::queue::{Prospect, Waiting};
use super::{Context, Conversation, NO_REPLY};
use crate::judging::Timing;
use crate::observation::{Deed, Observed, TextHash};
use crate::{Activity, BotCode, CommandCount, Fate, LineKind, Outcome, Refusal, Standing, TextId};

impl Conversation {
    /// Pairs a line with the command that it answers. `reply` is `None` for a garbled line.
    pub(super) fn answer(&mut self, reply: Option<Reply>, text: &[u8], context: &mut Context<'_>) {
        if let Some(Reply::CurrentLevel(level)) = reply {
            self.level = level;
        }
        context.results.progress_at = context.now;
        let mut waiting = None;
        if reply == Some(Reply::Ko) {
            waiting = self.take_ritual_command_for_refusal(context.now);
        }
        self.settle_ritual_command(context);
        let Some(waiting) = waiting.or_else(|| self.take_answered(reply.as_ref(), context)) else {
            self.add_line(LineKind::Told, text, context);
            return;
        };

        let mut fate = Fate::Answered;
        if reply == Some(Reply::Ko) {
            fate = Fate::Refused;
            self.spend(Activity::Refused, context.now);
            self.note_refusal(&waiting, context);
        } else {
            let activity = waiting.name().map_or(Activity::Other, Activity::of);
            self.spend(activity, context.now);
            self.time(&waiting, text, context);
            if let Ok(command) = &waiting.command {
                self.note_success(command, context);
            }
            self.note_contents(reply, text, context);
        }
        self.free_since = context.now;
        let reply = context.scribe.keep_text(text);
        self.settle(&waiting, fate, reply, context);
    }

    /// Settles the commands that may have vanished, if their replies were `lateness` ticks late at `tick`.
    pub(super) fn give_up_overdue(&mut self, tick: f64, lateness: f64, context: &mut Context<'_>) {
        // The queue stands still during a ritual.
        let mut free_since = self.free_since;
        if self.standing.is_in_ritual() {
            free_since = f64::INFINITY;
        }
        while self.queue.is_oldest_lost(tick, free_since, lateness) {
            self.give_up_oldest(context);
        }
    }

    /// Settles every command that is left when the connection ends.
    pub(super) fn give_up_the_rest(&mut self, context: &mut Context<'_>) {
        self.settle_ritual_command(context);
        self.standing.tick = context.now;
        while let Some(waiting) = self.queue.pop() {
            let mut fate = Fate::Unanswered;
            if waiting.prospect == Prospect::Dropped {
                fate = Fate::Dropped;
            }
            self.settle(&waiting, fate, NO_REPLY, context);
        }
    }

    pub(super) fn count_of(&mut self, waiting: &Waiting) -> &mut CommandCount {
        match waiting.name() {
            Some(name) => &mut self.record.commands[name as usize],
            None => &mut self.record.unknown_commands,
        }
    }

    /// Takes the command that a reply answers out of the queue, and gives up those before it.
    pub(super) fn take_answered(
        &mut self,
        reply: Option<&Reply>,
        context: &mut Context<'_>,
    ) -> Option<Waiting> {
        for _ in 0..self.queue.place_answered_by(reply)? {
            self.give_up_oldest(context);
        }
        self.queue.pop()
    }

    fn give_up_oldest(&mut self, context: &mut Context<'_>) {
        let Some(waiting) = self.queue.pop() else {
            return;
        };
        let mut fate = Fate::Unanswered;
        if waiting.may_have_vanished() {
            fate = Fate::Dropped;
        }
        self.settle(&waiting, fate, NO_REPLY, context);
    }

    pub(super) fn settle(
        &mut self,
        waiting: &Waiting,
        fate: Fate,
        reply: TextId,
        context: &mut Context<'_>,
    ) {
        // Outcomes are in the order of their commands.
        self.settle_ritual_command(context);
        if fate == Fate::Dropped {
            self.record.dropped += 1;
        }
        let standing = Standing {
            // A command that vanished was over as soon as its turn came.
            tick: self.standing.tick.max(waiting.sent_at),
            ..self.standing
        };
        self.add_outcome(standing, fate, reply, context);
    }

    pub(super) fn add_outcome(
        &mut self,
        standing: Standing,
        fate: Fate,
        reply: TextId,
        context: &mut Context<'_>,
    ) {
        let outcome = Outcome {
            standing,
            reply,
            outcomes_until_look: self.counts.outcomes_until_look,
            fate: fate as u32,
            unused: 0,
        };
        context.scribe.add_outcome(self.id, outcome);
        self.counts.outcomes += 1;
    }

    fn note_refusal(&mut self, waiting: &Waiting, context: &mut Context<'_>) {
        self.count_of(waiting).refused += 1;
        match &waiting.command {
            Ok(Command::Incantation) => {
                self.find(BotCode::RefusedRitual, context.now, &waiting.text);
                let refusal = Refusal {
                    bot: self.id,
                    at: context.moment(),
                    level: self.level,
                    walk: self.standing.walk,
                };
                let results = &mut *context.results;
                self.record
                    .first_refusal
                    .get_or_insert(results.refusal_count);
                results.refusal_count = results.refusal_count.saturating_add(1);
                context.scribe.add_refusal(refusal);
            }
            // The subject allows several words, so they are a mistake only on a server that does not.
            Ok(Command::Broadcast(words)) if !is_one_word(words) => {
                self.find(BotCode::BadArgument, waiting.sent_at, &waiting.text);
            }
            Ok(command) => {
                let found = &mut self.record.findings;
                self.refusals
                    .refused(command, &waiting.text, context.now, found);
            }
            Err(_) => {}
        }
    }

    fn note_success(&mut self, command: &Command, context: &mut Context<'_>) {
        self.refusals.succeeded(command);
        self.note_handling(command, context.now);
        let walk = &mut self.standing.walk;
        match command {
            Command::Forward => walk.forward(),
            Command::Left => walk.turn_left(),
            Command::Right => walk.turn_right(),
            _ => {}
        }
        let deed = match command {
            Command::Forward | Command::Left | Command::Right => {
                self.note_move(context);
                return;
            }
            Command::Take(resource) => Deed::Took(*resource),
            Command::Set(resource) => Deed::Dropped(*resource),
            Command::Broadcast(words) => Deed::Said(TextHash::of(words)),
            _ => return,
        };
        self.observe(Observed::Did(deed), context);
    }

    /// Passes on what a `Look` or an `Inventory` has shown.
    fn note_contents(&mut self, reply: Option<Reply>, text: &[u8], context: &mut Context<'_>) {
        let observed = match reply {
            Some(Reply::Look(tiles)) => {
                self.walk_at_look = Some(self.standing.walk);
                self.counts.outcomes_until_look = self.counts.outcomes + 1;
                Observed::Saw {
                    tiles,
                    level: self.level,
                    line: text.into(),
                }
            }
            Some(Reply::Inventory(stock)) => Observed::Holds {
                stock,
                line: text.into(),
            },
            _ => return,
        };
        self.observe(observed, context);
    }

    fn time(&self, waiting: &Waiting, reply: &[u8], context: &mut Context<'_>) {
        // The reference server runs a command for free if a space comes before it.
        if let Ok(command) = &waiting.command
            && command.name() != CommandName::Incantation
            && !waiting.text.starts_with(b" ")
        {
            let timing = Timing {
                command: command.name(),
                sent_at: waiting.sent_at,
                free_since: self.free_since,
                answered: context.moment(),
                reply,
            };
            let ticks_per_second = context.world.ticks_per_second();
            context.results.durations.add(&timing, ticks_per_second);
        }
    }
}
