//! The trees, bushes, rocks and lanterns on the rim. Each point of the outline gets at most one.

use std::ops::Range;

use glam::Vec3;

use super::Island;
use super::outline::{EdgeOffset, EdgePoint, Outline};
use crate::Instance;
use crate::curves::Interval;
use crate::random::RandomSeries;

/// A decoration stands this share of the way across the rim.
const ACROSS_RIM_SHARE: f32 = 0.66;
/// It is sunk this far, so that it does not float where the rim sags.
const SUNK_DEPTH: f32 = 0.05;
/// Decorations grow slower than the rim: by the rim's factor to this power.
const GROWTH_EXPONENT: f32 = 0.8;
/// The largest yaw that a decoration gets, which is about a full turn.
const MOST_YAW: f32 = 6.3;

/// The sizes of each kind, from the smallest to the largest.
const TREE_SIZE: Interval = Interval::new(0.85, 1.5);
const BUSH_SIZE: Interval = Interval::new(0.7, 1.2);
const ROCK_SIZE: Interval = Interval::new(0.55, 1.05);

// Each point has a roll: a random number from 0 to 1. It gets the first kind here whose range
// holds that number.
const TREE_ROLLS: Range<f32> = 0.0..0.56;
const BUSH_ROLLS: [Range<f32>; 2] = [0.0..0.38, 0.56..0.62];
const ROCK_ROLLS: Range<f32> = 0.76..1.0;

/// Neighbours share a part of their roll, so that things of one kind tend to stand together.
const POINTS_SHARING_ROLL: u32 = 2;
const SHARED_ROLL_WEIGHT: f32 = 0.6;
const OWN_ROLL_WEIGHT: f32 = 0.4;

const RANDOM_SHARED_ROLL: RandomSeries = RandomSeries(5);
const RANDOM_OWN_ROLL: RandomSeries = RandomSeries(6);
const RANDOM_SIZE: RandomSeries = RandomSeries(7);
const RANDOM_YAW: RandomSeries = RandomSeries(8);

pub(super) fn add_decorations(island: &mut Island, outline: &Outline) {
    for point in &outline.points {
        add_decoration(island, outline, point);
    }
}

fn add_decoration(island: &mut Island, outline: &Outline, point: &EdgePoint) {
    let offset = EdgeOffset {
        outwards: point.rim_width() * ACROSS_RIM_SHARE,
        up: -SUNK_DEPTH,
    };
    let foot = outline.moved(point, offset);
    let enlargement = outline.scale.powf(GROWTH_EXPONENT);
    if point.is_corner {
        island.lanterns.push(Instance::at(foot, enlargement));
        return;
    }

    let of_size = |sizes: Interval| {
        let size = sizes.at(RANDOM_SIZE.share(point.index)) * enlargement;
        let yaw = RANDOM_YAW.share(point.index) * MOST_YAW;
        Instance::new(foot, yaw, Vec3::splat(size))
    };
    // The camera first stands towards +x and +z. Trees on those sides would hide the board.
    let is_behind_board = point.outwards.element_sum() < 0.0;
    let roll = roll_at(point);
    if is_behind_board && TREE_ROLLS.contains(&roll) {
        island.trees.push(of_size(TREE_SIZE));
    } else if BUSH_ROLLS.iter().any(|rolls| rolls.contains(&roll)) {
        island.bushes.push(of_size(BUSH_SIZE));
    } else if ROCK_ROLLS.contains(&roll) {
        island.rocks.push(of_size(ROCK_SIZE));
    }
}

fn roll_at(point: &EdgePoint) -> f32 {
    let shared = RANDOM_SHARED_ROLL.share(point.index / POINTS_SHARING_ROLL);
    let own = RANDOM_OWN_ROLL.share(point.index);
    shared * SHARED_ROLL_WEIGHT + own * OWN_ROLL_WEIGHT
}
