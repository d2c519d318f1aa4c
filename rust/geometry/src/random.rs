//! Numbers that look random, yet are the same in every frame and in every run.
//!
//! A generator with a state would give a different picture each time a frame is built. These
//! numbers are hashes instead: the hash of what is being varied, and of which thing is asked about.

use std::f32::consts::TAU;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

const HASHER: FixedState = FixedState::with_seed(7);

/// A fixed random number for each index, such as the size of the first, second and third tree.
///
/// The number inside only tells series apart. Two series with different numbers are unrelated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RandomSeries(pub u32);

impl RandomSeries {
    /// Returns a number that is at least 0 and less than 1.
    #[inline]
    pub fn share(self, index: u32) -> f32 {
        // Only as many bits are kept as an `f32` holds exactly, so that none rounds up to 1.
        const BITS: u32 = f32::MANTISSA_DIGITS;
        let hash = HASHER.hash_one((index, self.0));
        let top_bits = hash >> (u64::BITS - BITS);
        top_bits as f32 / (1 << BITS) as f32
    }

    /// Returns a number from -0.5 to 0.5.
    #[inline]
    pub fn centered(self, index: u32) -> f32 {
        self.share(index) - 0.5
    }

    /// Returns an angle from 0 to a full turn.
    #[inline]
    pub fn angle(self, index: u32) -> f32 {
        self.share(index) * TAU
    }
}
