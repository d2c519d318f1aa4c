//! Follows a bot through a ritual.
//!
//! Every player in a ritual is told the same, and the observer is not told who began it. When
//! several send `Incantation` together, the reference server runs the others' after the ritual, and
//! refuses them at once. So an `Incantation` is settled only by what comes after the result.

use protocol::bot::Reply;
use world::rules::command_ticks;

use super::queue::Waiting;
use super::{Context, Conversation};
use crate::{Activity, Fate, LineKind, Standing, TextId};

/// An `Incantation` that was next to run when a ritual began.
#[derive(Debug)]
pub(super) struct RitualCommand {
    waiting: Waiting,
    result: Option<RitualResult>,
}

#[derive(Debug)]
struct RitualResult {
    standing: Standing,
    fate: Fate,
    text: TextId,
}

impl Conversation {
    pub(super) fn begin_ritual(&mut self, text: &[u8], context: &mut Context<'_>) {
        if !self.standing.is_in_ritual() {
            self.settle_ritual_command(context);
            // The ritual breaks into whatever command is running.
            if let Some(name) = self.queue.next_to_run().and_then(Waiting::name) {
                self.spend(Activity::of(name), context.now);
            }
            self.account_for_wait(context.now);
            self.standing.is_in_ritual = 1;

            // It leaves the queue, as it does on the reference server.
            if self
                .queue
                .next_to_run()
                .is_some_and(Waiting::is_incantation)
                && let Some(waiting) = self.take_answered(Some(&Reply::Ko), context)
            {
                let result = None;
                self.ritual_command = Some(RitualCommand { waiting, result });
            }
        }
        self.add_line(LineKind::Told, text, context);
    }

    pub(super) fn end_ritual(&mut self, result: &Reply, text: &[u8], context: &mut Context<'_>) {
        self.account_for_wait(context.now);
        self.standing.is_in_ritual = 0;
        self.free_since = context.now;
        let mut fate = Fate::RitualFailed;
        if let Reply::CurrentLevel(level) = result {
            self.level = *level;
            fate = Fate::Answered;
        }

        let text = self.add_line(LineKind::Told, text, context);
        if let Some(command) = &mut self.ritual_command {
            let standing = self.standing;
            command.result = Some(RitualResult {
                standing,
                fate,
                text,
            });
        }
    }

    /// Returns the `Incantation` of the last ritual if a `ko` that has just come must be for it,
    /// because no other command can have been refused yet.
    pub(super) fn take_ritual_command_for_refusal(&mut self, now: f64) -> Option<Waiting> {
        if let Some(next) = self.queue.next_to_run()
            && next.takes(Some(&Reply::Ko))
        {
            let mut cost = 0;
            if !next.is_incantation() {
                cost = next.name().map_or(0, command_ticks);
            }
            let has_run_for = now - self.free_since.max(next.sent_at);
            if has_run_for >= f64::from(cost) / 2.0 {
                return None;
            }
        }
        Some(self.ritual_command.take()?.waiting)
    }

    /// Takes the last ritual's result as the answer to its `Incantation`, if that was `lateness`
    /// ticks ago and nothing else has come for it.
    pub(super) fn settle_old_ritual_command(&mut self, lateness: f64, context: &mut Context<'_>) {
        if !self.standing.is_in_ritual() && context.now > self.free_since + lateness {
            self.settle_ritual_command(context);
        }
    }

    /// Takes the last ritual's result as the answer to its `Incantation`.
    pub fn settle_ritual_command(&mut self, context: &mut Context<'_>) {
        let Some(command) = self.ritual_command.take() else {
            return;
        };
        match command.result {
            Some(result) => self.add_outcome(result.standing, result.fate, result.text, context),
            None => self.settle(&command.waiting, Fate::Unanswered, super::NO_REPLY, context),
        }
    }
}
