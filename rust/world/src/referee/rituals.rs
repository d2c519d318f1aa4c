//! Follows each ritual from its `pic` to its result and its levels, and each level to its ritual.

mod ended;
mod roster;
mod stones;

use std::collections::VecDeque;

use foldhash::HashMap;
use protocol::{Level, Message, PlayerId, Position, Request};

use super::change::ToldTile;
use super::context::{Context, Notes};
use super::quote::Quote;
use crate::rules::RITUAL_TICKS;
use crate::{Code, Event, Findings, Outcome, Player, Ritual, RitualId, Trail, WorldState};
use ended::{Ended, Followed};
use stones::RitualStones;

/// How many ended rituals stay open to later evidence.
const MOST_ENDED: usize = 64;

/// How many rises may wait for a `pie` to explain them.
const MOST_UNEXPLAINED: usize = 1024;

/// The rituals under way, and those that have ended lately.
#[derive(Debug, Default)]
pub(super) struct Rituals {
    running: HashMap<Position, Vec<Followed>>,
    /// Oldest first.
    ended: VecDeque<Ended>,
    /// The players whom any of `ended` awaits. Every action is held against them, so they are kept
    /// at hand.
    awaited: Vec<PlayerId>,
    unexplained: Vec<UnexplainedRise>,
    /// The ritual that ends next has raised its players, and has had no `pie`.
    next_lacks_result: bool,
}

/// A rise outside any ritual, which a `pie` right after it would excuse.
#[derive(Debug)]
struct UnexplainedRise {
    position: Option<Position>,
    /// The player was seen to walk to its tile, so its ritual cannot have begun before the observer
    /// came.
    has_walked: bool,
    quote: Quote,
}

impl Rituals {
    /// Judges the players of a `pic`, lets a `pie` excuse the rises just before it, and lets a
    /// `plv` confirm a success.
    pub fn message(
        &mut self,
        world: &WorldState,
        message: &Message<'_>,
        context: &mut Context<'_>,
    ) {
        match *message {
            Message::RitualStarted {
                position,
                level,
                ids,
            } => {
                roster::judge_places(world, position, ids, context);
                if self.levels_are_current(context.notes) {
                    roster::judge_levels(world, level, ids, context);
                }
            }
            Message::RitualEnded { position, .. } => self.excuse_rises(world, position, context),
            Message::PlayerLevel { id, level } => self.confirm_success(id, level, context.notes),
            _ => {}
        }
    }

    /// Shows a `bct` to the rituals under way on its tile, and checks that a success there has used
    /// up its stones.
    #[inline]
    pub fn tile(&mut self, world: &WorldState, tile: &ToldTile, context: &mut Context<'_>) {
        if let Some(here) = self.running.get_mut(&tile.position) {
            for followed in here {
                let elapsed = world.now().tick - followed.ritual.started.tick;
                followed.stones.see_tile(tile, elapsed, context.notes);
            }
        }
        if context.notes.is_possible(Code::StonesKept) {
            self.judge_leftovers(tile, context);
        }
    }

    /// Follows the starts, ends and rises that the state tells. A player's other actions show that
    /// the server has moved on from that player's last ritual.
    #[inline(always)]
    pub fn event(&mut self, world: &WorldState, event: Event<'_>, context: &mut Context<'_>) {
        match event {
            Event::Took { player, .. } => {
                self.touch_stones(player);
                self.acted(world, player.id, context.notes);
            }
            Event::Moved { player, .. } | Event::Broadcast { player, .. } => {
                self.acted(world, player.id, context.notes);
            }
            Event::RitualStarted(ritual) => self.start(world, ritual, context),
            Event::RitualEnded { ritual, outcome } => self.end(world, ritual, outcome, context),
            Event::RitualRevised { ritual, outcome } => self.revise(ritual, outcome, context.notes),
            Event::Leveled { player, .. } if player.level_is_inferred => {
                if let Some(ended) = self.last_ended_with(player.id) {
                    ended.report_untold_levels(&mut context.notes.findings);
                }
            }
            Event::Leveled { player, from } => {
                self.level_told(player, from, context);
            }
            _ => {}
        }
    }

    /// Reports a success whose levels the observer had to ask for, if it came before the tick
    /// `overdue`.
    pub fn asked(&mut self, request: Request, overdue: f64, findings: &mut Findings) {
        if let Request::Level(player) = request
            && let Some(ended) = self.last_ended_with(player)
            && ended.awaits_levels()
            && ended.tick <= overdue
        {
            ended.report_untold_levels(findings);
        }
    }

    /// Notes that the ritual which is about to end has had no `pie`.
    pub fn result_is_missing(&mut self) {
        self.next_lacks_result = true;
    }

    /// Judges the rises and the ended rituals that still wait, since no more lines will come.
    /// Rituals under way are not judged.
    pub fn finish(&mut self, notes: &mut Notes) {
        self.settle_rises(&mut notes.findings);
        for ended in self.ended.drain(..) {
            ended.judge(notes);
        }
    }

    /// Reports the rises that no `pie` has come to excuse.
    #[inline]
    pub fn settle_rises(&mut self, findings: &mut Findings) {
        if self.unexplained.is_empty() {
            return;
        }
        for rise in self.unexplained.drain(..) {
            rise.quote.report(Code::LevelWithoutRitual, findings);
        }
    }

    fn excuse_rises(&mut self, world: &WorldState, tile: Position, context: &mut Context<'_>) {
        let is_here = |rise: &UnexplainedRise| rise.position == Some(tile);
        let start_was_due = self
            .unexplained
            .iter()
            .any(|rise| is_here(rise) && rise.has_walked);
        // Later than this, the state reports any result that has no start.
        let is_early = world.now().tick <= f64::from(RITUAL_TICKS);
        if start_was_due && is_early && world.rituals().len() == 0 && self.ended.is_empty() {
            context.report(Code::ResultWithoutRitual);
        }
        self.unexplained.retain(|rise| !is_here(rise));
    }

    /// Whether the server has told every rise, so that the state's levels are up to date.
    fn levels_are_current(&self, notes: &Notes) -> bool {
        let may_have_risen_untold =
            |ended: &Ended| !ended.followed.raised && ended.outcome != Outcome::Failed;
        !notes.has_found(Code::UntoldLevel) && !self.ended.iter().any(may_have_risen_untold)
    }

    fn start(&mut self, world: &WorldState, ritual: &Ritual, context: &mut Context<'_>) {
        if let Some(leader) = ritual.players.first() {
            self.acted(world, *leader, context.notes);
        }
        let followed = Followed {
            ritual: ritual.clone(),
            start: context.quote(),
            stones: RitualStones::new(world, ritual, context),
            roster_fault: roster::fault_of_success(world, ritual),
            raised: false,
        };
        self.running
            .entry(ritual.position)
            .or_default()
            .push(followed);
    }

    fn end(
        &mut self,
        world: &WorldState,
        ritual: &Ritual,
        outcome: Outcome,
        context: &mut Context<'_>,
    ) {
        let Some(followed) = self.take_running(ritual) else {
            return;
        };
        if std::mem::take(&mut self.next_lacks_result) {
            followed
                .start
                .report(Code::MissingResult, &mut context.notes.findings);
        }
        context.notes.freshness.outdate(world, ritual.position);
        let ended = Ended {
            followed,
            outcome,
            tick: world.now().tick,
            end: context.quote(),
            moved_on: false,
            untold_levels_reported: false,
            tile_told: false,
        };
        if ended.followed.raised {
            ended.judge_success(context.notes);
        }
        if self.ended.len() == MOST_ENDED
            && let Some(oldest) = self.ended.pop_front()
        {
            oldest.judge(context.notes);
        }
        self.ended.push_back(ended);
        self.list_awaited();
    }

    fn take_running(&mut self, ritual: &Ritual) -> Option<Followed> {
        let here = self.running.get_mut(&ritual.position)?;
        let index = here
            .iter()
            .position(|followed| followed.ritual.id == ritual.id)?;
        let followed = here.swap_remove(index);
        if here.is_empty() {
            self.running.remove(&ritual.position);
        }
        Some(followed)
    }

    fn revise(&mut self, ritual: RitualId, outcome: Outcome, notes: &mut Notes) {
        let is_revised = |ended: &&mut Ended| ended.followed.ritual.id == ritual;
        let Some(ended) = self.ended.iter_mut().find(is_revised) else {
            return;
        };
        // An early success may be that of another ritual, which began before the observer came.
        if ended.awaits_levels() && outcome == Outcome::Failed && !ended.was_short() {
            ended
                .end
                .report(Code::SuccessWithoutRise, &mut notes.findings);
        }
        // A late result is no missing result. A level, which comes next, leaves a missing result
        // missing.
        if ended.outcome == Outcome::TimedOut && outcome != Outcome::Succeeded {
            ended.moved_on = false;
        }
        ended.outcome = outcome;
        self.list_awaited();
    }

    /// Notes a `plv` that bears out a success. The state may have counted on it already, and then
    /// tells no change.
    fn confirm_success(&mut self, player: PlayerId, level: Level, notes: &mut Notes) {
        if let Some(ended) = self.last_ended_with(player)
            && ended.awaits_levels()
            && ended.followed.ritual.level.next() == Some(level)
        {
            ended.raise(notes);
            self.list_awaited();
        }
    }

    /// Finds the ritual behind a `plv` that has changed a player's level.
    fn level_told(&mut self, player: &Player, from: Level, context: &mut Context<'_>) {
        if from.next() != player.level {
            // The state may have counted on a success that this line denies.
            let is_denial = self.last_ended_with(player.id).is_some_and(|ended| {
                !ended.followed.raised && Some(ended.followed.ritual.level) == player.level
            });
            if !is_denial {
                context.report(Code::LevelWithoutRitual);
            }
        } else if let Some(followed) = self.running_with(player) {
            followed.raised = true;
        } else if let Some(ended) = self.last_ended_with(player.id)
            && (!ended.followed.raised || ended.followed.ritual.level == from)
        {
            ended.raise(context.notes);
            self.list_awaited();
        } else if !self.rose_beside_ritual(player, from, context) {
            if self.unexplained.len() == MOST_UNEXPLAINED {
                self.settle_rises(&mut context.notes.findings);
            }
            self.unexplained.push(UnexplainedRise {
                position: player.position,
                has_walked: player.trail != Trail::default(),
                quote: context.quote(),
            });
        }
    }

    /// Whether a ritual that did not list this player has just succeeded on its tile, at its level.
    fn rose_beside_ritual(&self, player: &Player, from: Level, context: &Context<'_>) -> bool {
        const RESULT_LINES: u32 = 16;
        self.ended.back().is_some_and(|ended| {
            let ritual = &ended.followed.ritual;
            ended.outcome == Outcome::Succeeded
                && player.position == Some(ritual.position)
                && ritual.level == from
                && context.is_within(RESULT_LINES, ended.end.line)
        })
    }

    /// Judges the first `bct` of a tile since a ritual succeeded there.
    fn judge_leftovers(&mut self, tile: &ToldTile, context: &mut Context<'_>) {
        for ended in &mut self.ended {
            if ended.tile_told || ended.followed.ritual.position != tile.position {
                continue;
            }
            ended.tile_told = true;
            if !ended.followed.raised {
                continue;
            }
            if tile.lost_stones() {
                context.notes.disprove(Code::StonesKept);
            } else if ended.followed.stones.are_kept_in(tile) {
                context.suspect(Code::StonesKept);
            }
        }
    }

    #[inline]
    fn touch_stones(&mut self, taker: &Player) {
        if let Some(position) = taker.position
            && let Some(here) = self.running.get_mut(&position)
        {
            for followed in here {
                followed.stones.touch();
            }
        }
    }

    /// Once its players have played on for a ritual's length, nothing more will be said of a
    /// ritual.
    #[inline]
    fn acted(&mut self, world: &WorldState, player: PlayerId, notes: &mut Notes) {
        let is_overdue = |oldest: &Ended| world.now().tick - oldest.tick > f64::from(RITUAL_TICKS);
        if !self.awaited.contains(&player) && !self.ended.front().is_some_and(is_overdue) {
            return;
        }
        let awaits_player = |ended: &&mut Ended| ended.awaited().contains(&player);
        if let Some(ended) = self.ended.iter_mut().find(awaits_player) {
            ended.moved_on = true;
        }
        if let Some(oldest) = self.ended.pop_front_if(|oldest| is_overdue(oldest)) {
            oldest.judge(notes);
        }
        self.list_awaited();
    }

    #[cold]
    fn list_awaited(&mut self) {
        self.awaited.clear();
        self.awaited
            .extend(self.ended.iter().flat_map(Ended::awaited));
    }

    fn running_with(&mut self, player: &Player) -> Option<&mut Followed> {
        let id = player.ritual?;
        let mut running = self.running.values_mut().flatten();
        running.find(|followed| followed.ritual.id == id)
    }

    fn last_ended_with(&mut self, player: PlayerId) -> Option<&mut Ended> {
        let mut newest_first = self.ended.iter_mut().rev();
        newest_first.find(|ended| ended.followed.ritual.players.contains(&player))
    }
}
