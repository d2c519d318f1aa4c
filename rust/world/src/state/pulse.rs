//! Tells a paused game from a quiet one.
//!
//! No message announces a pause. But players get hungry even when they do nothing, so a game
//! stands still if nobody acts and the server answers that a player's food has outlasted a meal.

use protocol::Resource;

use super::WorldState;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, RITUAL_TICKS};

/// A line may be this late on account of the network.
pub(super) const JITTER_SECONDS: f64 = 0.25;
/// A busy player shows itself within a few actions, though a look or a failed take shows nothing.
const QUIET_TICKS: u32 = 4 * ACTION_TICKS;
/// Where hunger is not pushed, it comes to light this much later, when it is asked for.
const POLL_SECONDS: f64 = 1.0;

/// When the game last showed that it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pulse {
    /// The tick of the latest line that showed a change in any player.
    last_change: f64,
    /// The tick at which any player's food last ran down.
    last_hunger: Option<f64>,
    /// The tick at which the latest pause ended.
    resumed_at: f64,
    /// Some servers spare the players of a ritual their hunger.
    pub hungers_in_rituals: bool,
    is_paused: bool,
}

impl WorldState {
    /// Returns whether the stream shows that the game stands still. Game time does too, until a
    /// line shows a change.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.pulse.is_paused
    }

    /// Notes that a line has shown a change in a player, which a paused game cannot bring.
    #[inline]
    pub(super) fn note_change(&mut self) {
        let silent_ticks = self.now.tick - self.pulse.last_change;
        if self.pulse.is_paused || silent_ticks > f64::from(FOOD_TICKS) {
            self.end_silence(silent_ticks);
        }
        self.pulse.last_change = self.now.tick;
    }

    /// Notes that a player's food has run down by itself.
    #[inline]
    pub(super) fn note_hunger(&mut self, index: usize) {
        self.pulse.last_hunger = Some(self.now.tick);
        if self.players[index].ritual.is_some() {
            self.pulse.hungers_in_rituals = true;
        }
    }

    /// Notes an inventory that is just as it was, which shows a pause if a meal is overdue.
    pub(super) fn note_unchanged_inventory(&mut self, index: usize) {
        if !self.may_be_paused() {
            return;
        }
        let player = &self.players[index];
        let food = player.inventory.unwrap_or_default()[Resource::Food];
        let mut lasts_ticks = self.longest_meal();
        if player.ritual.is_some() && !self.pulse.hungers_in_rituals {
            lasts_ticks += f64::from(RITUAL_TICKS);
        }
        let unchanged_since = player.food_changed_at.max(self.pulse.resumed_at);
        if food > 0 && self.now.tick - unchanged_since > lasts_ticks {
            self.pulse.is_paused = true;
        }
    }

    /// Returns whether the game has gone quiet though its players get hungry.
    pub(super) fn may_be_paused(&self) -> bool {
        let quiet_ticks = f64::from(QUIET_TICKS) + JITTER_SECONDS * self.ticks_per_second();
        self.now.tick - self.pulse.last_change > quiet_ticks && self.shows_hunger()
    }

    /// Returns whether hunger was at work up to the latest change. Only then does a silence mean
    /// anything: a server may have no hunger, or its operator may have turned it off.
    pub(super) fn shows_hunger(&self) -> bool {
        let Some(last_hunger) = self.pulse.last_hunger else {
            return false;
        };
        if self.players.is_empty() || self.winner.is_some() {
            return false;
        }
        // A pause may cost one meal, so it takes two that are missed to show that hunger is off.
        let between_meals = self.longest_meal() + POLL_SECONDS * self.ticks_per_second();
        self.pulse.last_change - last_hunger <= 2.0 * between_meals
    }

    /// Returns the most ticks that one food can seem to last.
    fn longest_meal(&self) -> f64 {
        f64::from(FOOD_TICKS + ACTION_TICKS) + JITTER_SECONDS * self.ticks_per_second()
    }

    /// The clock runs on until a pause is noticed, and throughout one that nobody asks about.
    /// Rituals get that time back.
    #[cold]
    fn end_silence(&mut self, silent_ticks: f64) {
        let outlasted_a_meal = silent_ticks > self.longest_meal() && self.shows_hunger();
        if self.pulse.is_paused || outlasted_a_meal {
            for ritual in &mut self.rituals.running {
                ritual.paused_ticks += silent_ticks;
            }
            self.pulse.resumed_at = self.now.tick;
        }
        self.pulse.is_paused = false;
    }
}
