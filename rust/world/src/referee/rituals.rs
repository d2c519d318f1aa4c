//! Rituals and levels against the rules.

use std::collections::VecDeque;

use foldhash::HashMap;
use protocol::{Message, PlayerId, Position, Request};

use super::{Quote, Sheet};
use crate::rules::{RITUAL_TICKS, ritual_needs};
use crate::{Code, Event, Findings, Outcome, Player, Ritual, RitualId, WorldState};

const ENDED_KEPT: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Rituals {
    running: HashMap<Position, Vec<Running>>,
    ended: VecDeque<Ended>,
    /// The players whom any of `ended` awaits. Every action is held against them, so they are kept at hand.
    awaited: Vec<PlayerId>,
    /// Rises outside any ritual, which a `pie` right after them would excuse.
    unexplained: Vec<(Option<Position>, Quote)>,
}

#[derive(Debug)]
struct Running {
    ritual: Ritual,
    start: Quote,
    lacked_stones: bool,
    /// Nothing has left the tile since the start, so what it lacks now it lacked then.
    untouched: bool,
    raised: bool,
}

/// A ritual that has raised nobody yet.
#[derive(Debug)]
struct Ended {
    running: Running,
    outcome: Outcome,
    tick: f64,
    /// One of its players has acted since, so the server has not merely stalled.
    moved_on: bool,
    /// The observer has had to ask for its levels.
    asked: bool,
}

impl Rituals {
    #[inline]
    pub fn message(&mut self, world: &WorldState, message: &Message<'_>, sheet: &mut Sheet<'_>) {
        match *message {
            Message::Tile { position, stock } => {
                for running in self.running.get_mut(&position).into_iter().flatten() {
                    running.untouched &= world
                        .tile(position)
                        .is_some_and(|before| stock.covers(before));
                    let lacks = ritual_needs(running.ritual.level)
                        .is_some_and(|needs| !stock.covers(&needs.stones));
                    // Near the end, the stones may be used up before the result is told.
                    let early = world.now().tick - running.ritual.started.tick
                        < f64::from(RITUAL_TICKS / 2);
                    running.lacked_stones |= running.untouched && lacks && early;
                }
            }
            Message::RitualEnded { position, .. } => {
                self.unexplained.retain(|(at, _)| *at != Some(position))
            }
            Message::PlayerLevel { .. } => {}
            _ if !self.unexplained.is_empty() => self.settle_levels(sheet.findings),
            _ => {}
        }
    }

    #[inline]
    pub fn event(&mut self, world: &WorldState, event: Event<'_>, sheet: &mut Sheet<'_>) {
        match event {
            Event::Took { player, .. } => {
                let here = player
                    .position
                    .and_then(|position| self.running.get_mut(&position));
                here.into_iter()
                    .flatten()
                    .for_each(|running| running.untouched = false);
                self.acted(world, player, sheet);
            }
            Event::Moved { player, .. } | Event::Broadcast { player, .. } => {
                self.acted(world, player, sheet)
            }
            Event::RitualStarted(ritual) => {
                ritual
                    .players
                    .first()
                    .and_then(|id| world.player(*id))
                    .into_iter()
                    .for_each(|it| self.acted(world, it, sheet));
                self.start(world, ritual, sheet);
            }
            Event::RitualEnded { ritual, outcome } => self.end(world, ritual, outcome, sheet),
            Event::RitualRevised { ritual, outcome } => self.revise(ritual, outcome),
            Event::Leveled { player, from } => {
                self.level(player, from.next() == player.level, sheet)
            }
            _ => {}
        }
        if matches!(
            event,
            Event::RitualEnded { .. } | Event::RitualRevised { .. } | Event::Leveled { .. }
        ) {
            self.list_awaited();
        }
    }

    pub fn asked(&mut self, request: Request, overdue: f64, findings: &mut Findings) {
        let Request::Level(player) = request else {
            return;
        };
        let awaits_levels = |it: &&mut Ended| {
            it.outcome == Outcome::Succeeded && !it.running.raised && it.tick <= overdue
        };
        if let Some(ended) = self
            .ended_with(player)
            .filter(awaits_levels)
            .filter(|ended| !ended.asked)
        {
            ended.asked = true;
            ended.running.start.blame(Code::UntoldLevel, findings);
        }
    }

    pub fn finish(&mut self, findings: &mut Findings) {
        self.settle_levels(findings);
        self.ended.drain(..).for_each(|ended| ended.judge(findings));
    }

    fn settle_levels(&mut self, findings: &mut Findings) {
        self.unexplained
            .drain(..)
            .for_each(|(_, quote)| quote.blame(Code::LevelWithoutRitual, findings));
    }

    fn start(&mut self, world: &WorldState, ritual: &Ritual, sheet: &mut Sheet<'_>) {
        let lacks = sheet
            .freshness
            .tile(world, ritual.position)
            .zip(ritual_needs(ritual.level));
        let lacked_stones = lacks.is_some_and(|(tile, needs)| !tile.covers(&needs.stones));
        let running = Running {
            ritual: ritual.clone(),
            start: sheet.quote(),
            lacked_stones,
            untouched: true,
            raised: false,
        };
        self.running
            .entry(ritual.position)
            .or_default()
            .push(running);
    }

    fn end(
        &mut self,
        world: &WorldState,
        ritual: &Ritual,
        outcome: Outcome,
        sheet: &mut Sheet<'_>,
    ) {
        let Some(here) = self.running.get_mut(&ritual.position) else {
            return;
        };
        let Some(index) = here
            .iter()
            .position(|running| running.ritual.id == ritual.id)
        else {
            return;
        };
        let running = here.swap_remove(index);
        if here.is_empty() {
            self.running.remove(&ritual.position);
        }
        if running.raised {
            return running.judge_success(sheet.findings);
        }
        if self.ended.len() == ENDED_KEPT
            && let Some(oldest) = self.ended.pop_front()
        {
            oldest.judge(sheet.findings);
        }
        self.ended.push_back(Ended {
            running,
            outcome,
            tick: world.now().tick,
            moved_on: false,
            asked: false,
        });
    }

    fn revise(&mut self, ritual: RitualId, outcome: Outcome) {
        if let Some(ended) = self
            .ended
            .iter_mut()
            .find(|ended| ended.running.ritual.id == ritual)
        {
            // A level, which comes next, leaves a missing result missing.
            ended.moved_on &= ended.outcome != Outcome::TimedOut || outcome == Outcome::Succeeded;
            ended.outcome = outcome;
        }
    }

    fn level(&mut self, player: &Player, by_one: bool, sheet: &mut Sheet<'_>) {
        if !by_one {
            return sheet.add(Code::LevelWithoutRitual);
        }
        let mut running = self.running.values_mut().flatten();
        if let Some(running) = player
            .ritual
            .and_then(|id| running.find(|running| running.ritual.id == id))
        {
            running.raised = true;
        } else if let Some(ended) = self.ended_with(player.id) {
            if !std::mem::replace(&mut ended.running.raised, true) {
                ended.running.judge_success(sheet.findings);
            }
        } else {
            if self.unexplained.len() == crate::Limit::PLAYERS {
                self.settle_levels(sheet.findings);
            }
            self.unexplained.push((player.position, sheet.quote()));
        }
    }

    /// Once its players have played on for a ritual's length, nothing more will be said of a ritual.
    #[inline]
    fn acted(&mut self, world: &WorldState, player: &Player, sheet: &mut Sheet<'_>) {
        let is_overdue = |oldest: &Ended| world.now().tick - oldest.tick > f64::from(RITUAL_TICKS);
        if !self.awaited.contains(&player.id) && !self.ended.front().is_some_and(is_overdue) {
            return;
        }
        if let Some(ended) = self
            .ended
            .iter_mut()
            .find(|ended| ended.awaited().contains(&player.id))
        {
            ended.moved_on = true;
        }
        if let Some(oldest) = self.ended.pop_front_if(|oldest| is_overdue(oldest)) {
            oldest.judge(sheet.findings);
        }
        self.list_awaited();
    }

    #[cold]
    fn list_awaited(&mut self) {
        self.awaited.clear();
        self.awaited
            .extend(self.ended.iter().flat_map(Ended::awaited));
    }

    fn ended_with(&mut self, player: PlayerId) -> Option<&mut Ended> {
        self.ended
            .iter_mut()
            .rev()
            .find(|ended| ended.running.ritual.players.contains(&player))
    }
}

impl Running {
    fn judge_success(&self, findings: &mut Findings) {
        if self.lacked_stones {
            self.start.blame(Code::RitualWithoutStones, findings);
        }
        if ritual_needs(self.ritual.level)
            .is_some_and(|needs| self.ritual.players.len() < needs.players as usize)
        {
            self.start.blame(Code::RitualWithoutPlayers, findings);
        }
    }
}

impl Ended {
    fn awaited(&self) -> &[PlayerId] {
        if self.moved_on || self.running.raised {
            &[]
        } else {
            &self.running.ritual.players
        }
    }

    fn judge(self, findings: &mut Findings) {
        match self.outcome {
            _ if self.running.raised || self.asked || !self.moved_on => {}
            Outcome::TimedOut => self.running.start.blame(Code::MissingResult, findings),
            Outcome::Succeeded => {
                self.running.start.blame(Code::UntoldLevel, findings);
                self.running.judge_success(findings);
            }
            Outcome::Failed => {}
        }
    }
}
