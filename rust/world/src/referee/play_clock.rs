//! A clock that runs only while the game does.

use crate::rules::{ACTION_TICKS, FOOD_TICKS};

/// How often the checks that wait for time to pass are looked at.
const REVIEW_TICKS: f64 = 2.0 * ACTION_TICKS as f64;

/// Counts the ticks of play. An operator may pause the server, and nothing is overdue because of a
/// pause.
#[derive(Debug, Default)]
pub(super) struct PlayClock {
    played: f64,
    /// The game's tick at the latest sign of play, if there has been one.
    last_sign: Option<f64>,
    reviewed_at: f64,
}

impl PlayClock {
    /// Notes that a player acted or grew hungrier at `tick`.
    #[inline]
    pub fn advance(&mut self, tick: f64) {
        if let Some(last_sign) = self.last_sign {
            // Even idle players eat, so a longer silence is a pause.
            self.played += (tick - last_sign).clamp(0.0, f64::from(FOOD_TICKS));
        }
        self.last_sign = Some(tick);
    }

    /// The ticks of play so far.
    #[inline]
    pub fn played(&self) -> f64 {
        self.played
    }

    /// Whether play has been seen. Until then, the server may be listing what was there before the
    /// observer came.
    pub fn has_started(&self) -> bool {
        self.last_sign.is_some()
    }

    /// Returns true once each time that a review is due.
    #[inline]
    pub fn take_review(&mut self) -> bool {
        let is_due = self.played - self.reviewed_at >= REVIEW_TICKS;
        if is_due {
            self.reviewed_at = self.played;
        }
        is_due
    }
}
