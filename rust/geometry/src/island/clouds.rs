//! The clouds, which circle slowly round the island and below the board.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::curves::Interval;
use crate::random::RandomSeries;
use crate::terrain::at_height;
use crate::{Instance, Terrain};

const COUNT: u32 = 9;
/// Each cloud has an equal slice of the circle, and starts somewhere in this share of it.
const SLICE_SHARE: f32 = 0.7;
const DRIFT_RADIANS_PER_SECOND: f32 = 0.004;
/// How far outside the board's corners the clouds circle, from the nearest to the farthest.
const DISTANCE: Interval = Interval::new(4.0, 11.0);
/// How far below the board they are, from the highest to the lowest.
const DEPTH: Interval = Interval::new(6.5, 9.5);
/// Their sizes, from the smallest to the largest.
const SIZE: Interval = Interval::new(1.1, 2.2);
/// They are a little flatter than their model.
const PROPORTIONS: Vec3 = Vec3::new(1.0, 0.8, 1.0);
const MOST_YAW: f32 = 0.9;

const RANDOM_START: RandomSeries = RandomSeries(20);
const RANDOM_DISTANCE: RandomSeries = RandomSeries(21);
const RANDOM_SIZE: RandomSeries = RandomSeries(22);
const RANDOM_DEPTH: RandomSeries = RandomSeries(23);
const RANDOM_YAW: RandomSeries = RandomSeries(24);

pub(super) fn clouds(terrain: &Terrain, seconds: f32) -> Vec<Instance> {
    let clouds = (0..COUNT).map(|index| cloud(terrain, index, seconds));
    clouds.collect()
}

fn cloud(terrain: &Terrain, index: u32, seconds: f32) -> Instance {
    let scale = terrain.scenery_scale();
    let center = terrain.extent() / 2.0;
    // The board starts at the origin, so this is the distance from its middle to a corner.
    let board_radius = center.length();

    let slices = index as f32 + RANDOM_START.share(index) * SLICE_SHARE;
    let angle = slices / COUNT as f32 * TAU + seconds * DRIFT_RADIANS_PER_SECOND;
    let radius = board_radius + DISTANCE.at(RANDOM_DISTANCE.share(index)) * scale;
    let depth = DEPTH.at(RANDOM_DEPTH.share(index)) * scale;
    let origin = at_height(center + Vec2::from_angle(angle) * radius, -depth);

    let size = SIZE.at(RANDOM_SIZE.share(index)) * scale;
    let yaw = RANDOM_YAW.share(index) * MOST_YAW;
    Instance::new(origin, yaw, PROPORTIONS * size)
}
