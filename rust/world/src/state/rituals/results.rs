//! How a ritual ends (`pie`), and how later lines can correct its outcome.
//!
//! Servers spell a result in many ways, get it wrong, or send none. So an outcome is only
//! *claimed* until one of the ritual's players is told to have gained a level.

use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{Level, PlayerId, Position, RitualReport};

use super::GRACE_TICKS;
use crate::rules::RITUAL_TICKS;
use crate::{Code, Event, Observer, Outcome, Ritual, WorldState};

/// A result within this many lines of another for its tile repeats it.
const REPEAT_LINES: u32 = 32;
/// How many ended rituals stay open to later evidence.
const ENDED_KEPT: usize = 64;

/// What a `plv` says of a player's level.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::state) enum LevelChange {
    Rose,
    Stayed,
}

/// The latest rituals to have ended.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct EndedRituals {
    /// Those whose outcome no level has confirmed yet, newest first.
    unconfirmed: VecDeque<Unconfirmed>,
    /// Those that were given up and whose result may still come, newest first.
    given_up: VecDeque<GivenUp>,
    /// The latest result, if its ritual ran to its end.
    last_result: Option<ResultLine>,
}

#[derive(Clone, Debug, PartialEq)]
struct Unconfirmed {
    ritual: Ritual,
    outcome: Outcome,
    /// The players whose level has not been told since the end.
    untold: Vec<PlayerId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct GivenUp {
    position: Position,
    /// The tick at which it started, moved on by the length of any pause.
    start_tick: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ResultLine {
    position: Position,
    line: u32,
}

impl Unconfirmed {
    fn includes(&self, id: PlayerId) -> bool {
        self.ritual.players.contains(&id)
    }
}

impl EndedRituals {
    /// Stops waiting for evidence on the rituals in which any of these players took part.
    pub fn forget_those_of(&mut self, players: &[PlayerId]) {
        self.unconfirmed
            .retain(|ended| !players.iter().any(|id| ended.includes(*id)));
    }

    /// Returns roughly how much memory this holds.
    pub fn bytes(&self) -> usize {
        self.unconfirmed.len() * size_of::<Unconfirmed>()
    }

    /// Returns the index of a player's latest unconfirmed ritual.
    fn latest_of(&self, id: PlayerId) -> Option<usize> {
        self.unconfirmed.iter().position(|ended| ended.includes(id))
    }

    /// Returns the index of the oldest unconfirmed ritual on a tile that has had no result.
    fn oldest_timed_out_on(&self, position: Position) -> Option<usize> {
        self.unconfirmed.iter().rposition(|ended| {
            ended.outcome == Outcome::TimedOut && ended.ritual.position == position
        })
    }

    fn add_unconfirmed(&mut self, ritual: Ritual, outcome: Outcome) {
        self.unconfirmed.truncate(ENDED_KEPT - 1);
        self.unconfirmed.push_front(Unconfirmed {
            untold: ritual.players.to_vec(),
            ritual,
            outcome,
        });
    }

    fn add_given_up(&mut self, ritual: &Ritual) {
        self.given_up.truncate(ENDED_KEPT - 1);
        self.given_up.push_front(GivenUp {
            position: ritual.position,
            start_tick: ritual.started.tick + ritual.paused_ticks,
        });
    }

    fn take_given_up(&mut self, position: Position) -> Option<GivenUp> {
        let index = self
            .given_up
            .iter()
            .position(|ritual| ritual.position == position)?;
        self.given_up.remove(index)
    }
}

impl WorldState {
    /// Handles a `pie`.
    pub(in crate::state) fn apply_result(
        &mut self,
        position: Position,
        report: RitualReport,
        observer: &mut impl Observer,
    ) {
        if !self.check_on_map(position, observer) {
            return;
        }
        self.note_change();
        match report {
            RitualReport::Number(0 | 1) => {}
            RitualReport::Number(_) => {
                self.dialect.result_is_level = true;
                observer.finding(Code::RitualResultSpelling);
            }
            RitualReport::Word { .. } | RitualReport::Unreadable => {
                observer.finding(Code::RitualResultSpelling);
            }
        }
        match self.ritual_ending_on(position) {
            Some(index) => self.apply_timely_result(index, report, observer),
            None => self.apply_late_result(position, report, observer),
        }
    }

    /// Returns the index of the running ritual that a result for this tile is about.
    ///
    /// That is one whose players have gained a level, or else the oldest that its leader has not
    /// left for a later one.
    pub(in crate::state) fn ritual_ending_on(&self, position: Position) -> Option<usize> {
        let rituals = self.rituals().enumerate();
        let on_tile = rituals.filter(|(_, ritual)| ritual.position == position);
        // False sorts before true, and the first of equals wins.
        let (index, _) = on_tile
            .min_by_key(|(_, ritual)| (!ritual.has_raised_a_level, self.has_leader_left(ritual)))?;
        Some(index)
    }

    /// Returns the players of the latest unconfirmed ritual in which this player took part.
    pub(in crate::state) fn players_of_last_ritual(&self, id: PlayerId) -> Arc<[PlayerId]> {
        let ended = &self.rituals.ended;
        match ended.latest_of(id) {
            Some(index) => Arc::clone(&ended.unconfirmed[index].ritual.players),
            None => Arc::default(),
        }
    }

    /// Learns how a player's ritual went from its level, which has just been told again.
    pub(in crate::state) fn judge_ritual_by_level(
        &mut self,
        player_index: usize,
        change: LevelChange,
        observer: &mut impl Observer,
    ) {
        let player = &self.players[player_index];
        if let Some(id) = player.ritual
            && let Some(index) = self.rituals.index_of(id)
        {
            if change == LevelChange::Rose {
                self.rituals.running[index].has_raised_a_level = true;
            }
            return;
        }
        let Some(index) = self.rituals.ended.latest_of(player.id) else {
            return;
        };
        if change == LevelChange::Rose {
            self.revise_outcome(index, Outcome::Succeeded, observer);
            self.rituals.ended.unconfirmed.remove(index);
            return;
        }
        // One player may have been ejected, so it takes all the living to disprove a success.
        let ended = &mut self.rituals.ended.unconfirmed[index];
        ended
            .untold
            .retain(|id| *id != player.id && self.players.get(*id).is_some());
        if ended.untold.is_empty() && ended.outcome == Outcome::Succeeded {
            self.revise_outcome(index, Outcome::Failed, observer);
        }
    }

    /// Tests a player's last claimed success against the level in the `pic` of its next ritual.
    ///
    /// Returns whether that level is higher, so that the player has risen with no `plv`.
    pub(super) fn judge_ritual_by_next_one(
        &mut self,
        leader: PlayerId,
        next_told_level: Level,
        observer: &mut impl Observer,
    ) -> bool {
        let unconfirmed = &self.rituals.ended.unconfirmed;
        let is_claimed_success =
            |ended: &Unconfirmed| ended.outcome == Outcome::Succeeded && ended.includes(leader);
        let Some(index) = unconfirmed.iter().position(is_claimed_success) else {
            return false;
        };
        let has_risen = next_told_level > unconfirmed[index].ritual.told_level;
        if !has_risen {
            self.revise_outcome(index, Outcome::Failed, observer);
        }
        has_risen
    }

    /// Ends the running ritual at `index`. A level that it has raised overrules what is claimed.
    #[cold]
    pub(super) fn end_ritual(
        &mut self,
        index: usize,
        claimed: Outcome,
        observer: &mut impl Observer,
    ) {
        let Some(ritual) = self.rituals.running.remove(index) else {
            return;
        };
        self.release_players(&ritual);
        if claimed == Outcome::TimedOut {
            self.rituals.ended.add_given_up(&ritual);
            if ritual.has_raised_a_level {
                observer.finding(Code::MissingResult);
            }
        }
        let outcome = if ritual.has_raised_a_level {
            Outcome::Succeeded
        } else {
            claimed
        };
        let event = Event::RitualEnded {
            ritual: &ritual,
            outcome,
        };
        observer.event(self, event);
        if ritual.has_raised_a_level {
            return;
        }
        match outcome {
            Outcome::Succeeded => self.await_levels(&ritual, observer),
            Outcome::Failed => self.dialect.sibur.stop_watching(ritual.position),
            Outcome::TimedOut => {}
        }
        self.rituals.ended.add_unconfirmed(ritual, outcome);
    }

    fn has_leader_left(&self, ritual: &Ritual) -> bool {
        let leader = ritual.players.first().and_then(|id| self.player(*id));
        leader.is_some_and(|leader| leader.ritual != Some(ritual.id))
    }

    /// Returns what a result says of a ritual that started from `level`.
    fn claimed_outcome(&self, report: RitualReport, level: Level) -> Outcome {
        let is_success = match report {
            RitualReport::Number(level_after) if self.dialect.result_is_level => {
                level_after > u32::from(level.get())
            }
            RitualReport::Number(flag) => flag == 1,
            RitualReport::Word { success } => success,
            RitualReport::Unreadable => false,
        };
        if is_success {
            Outcome::Succeeded
        } else {
            Outcome::Failed
        }
    }

    /// Handles the result of the running ritual at `index`.
    fn apply_timely_result(
        &mut self,
        index: usize,
        report: RitualReport,
        observer: &mut impl Observer,
    ) {
        let ritual = &self.rituals.running[index];
        let claimed = self.claimed_outcome(report, ritual.level);
        // A failure says nothing of how long rituals take. It may even be the result of another
        // ritual, which began before this observer came.
        let ran_to_its_end = claimed == Outcome::Succeeded || ritual.has_raised_a_level;
        if ran_to_its_end {
            let ticks = self.now.tick - ritual.started.tick - ritual.paused_ticks;
            self.rituals.ended.last_result = Some(ResultLine {
                position: ritual.position,
                line: self.now.line,
            });
            self.rituals.note_duration(ticks);
        } else {
            self.rituals.ended.last_result = None;
        }
        self.end_ritual(index, claimed, observer);
    }

    /// Handles a result for a tile on which no ritual is running, though one may have been given
    /// up.
    fn apply_late_result(
        &mut self,
        position: Position,
        report: RitualReport,
        observer: &mut impl Observer,
    ) {
        let given_up = self.rituals.ended.take_given_up(position);
        if let Some(given_up) = given_up {
            self.rituals
                .note_duration(self.now.tick - given_up.start_tick);
        }
        if let Some(index) = self.rituals.ended.oldest_timed_out_on(position) {
            let ritual = self.rituals.ended.unconfirmed[index].ritual.clone();
            let claimed = self.claimed_outcome(report, ritual.level);
            self.revise_outcome(index, claimed, observer);
            if claimed == Outcome::Succeeded {
                self.await_levels(&ritual, observer);
            }
            return;
        }
        // If a ritual was given up here, its levels have come first and have settled it.
        if given_up.is_none() && self.is_result_unexplained(position) {
            observer.finding(Code::ResultWithoutRitual);
        }
    }

    /// Returns whether a result with no ritual is the server's fault. A late joiner rightly sees
    /// the end of the rituals that began before it came.
    fn is_result_unexplained(&self, position: Position) -> bool {
        let is_repeat = self.rituals.ended.last_result.is_some_and(|last| {
            last.position == position && self.now.line - last.line <= REPEAT_LINES
        });
        let one_second = self.ticks_per_second();
        let earlier_rituals_end = f64::from(RITUAL_TICKS) + GRACE_TICKS + one_second;
        is_repeat || self.now.tick > earlier_rituals_end
    }

    fn release_players(&mut self, ritual: &Ritual) {
        for id in ritual.players.iter() {
            let Some(player) = self.players.get_mut(*id) else {
                continue;
            };
            if player.ritual == Some(ritual.id) {
                player.ritual = None;
            }
            if !self.dialect.hungers_in_rituals {
                // Its hunger may have stood still meanwhile, which must not pass for a pause.
                player.tracking.food_changed_at = self.now.tick;
            }
        }
    }

    /// Changes the outcome of the unconfirmed ritual at `index`, if it has another.
    fn revise_outcome(&mut self, index: usize, outcome: Outcome, observer: &mut impl Observer) {
        let ended = &mut self.rituals.ended.unconfirmed[index];
        if ended.outcome == outcome {
            return;
        }
        ended.outcome = outcome;
        let ritual = ended.ritual.clone();
        if outcome == Outcome::Failed {
            self.take_back_levels(&ritual);
        }
        let event = Event::RitualRevised {
            ritual: ritual.id,
            outcome,
        };
        observer.event(self, event);
    }
}
