//! Follows a bot from its greeting until it has joined a team.

use std::sync::Arc;

use protocol::bot::Reply;

use super::{Context, Conversation, NO_REPLY};
use crate::findings::{self, BotCode};
use crate::matching::Joining;
use crate::observation::Observed;
use crate::{Fate, LineKind};

/// How far a bot has got with joining.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Phase {
    /// It has yet to name a team, or has been refused and may try again.
    Newcomer,
    /// Lines that it sends from now on are commands, unless the team is refused.
    Asked(Request),
    /// It has been told the free slots, and is about to be told the map's size.
    Admitted,
    Playing,
}

/// A line that the server takes as a team's name.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Request {
    team: Arc<[u8]>,
    tick: f64,
    /// A place among all the lines of traffic that is no later than its own.
    line: u64,
}

impl Conversation {
    pub(super) fn ask_to_join(&mut self, team: &[u8], context: &mut Context<'_>) {
        self.record.team = Some(team.into());
        self.phase = Phase::Asked(Request {
            team: team.into(),
            tick: context.now,
            line: context.results.line_count,
        });
        self.add_line(LineKind::Team, team, context);
    }

    /// Returns whether a reply is a part of joining.
    pub(super) fn follow_joining(
        &mut self,
        reply: Option<&Reply>,
        context: &mut Context<'_>,
    ) -> bool {
        match (&self.phase, reply) {
            (Phase::Playing, _) => return false,
            (Phase::Newcomer, _) | (Phase::Asked(_), Some(Reply::Welcome) | None) => {}
            (Phase::Asked(request), Some(Reply::Ko)) => self.be_refused(request.clone(), context),
            (Phase::Asked(request), Some(reply)) => {
                self.be_admitted(request.clone(), context);
                // Some servers leave out the slots.
                if let Reply::MapSize(_) = reply {
                    self.phase = Phase::Playing;
                }
            }
            (Phase::Admitted, reply) => {
                self.phase = Phase::Playing;
                return matches!(reply, Some(Reply::MapSize(_)) | None);
            }
        }
        true
    }

    fn be_refused(&mut self, request: Request, context: &mut Context<'_>) {
        self.phase = Phase::Newcomer;
        self.find(BotCode::TeamRefused, request.tick, &request.team);
        // What it had sent after the name was no command, and the server takes it for another name.
        if let Some(waiting) = self.queue.pop() {
            self.count_of(&waiting).sent -= 1;
            findings::retract(&mut self.record.findings, BotCode::UnknownCommand);
            self.settle(&waiting, Fate::Unanswered, NO_REPLY, context);
            self.phase = Phase::Asked(Request {
                team: waiting.text.into(),
                ..request
            });
        }
    }

    fn be_admitted(&mut self, request: Request, context: &mut Context<'_>) {
        self.phase = Phase::Admitted;
        self.record.team = Some(request.team);
        // Trying until a slot is free is no mistake.
        findings::retract(&mut self.record.findings, BotCode::TeamRefused);
        self.standing.tick = context.now;
        self.free_since = context.now;

        let mut joining = Joining::UNORDERED;
        if context.world.size().is_some() {
            joining = Joining {
                asked: request.line,
                answered: context.results.line_count,
            };
        }
        let asked_at = request.tick;
        self.observe(Observed::Joined { asked_at, joining }, context);
    }
}
