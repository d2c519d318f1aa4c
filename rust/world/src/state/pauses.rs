//! Tells a paused game from a quiet one.
//!
//! No message announces a pause. But players get hungry even when they do nothing, so a game
//! stands still if nobody acts and the server answers that a player's food has outlasted a meal,
//! which is the time for which one food keeps a player alive.

use super::WorldState;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, RITUAL_TICKS};

/// A line may be this late on account of the network.
pub(super) const JITTER_SECONDS: f64 = 0.25;
/// A busy player shows itself within a few actions, though a look or a failed take shows nothing.
const QUIET_TICKS: u32 = 4 * ACTION_TICKS;
/// Where hunger is not pushed, it comes to light this much later, when it is asked for.
const POLL_SECONDS: f64 = 1.0;
/// A pause may cost one meal, so it takes this many missed ones to show that hunger is off.
const MEALS_TO_SHOW_NO_HUNGER: f64 = 2.0;

/// When the game last showed that it runs, and whether it is paused now.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pauses {
    /// The tick of the latest line that showed a change in any player.
    last_change: f64,
    /// The tick at which any player's food last ran down.
    last_hunger: Option<f64>,
    /// The tick at which the latest pause ended.
    resumed_at: f64,

    is_paused: bool,
}

impl WorldState {
    /// Returns whether the stream shows that the game stands still. Game time does too, until a
    /// line shows a change.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.pauses.is_paused
    }

    /// Notes that a line has shown a change in a player, which a paused game cannot bring.
    #[inline]
    pub(super) fn note_change(&mut self) {
        let silent_ticks = self.now.tick - self.pauses.last_change;
        if self.pauses.is_paused || silent_ticks > f64::from(FOOD_TICKS) {
            self.end_silence(silent_ticks);
        }
        self.pauses.last_change = self.now.tick;
    }

    /// Notes that a player's food has run down by itself.
    #[inline]
    pub(super) fn note_hunger(&mut self, index: usize) {
        self.pauses.last_hunger = Some(self.now.tick);
        if self.players[index].ritual.is_some() {
            self.dialect.hungers_in_rituals = true;
        }
    }

    /// Notes an inventory that is just as it was, which shows a pause if a meal is overdue.
    pub(super) fn note_unchanged_inventory(&mut self, index: usize) {
        if !self.may_be_paused() {
            return;
        }
        let player = &self.players[index];
        let food = player.food().unwrap_or(0);
        let mut longest_unchanged_ticks = self.longest_meal();
        if player.ritual.is_some() && !self.dialect.hungers_in_rituals {
            longest_unchanged_ticks += f64::from(RITUAL_TICKS);
        }
        let unchanged_since = player.tracking.food_changed_at.max(self.pauses.resumed_at);
        if food > 0 && self.now.tick - unchanged_since > longest_unchanged_ticks {
            self.pauses.is_paused = true;
        }
    }

    /// Returns whether the game has gone quiet though its players get hungry.
    pub(super) fn may_be_paused(&self) -> bool {
        let quiet_ticks = f64::from(QUIET_TICKS) + JITTER_SECONDS * self.ticks_per_second();
        self.now.tick - self.pauses.last_change > quiet_ticks && self.shows_hunger()
    }

    /// Returns whether hunger was at work up to the latest change. Only then does a silence mean
    /// anything: a server may have no hunger, or its operator may have turned it off.
    pub(super) fn shows_hunger(&self) -> bool {
        let Some(last_hunger) = self.pauses.last_hunger else {
            return false;
        };
        if self.players.is_empty() || self.winner().is_some() {
            return false;
        }

        let between_meals = self.longest_meal() + POLL_SECONDS * self.ticks_per_second();
        self.pauses.last_change - last_hunger <= MEALS_TO_SHOW_NO_HUNGER * between_meals
    }

    /// Returns the most ticks that one food can seem to last.
    fn longest_meal(&self) -> f64 {
        f64::from(FOOD_TICKS + ACTION_TICKS) + JITTER_SECONDS * self.ticks_per_second()
    }

    /// Handles the first change after a long silence, which may have been a pause.
    ///
    /// The clock runs on until a pause is noticed, and throughout one that nobody asks about.
    /// Rituals get that time back.
    #[cold]
    fn end_silence(&mut self, silent_ticks: f64) {
        let outlasted_a_meal = silent_ticks > self.longest_meal() && self.shows_hunger();
        if self.pauses.is_paused || outlasted_a_meal {
            for ritual in &mut self.rituals.running {
                ritual.paused_ticks += silent_ticks;
            }
            self.pauses.resumed_at = self.now.tick;
        }
        self.pauses.is_paused = false;
    }
}
