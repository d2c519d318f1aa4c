//! The rituals under way: how they start (`pic`), and how long their result is waited for.

mod results;

use std::collections::VecDeque;

use protocol::{Ids, Level, MapSize, PlayerId, Position};

use super::WorldState;
use super::pauses::JITTER_SECONDS;
use crate::rules::RITUAL_TICKS;
use crate::{Code, Event, Limit, Observer, Outcome, Ritual, RitualId};
use results::EndedRituals;
pub(super) use results::LevelChange;

/// A result may be late by this many ticks, plus [`JITTER_SECONDS`] of the network's making.
const GRACE_TICKS: f64 = 30.0;
/// A server whose latest result was late is given this many times as long for the next one.
const SLOW_SERVER_MARGIN: f64 = 1.2;
/// A result later than this is from a paused server, and not a slow one.
const LONGEST_WAIT_TICKS: f64 = 5.0 * RITUAL_TICKS as f64;

/// The rituals under way, and those that have ended but that later lines may still be about.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rituals {
    /// The rituals under way, oldest first, and so in order of id.
    pub running: VecDeque<Ritual>,
    started_count: u32,
    /// How long to wait for a result, if the server runs slower than its time unit says.
    slow_server_ticks: Option<f64>,
    ended: EndedRituals,
}

impl Rituals {
    /// Returns a ritual that is under way.
    pub fn get(&self, id: RitualId) -> Option<&Ritual> {
        let index = self.index_of(id)?;
        Some(&self.running[index])
    }

    /// Returns roughly how much memory this holds.
    pub fn bytes(&self) -> usize {
        self.running.len() * size_of::<Ritual>() + self.ended.bytes()
    }

    fn index_of(&self, id: RitualId) -> Option<usize> {
        self.running
            .binary_search_by_key(&id, |ritual| ritual.id)
            .ok()
    }

    /// Learns how long to wait for the next result from how long a whole ritual has taken.
    fn note_duration(&mut self, ticks: f64) {
        let is_late = ticks > f64::from(RITUAL_TICKS) + GRACE_TICKS;
        self.slow_server_ticks = if is_late {
            Some((ticks * SLOW_SERVER_MARGIN).min(LONGEST_WAIT_TICKS))
        } else {
            None
        };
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

    /// Handles a `pic`.
    pub(super) fn start_ritual(
        &mut self,
        position: Position,
        told_level: Level,
        ids: Ids<'_>,
        observer: &mut impl Observer,
    ) {
        if !self.check_on_map(position, observer) {
            return;
        }
        if self.rituals.running.len() == Limit::RITUALS {
            self.exceed(Limit::Rituals, observer);
            return;
        }
        self.note_change();
        let id = RitualId(self.rituals.started_count);
        self.rituals.started_count = id.0.saturating_add(1);
        let players = self.add_participants(id, position, ids, observer);
        let level = match players.first() {
            Some(&leader) => self.starting_level(leader, told_level, observer),
            None => told_level,
        };
        self.dialect.sibur.ritual_started(position, level);
        // From now on, these players' levels are about the new ritual.
        self.rituals.ended.forget_those_of(&players);
        let ritual = Ritual {
            id,
            position,
            level,
            players: players.into(),
            started: self.now,
            told_level,
            has_raised_a_level: false,
            paused_ticks: 0.0,
        };
        self.rituals.running.push_back(ritual.clone());
        observer.event(self, Event::RitualStarted(&ritual));
    }

    /// Ends the rituals whose result is too late, so that their players are free again.
    #[inline]
    pub(super) fn give_up_overdue_rituals(&mut self, observer: &mut impl Observer) {
        while let Some(oldest) = self.rituals.running.front()
            && self.now.tick > self.result_overdue_at(oldest)
            && !self.may_be_paused()
        {
            self.end_ritual(0, Outcome::TimedOut, observer);
        }
    }

    /// Removes the rituals that were told before the map's size and lie off the map.
    pub(super) fn remove_rituals_outside(&mut self, size: MapSize) {
        self.rituals
            .running
            .retain(|ritual| size.contains(ritual.position));
        for player in self.players.iter_mut() {
            if let Some(id) = player.ritual
                && self.rituals.get(id).is_none()
            {
                player.ritual = None;
            }
        }
    }

    /// Returns the tick at which a ritual without a result is given up.
    #[inline]
    fn result_overdue_at(&self, ritual: &Ritual) -> f64 {
        let expected_ticks = self
            .rituals
            .slow_server_ticks
            .unwrap_or(f64::from(RITUAL_TICKS));
        ritual.started.tick
            + ritual.paused_ticks
            + expected_ticks
            + GRACE_TICKS
            + JITTER_SECONDS * self.ticks_per_second()
    }

    /// Puts the players that a `pic` names into its ritual, and returns each living one once.
    fn add_participants(
        &mut self,
        ritual: RitualId,
        position: Position,
        ids: Ids<'_>,
        observer: &mut impl Observer,
    ) -> Vec<PlayerId> {
        let mut participants = Vec::new();
        for id in ids {
            let Some(index) = self.find_or_add_player(id, observer) else {
                continue;
            };
            let player = &mut self.players[index];
            let is_named_twice = player.ritual == Some(ritual);
            if is_named_twice {
                continue;
            }
            player.ritual = Some(ritual);
            if player.position.is_none() {
                player.position = Some(position);
                self.ejects.confirm_position(player);
            }
            participants.push(id);
        }
        participants
    }

    /// Returns the level from which a ritual starts. Depending on the server, its `pic` tells
    /// either that level or the next.
    fn starting_level(
        &mut self,
        leader: PlayerId,
        told: Level,
        observer: &mut impl Observer,
    ) -> Level {
        let rose_untold = self.judge_ritual_by_next_one(leader, told, observer);
        if let Some(index) = self.players.index_of(leader)
            && self.players[index].tracking.awaits_level
        {
            self.infer_awaited_levels(index, observer);
        }
        let held = self.players.get(leader).and_then(|player| player.level);
        if !rose_untold && held.and_then(Level::next) == Some(told) {
            self.dialect.ritual_names_target = true;
        }
        if self.dialect.ritual_names_target
            && held != Some(told)
            && let Some(level_below) = Level::new(u32::from(told.get()) - 1)
        {
            observer.finding(Code::RitualTargetLevel);
            return level_below;
        }
        told
    }
}
