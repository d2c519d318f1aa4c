//! Rituals. Servers spell results every way or not at all, so levels have the last word.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{Ids, Level, MapSize, PlayerId, Position, RitualReport};

use super::pulse::JITTER_SECONDS;
use super::{Map, WorldState};
use crate::rules::RITUAL_TICKS;
use crate::{Code, Event, Limit, Observer, Outcome, Player, Ritual, RitualId};

/// A result may be late by this many ticks, plus [`JITTER_SECONDS`] of the network's making.
const GRACE_TICKS: f64 = 30.0;

/// A result later than this is from a paused server, and not a slow one.
const MOST_PATIENCE: f64 = 5.0 * RITUAL_TICKS as f64;
/// A result within this many lines of another for its tile repeats it.
const REPEAT_LINES: u32 = 32;
/// How many ended rituals stay open to later evidence.
const ENDED_KEPT: usize = 64;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rituals {
    /// Oldest first, and so in order of id.
    pub running: VecDeque<Ritual>,
    /// Newest first: those whose outcome no level has confirmed yet.
    unconfirmed: VecDeque<Unconfirmed>,
    started: u32,
    /// Newest first: the tile and the start of each that was given up, and whose result may still come.
    overdue: VecDeque<(Position, f64)>,
    /// How long to wait on a server that runs slower than its time unit, going by its latest result.
    patience: f64,
    /// The tile and the line of the latest result that ended a ritual.
    last_result: Option<(Position, u32)>,
}

#[derive(Clone, Debug, PartialEq)]
struct Unconfirmed {
    ritual: Ritual,
    outcome: Outcome,
    /// The players whose level has not been told since the end.
    untold: Vec<PlayerId>,
}

impl Rituals {
    pub fn get(&self, id: RitualId) -> Option<&Ritual> {
        self.index_of(id).map(|index| &self.running[index])
    }

    pub fn retain_on(&mut self, size: MapSize, players: &mut Map<PlayerId, Player>) {
        self.running.retain(|ritual| size.contains(ritual.position));
        for player in players.values_mut() {
            player.ritual.take_if(|id| self.get(*id).is_none());
        }
    }

    pub fn bytes(&self) -> usize {
        (self.running.len() + self.unconfirmed.len()) * size_of::<Unconfirmed>()
    }

    fn took(&mut self, ticks: f64) {
        let is_late = ticks > f64::from(RITUAL_TICKS) + GRACE_TICKS;
        self.patience = if is_late {
            (ticks * 1.2).min(MOST_PATIENCE)
        } else {
            0.0
        };
    }

    fn index_of(&self, id: RitualId) -> Option<usize> {
        self.running
            .binary_search_by_key(&id, |ritual| ritual.id)
            .ok()
    }
}

impl WorldState {
    /// Returns the tick from which a ritual without a result should no longer be shown.
    #[inline]
    pub fn ritual_deadline(&self, ritual: &Ritual) -> f64 {
        if self.shows_hunger() {
            // Unless the game is paused, a line will soon come and end the ritual.
            return f64::INFINITY;
        }
        self.result_overdue_at(ritual)
    }

    /// Returns the players of the latest ritual of this player's that no level has confirmed.
    pub(super) fn companions_in_last_ritual(&self, id: PlayerId) -> Arc<[PlayerId]> {
        for ended in &self.rituals.unconfirmed {
            if ended.ritual.players.contains(&id) {
                return Arc::clone(&ended.ritual.players);
            }
        }
        Arc::default()
    }

    /// Returns the tick at which a ritual without a result is given up.
    #[inline]
    fn result_overdue_at(&self, ritual: &Ritual) -> f64 {
        ritual.started.tick
            + ritual.paused_ticks
            + f64::from(RITUAL_TICKS).max(self.rituals.patience)
            + GRACE_TICKS
            + JITTER_SECONDS * self.ticks_per_second()
    }

    /// The ritual that a result for this tile is about: one whose players rose, else the oldest that
    /// they have not left for a later one.
    pub(super) fn ritual_ending_on(&self, position: Position) -> Option<usize> {
        let here = self
            .rituals
            .running
            .iter()
            .enumerate()
            .filter(|(_, ritual)| ritual.position == position);
        let is_left = |ritual: &Ritual| {
            ritual
                .players
                .first()
                .and_then(|id| self.player(*id))
                .is_some_and(|it| it.ritual != Some(ritual.id))
        };
        here.min_by_key(|(_, ritual)| (!ritual.raised, is_left(ritual)))
            .map(|(index, _)| index)
    }

    pub(super) fn start_ritual(
        &mut self,
        position: Position,
        told: Level,
        ids: Ids<'_>,
        observer: &mut impl Observer,
    ) {
        if !self.on_map(position, observer) {
            return;
        }
        if self.rituals.running.len() == Limit::RITUALS {
            return self.exceed(Limit::Rituals, observer);
        }
        self.note_change();
        let id = RitualId(self.rituals.started);
        self.rituals.started = id.0.saturating_add(1);
        let mut players = Vec::new();
        for player in ids {
            let Some(index) = self.placed(player, observer) else {
                continue;
            };
            if self.players[index].ritual.replace(id) != Some(id) {
                if self.players[index].position.is_none() {
                    self.players[index].position = Some(position);
                    self.ejects.confirm(&mut self.players[index]);
                }
                players.push(player);
            }
        }
        let level = self.starting_level(players.first().copied(), told, observer);
        self.sibur.ritual_started(position, level);
        self.rituals
            .unconfirmed
            .retain(|ended| !ended.ritual.players.iter().any(|id| players.contains(id)));
        let ritual = Ritual {
            id,
            position,
            level,
            players: players.into(),
            started: self.now,
            told_level: told,
            raised: false,
            paused_ticks: 0.0,
        };
        self.rituals.running.push_back(ritual.clone());
        observer.event(self, Event::RitualStarted(&ritual));
    }

    /// A `pic` gives the level held or the one aimed at, and also shows how its leader's last ritual went.
    fn starting_level(
        &mut self,
        leader: Option<PlayerId>,
        told: Level,
        observer: &mut impl Observer,
    ) -> Level {
        let Some(leader) = leader else { return told };
        let seemed_won = |ended: &Unconfirmed| {
            ended.outcome == Outcome::Succeeded && ended.ritual.players.contains(&leader)
        };
        let last = self.rituals.unconfirmed.iter().position(seemed_won);
        let rose_untold =
            last.is_some_and(|last| self.rituals.unconfirmed[last].ritual.told_level < told);
        if let Some(last) = last.filter(|_| !rose_untold) {
            self.revise(last, Outcome::Failed, observer);
        }
        if let Some((index, _, player)) = self.players.get_full(&leader)
            && player.awaits_level
        {
            self.infer_awaited_levels(index, observer);
        }
        let held = self.players[&leader].level;
        self.habits.ritual_names_target |= !rose_untold && held.and_then(Level::next) == Some(told);
        match Level::new(u32::from(told.get()) - 1)
            .filter(|_| self.habits.ritual_names_target && held != Some(told))
        {
            Some(level) => {
                observer.finding(Code::RitualTargetLevel);
                level
            }
            None => told,
        }
    }

    pub(super) fn report_ritual(
        &mut self,
        position: Position,
        report: RitualReport,
        observer: &mut impl Observer,
    ) {
        if !self.on_map(position, observer) {
            return;
        }
        self.note_change();
        if !matches!(report, RitualReport::Number(0 | 1)) {
            self.habits.result_is_level |= matches!(report, RitualReport::Number(_));
            observer.finding(Code::RitualResultSpelling);
        }
        let result_is_level = self.habits.result_is_level;
        let claimed = |level: Level| {
            let success = match report {
                RitualReport::Number(after) if result_is_level => after > u32::from(level.get()),
                RitualReport::Number(flag) => flag == 1,
                RitualReport::Word { success } => success,
                RitualReport::Unreadable => false,
            };
            if success {
                Outcome::Succeeded
            } else {
                Outcome::Failed
            }
        };
        if let Some(index) = self.ritual_ending_on(position) {
            let (ritual, line) = (&self.rituals.running[index], self.now.line);
            let outcome = claimed(ritual.level);
            // A quick failure may be the end of another, which began before this observer came.
            let ran_its_course = outcome == Outcome::Succeeded || ritual.raised;
            let ticks = self.now.tick - ritual.started.tick - ritual.paused_ticks;
            self.rituals.last_result = ran_its_course.then_some((position, line));
            if ran_its_course {
                self.rituals.took(ticks);
            }
            return self.end_ritual(index, outcome, observer);
        }
        let overdue = self
            .rituals
            .overdue
            .iter()
            .position(|(tile, _)| *tile == position);
        let overdue = overdue.and_then(|index| self.rituals.overdue.remove(index));
        overdue
            .into_iter()
            .for_each(|(_, started)| self.rituals.took(self.now.tick - started));
        let awaited = |ended: &Unconfirmed| {
            ended.outcome == Outcome::TimedOut && ended.ritual.position == position
        };
        let is_repeat = self
            .rituals
            .last_result
            .is_some_and(|(tile, line)| tile == position && self.now.line - line <= REPEAT_LINES);
        match self.rituals.unconfirmed.iter().rposition(awaited) {
            Some(index) => {
                let ritual = self.rituals.unconfirmed[index].ritual.clone();
                let outcome = claimed(ritual.level);
                self.revise(index, outcome, observer);
                if outcome == Outcome::Succeeded {
                    self.await_levels(&ritual, observer);
                }
            }
            // Its levels came first, and have settled it.
            None if overdue.is_some() => {}
            // A late joiner rightly sees the end of rituals that began before it came.
            None if is_repeat
                || self.now.tick
                    > f64::from(RITUAL_TICKS) + GRACE_TICKS + self.ticks_per_second() =>
            {
                observer.finding(Code::ResultWithoutRitual);
            }
            None => {}
        }
    }

    #[inline]
    pub(super) fn expire_rituals(&mut self, observer: &mut impl Observer) {
        while let Some(oldest) = self.rituals.running.front() {
            if self.now.tick <= self.result_overdue_at(oldest) || self.may_be_paused() {
                return;
            }
            self.end_ritual(0, Outcome::TimedOut, observer);
        }
    }

    /// A player's level has been told again, and has risen or not.
    pub(super) fn judge_ritual_by_level(
        &mut self,
        player: usize,
        rose: bool,
        observer: &mut impl Observer,
    ) {
        let Player { id, ritual, .. } = self.players[player];
        if let Some(index) = ritual.and_then(|ritual| self.rituals.index_of(ritual)) {
            self.rituals.running[index].raised |= rose;
            return;
        }
        let Some(index) = self
            .rituals
            .unconfirmed
            .iter()
            .position(|ended| ended.ritual.players.contains(&id))
        else {
            return;
        };
        let ended = &mut self.rituals.unconfirmed[index];
        ended
            .untold
            .retain(|other| *other != id && self.players.contains_key(other));
        if rose {
            self.revise(index, Outcome::Succeeded, observer);
            self.rituals.unconfirmed.remove(index);
        } else if ended.untold.is_empty() && ended.outcome == Outcome::Succeeded {
            self.revise(index, Outcome::Failed, observer);
        }
    }

    #[cold]
    fn end_ritual(&mut self, index: usize, claimed: Outcome, observer: &mut impl Observer) {
        let Some(ritual) = self.rituals.running.remove(index) else {
            return;
        };
        for id in ritual.players.iter() {
            if let Some(player) = self.players.get_mut(id) {
                player.ritual.take_if(|own| *own == ritual.id);
                if !self.pulse.hungers_in_rituals {
                    // Its hunger may have stood still meanwhile.
                    player.food_changed_at = self.now.tick;
                }
            }
        }
        if claimed == Outcome::TimedOut {
            self.rituals.overdue.truncate(ENDED_KEPT - 1);
            self.rituals
                .overdue
                .push_front((ritual.position, ritual.started.tick + ritual.paused_ticks));
        }
        let outcome = if ritual.raised {
            Outcome::Succeeded
        } else {
            claimed
        };
        if ritual.raised && claimed == Outcome::TimedOut {
            observer.finding(Code::MissingResult);
        }
        observer.event(
            self,
            Event::RitualEnded {
                ritual: &ritual,
                outcome,
            },
        );
        if outcome == Outcome::Failed {
            self.sibur.stop_watching(ritual.position);
        }
        if !ritual.raised {
            if outcome == Outcome::Succeeded {
                self.await_levels(&ritual, observer);
            }
            self.rituals.unconfirmed.truncate(ENDED_KEPT - 1);
            self.rituals.unconfirmed.push_front(Unconfirmed {
                untold: ritual.players.to_vec(),
                ritual,
                outcome,
            });
        }
    }

    fn revise(&mut self, index: usize, outcome: Outcome, observer: &mut impl Observer) {
        let ended = &mut self.rituals.unconfirmed[index];
        if std::mem::replace(&mut ended.outcome, outcome) != outcome {
            let revised = ended.ritual.clone();
            if outcome == Outcome::Failed {
                self.take_back_levels(&revised);
            }
            let ritual = revised.id;
            observer.event(self, Event::RitualRevised { ritual, outcome });
        }
    }
}
