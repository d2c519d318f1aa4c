//! Curves that shape a motion, and the intervals that a motion runs through.

use std::f32::consts::{PI, TAU};

/// Rises from 0 to 1, slowly at both ends. This is the curve known as smoothstep.
///
/// It stays at 0 before the start and at 1 after the end.
#[inline]
pub(crate) fn ease_in_out(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// Rises from 0 to 1, quickly at first and then slower and slower.
#[inline]
pub(crate) fn ease_out(progress: f32) -> f32 {
    let remaining = 1.0 - progress.min(1.0);
    1.0 - remaining.powi(2)
}

/// Rises as [`ease_out`] does, with an even quicker start.
#[inline]
pub(crate) fn ease_out_sharply(progress: f32) -> f32 {
    let remaining = 1.0 - progress.min(1.0);
    1.0 - remaining.powi(3)
}

/// Rises from 0 to 1 at half way and falls back to 0, as the height of a jump does.
#[inline]
pub(crate) fn rise_and_fall(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    4.0 * progress * (1.0 - progress)
}

/// Rises from 0 to 1 during the first `share` of the progress, and then stays at 1.
#[inline]
pub(crate) fn rise_at_start(progress: f32, share: f32) -> f32 {
    ease_in_out(progress / share)
}

/// Stays at 1, and falls to 0 during the last `share` of the progress.
#[inline]
pub(crate) fn fall_at_end(progress: f32, share: f32) -> f32 {
    ease_in_out((1.0 - progress) / share)
}

/// Returns the angle that lies a share of the way from one angle to another, the short way round.
#[inline]
pub(crate) fn blend_angles(from: f32, to: f32, share: f32) -> f32 {
    let shortest_turn = (to - from + PI).rem_euclid(TAU) - PI;
    from + shortest_turn * share
}

/// The values between two ends, such as a ring's radius when it appears and when it vanishes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub from: f32,
    pub to: f32,
}

impl Interval {
    /// Makes an interval. The first end may be the larger, as for something that shrinks.
    pub const fn new(from: f32, to: f32) -> Self {
        Self { from, to }
    }

    /// Returns the value that lies a share of the way from the first end to the second.
    #[inline]
    pub fn at(self, share: f32) -> f32 {
        self.from + (self.to - self.from) * share
    }

    /// Returns the share of the way at which a value lies. It is the inverse of [`Self::at`].
    #[inline]
    pub fn share_of(self, value: f32) -> f32 {
        (value - self.from) / (self.to - self.from)
    }

    /// Returns the nearest value between the ends, of which the first must be the smaller.
    #[inline]
    pub fn clamp(self, value: f32) -> f32 {
        value.clamp(self.from, self.to)
    }
}
