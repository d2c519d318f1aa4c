//! Forks. Each `pfk` should be followed by an `enw` that names its player as the parent.

use protocol::{EggId, Message, PlayerId, Position};

use super::context::Context;
use super::quote::Quote;
use crate::rules::FORK_TICKS;
use crate::{Code, WorldState};

/// A fault in `enw` shows in any fork, so a few are enough to watch.
const MOST_WATCHED: usize = 32;

/// A player who has done this many other things since its `pfk` has finished laying.
const ACTIONS_AFTER_LAYING: u32 = 2;

/// A `pfk` that has had no `enw`.
#[derive(Debug)]
struct Fork {
    player: PlayerId,
    position: Option<Position>,
    actions_since: u32,
    quote: Quote,
}

/// The forks under way, oldest first.
#[derive(Debug, Default)]
pub(super) struct Forks {
    watched: Vec<Fork>,
    /// Some fork has been left out of `watched`, so an egg that matches none may still be right.
    has_overflowed: bool,
}

impl Forks {
    /// Watches a fork from its `pfk` until an `enw` answers it, or its player's `pdi` excuses it.
    pub fn message(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        context: &mut Context<'_>,
    ) {
        match *message {
            Message::Fork { id } => self.start(world, id, context),
            Message::EggLaid {
                egg,
                parent,
                position,
            } => self.egg_laid(world, egg, parent, position, context),
            Message::Death { id } => self.watched.retain(|fork| fork.player != id),
            _ => {}
        }
    }

    /// Notes that a player has done something.
    #[inline]
    pub fn acted(&mut self, player: PlayerId, context: &mut Context<'_>) {
        if !context.notes.is_possible(Code::UntoldEgg) {
            return;
        }
        for fork in &mut self.watched {
            if fork.player != player {
                continue;
            }
            fork.actions_since = fork.actions_since.saturating_add(1);
            if fork.actions_since == ACTIONS_AFTER_LAYING {
                context.notes.suspect(Code::UntoldEgg, &fork.quote);
            }
        }
    }

    fn start(&mut self, world: &WorldState, player: PlayerId, context: &mut Context<'_>) {
        context.notes.disprove(Code::UntoldFork);
        self.acted(player, context);
        if self.watched.len() == MOST_WATCHED {
            self.watched.remove(0);
            self.has_overflowed = true;
        }
        self.watched.push(Fork {
            player,
            position: world.player(player).and_then(|player| player.position),
            actions_since: 0,
            quote: context.quote(),
        });
    }

    fn egg_laid(
        &mut self,
        world: &WorldState,
        egg: EggId,
        parent: Option<PlayerId>,
        position: Position,
        context: &mut Context<'_>,
    ) {
        // Some servers send the `enw` just before its `pfk`, so any egg laid in play shows that
        // eggs are told.
        let is_laid_in_play = parent.is_some() && context.notes.clock.has_started();
        if is_laid_in_play || !self.watched.is_empty() {
            context.notes.disprove(Code::UntoldEgg);
        }
        // An egg with no parent is the server's own.
        let Some(parent) = parent else {
            return;
        };
        if let Some(index) = self.watched.iter().position(|fork| fork.player == parent) {
            self.watched.remove(index);
            // An egg that has its parent's number reads the same either way.
            if egg.0 != parent.0 {
                context.notes.disprove(Code::EggAndParentSwapped);
            }
            return;
        }
        // The `pfk` of an early egg may have come before the observer did.
        if context.notes.clock.played() > f64::from(FORK_TICKS) && world.egg(egg).is_none() {
            context.suspect(Code::UntoldFork);
        }
        self.judge_parent(world, egg, parent, position, context);
    }

    /// Judges an egg whose parent is not known to have forked.
    fn judge_parent(
        &mut self,
        world: &WorldState,
        egg: EggId,
        parent: PlayerId,
        position: Position,
        context: &mut Context<'_>,
    ) {
        let parent_position = world.player(parent).and_then(|player| player.position);
        let is_here = |fork: &Fork| fork.position == Some(position);
        let is_named_as_egg = |fork: &Fork| is_here(fork) && fork.player.0 == egg.0;
        if let Some(index) = self.watched.iter().position(is_named_as_egg) {
            self.watched.remove(index);
            context.suspect(Code::EggAndParentSwapped);
        } else if let Some(index) = self.watched.iter().position(is_here)
            && parent_position != Some(position)
            && !self.has_overflowed
            && context.notes.clock.played() > f64::from(FORK_TICKS)
        {
            self.watched.remove(index);
            context.report(Code::WrongParent);
        }
    }
}
