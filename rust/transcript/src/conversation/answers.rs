//! Settles commands: by a reply, by a ritual's result, or by giving up on them.

use protocol::bot::{Command, CommandName, Reply, is_one_word};
use world::WorldState;

use super::queue::{Prospect, Waiting};
use super::{Context, Conversation};
use crate::judging::Timing;
use crate::observation::{Deed, Observed, TextHash};
use crate::{Activity, BotCode, CommandCount, Fate, LineKind, Outcome, Refusal, Standing, TextId};

const NO_REPLY: TextId = 0;

impl Conversation {
    /// Pairs a line with the command that it answers. `reply` is `None` for a garbled line.
    pub(super) fn answer(&mut self, reply: Option<Reply>, text: &[u8], context: &mut Context<'_>) {
        if let Some(Reply::CurrentLevel(level)) = reply {
            self.level = level;
        }
        let Some(waiting) = self.take_answered(reply.as_ref(), context) else {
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

    pub(super) fn begin_ritual(&mut self, text: &[u8], context: &mut Context<'_>) {
        // The ritual breaks into whatever command is running.
        if !self.standing.is_in_ritual()
            && let Some(name) = self.queue.next_to_run().and_then(Waiting::name)
        {
            self.spend(Activity::of(name), context.now);
        }
        self.account_for_wait(context.now);
        self.standing.is_in_ritual = 1;
        self.free_since = context.now;
        self.is_ritual_anothers = false;
        self.note_ritual_leader(context.world);
        self.add_line(LineKind::Told, text, context);
    }

    /// Every player in a ritual is told the same, so only the observer shows who began it.
    pub(super) fn note_ritual_leader(&mut self, world: &WorldState) {
        let Some(life) = self.record.life() else {
            return;
        };
        let mut leaders = world.rituals().filter_map(|ritual| {
            let mut players = ritual.players.iter().filter_map(|id| world.player(*id));
            let leader = players.next()?;
            let takes_part = leader.life == life || players.any(|player| player.life == life);
            takes_part.then_some(leader.life)
        });
        if let Some(leader) = leaders.next() {
            self.is_ritual_anothers = leader != life;
        }
    }

    pub(super) fn end_ritual(&mut self, result: &Reply, text: &[u8], context: &mut Context<'_>) {
        self.account_for_wait(context.now);
        self.standing.is_in_ritual = 0;
        let began_at = std::mem::replace(&mut self.free_since, context.now);
        let mut fate = Fate::RitualFailed;
        if let Reply::CurrentLevel(level) = result {
            self.level = *level;
            fate = Fate::Answered;
        }

        let next = self.queue.next_to_run();
        let had_asked = next.is_some_and(|next| next.is_incantation() && next.sent_at <= began_at);
        if had_asked
            && !self.is_ritual_anothers
            && let Some(waiting) = self.take_answered(Some(result), context)
        {
            let reply = context.scribe.keep_text(text);
            self.settle(&waiting, fate, reply, context);
            return;
        }
        if had_asked {
            self.queue.doubt_next_incantation();
        }
        self.add_line(LineKind::Told, text, context);
    }

    /// Settles the commands that may have vanished, once their replies are `lateness` ticks late.
    pub(super) fn give_up_overdue(&mut self, lateness: f64, context: &mut Context<'_>) {
        // The queue stands still during a ritual.
        let mut free_since = self.free_since;
        if self.standing.is_in_ritual() {
            free_since = f64::INFINITY;
        }
        while self.queue.is_oldest_lost(context.now, free_since, lateness) {
            self.give_up_oldest(context);
        }
    }

    /// Settles every command that is left when the connection ends.
    pub(super) fn give_up_the_rest(&mut self, context: &mut Context<'_>) {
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
    fn take_answered(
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
        let fate = match waiting.prospect {
            Prospect::MayHaveJoined => Fate::JoinedRitual,
            _ if waiting.may_have_vanished() => Fate::Dropped,
            _ => Fate::Unanswered,
        };
        self.settle(&waiting, fate, NO_REPLY, context);
    }

    fn settle(&mut self, waiting: &Waiting, fate: Fate, reply: TextId, context: &mut Context<'_>) {
        if fate == Fate::Dropped {
            self.record.dropped += 1;
        }
        let outcome = Outcome {
            standing: Standing {
                // A command that vanished was over as soon as its turn came.
                tick: self.standing.tick.max(waiting.sent_at),
                ..self.standing
            },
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
