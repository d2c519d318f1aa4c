//! Confetti falls over the winners. All of it has landed when the celebration ends.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use history::CELEBRATION_SECONDS;

use crate::curves::rise_at_start;
use crate::palette::WHITE;
use crate::palette::effect::GOLD;
use crate::random::RandomSeries;
use crate::{Instance, PictureInputs, Prop, Props, Terrain, winners_tile};

const PIECES: u32 = 320;
/// The width, thickness and length of a piece.
const PIECE_SIZE: Vec3 = Vec3::new(0.16, 0.004, 0.11);
const GLOW: f32 = 0.8;

/// The radius of the area on which the pieces land.
const RADIUS: f32 = 5.5;
/// With 0.5 the pieces would cover that area evenly. A larger power gathers them in the middle.
const DISTANCE_EXPONENT: f32 = 0.7;
/// How far a piece falls.
const FALL_HEIGHT: f32 = 9.0;
/// A piece lies this far above the ground, so that no slope cuts through it.
const RESTING_HEIGHT: f32 = 0.06;
/// The share of the celebration that one piece's fall takes.
const FALL_SHARE: f32 = 0.55;
/// The share of its fall in which a piece grows to its size.
const GROWING_SHARE: f32 = 1.0 / 8.0;
/// A piece falls along a spiral with this radius and this many turns.
const SPIRAL_RADIUS: f32 = 0.3;
const SPIRAL_TURNS: f32 = 3.0;
/// How far a piece tumbles during its fall. It ends up flat.
const TUMBLE_RADIANS: f32 = 16.0;

const RANDOM_DELAY: RandomSeries = RandomSeries(50);
const RANDOM_SPIRAL_START: RandomSeries = RandomSeries(51);
const RANDOM_DIRECTION: RandomSeries = RandomSeries(52);
const RANDOM_DISTANCE: RandomSeries = RandomSeries(53);

pub(super) fn add_confetti(props: &mut Props, inputs: &PictureInputs<'_>) {
    let Some(won_at) = inputs.won_at else {
        return;
    };
    let Some(tile) = winners_tile(inputs.world) else {
        return;
    };
    // With reduced motion, the confetti lies on the ground from the start.
    let progress = if inputs.reduced_motion {
        1.0
    } else {
        inputs.progress(won_at, CELEBRATION_SECONDS)
    };
    let center = Terrain::center_of(tile);
    let team_color = inputs.look(inputs.world.winner()).color;
    let colors = [team_color, team_color, GOLD, WHITE];
    for index in 0..PIECES {
        if let Some(piece) = piece(inputs.terrain, center, index, progress) {
            let color = colors[index as usize % colors.len()];
            props[Prop::Sparks].push(piece.colored(color));
        }
    }
}

/// Returns one piece, unless it has yet to start falling or is beside the board.
fn piece(terrain: &Terrain, center: Vec2, index: u32, progress: f32) -> Option<Instance> {
    let delay = (1.0 - FALL_SHARE) * RANDOM_DELAY.share(index);
    let fallen = ((progress - delay) / FALL_SHARE).min(1.0);

    let direction = Vec2::from_angle(RANDOM_DIRECTION.angle(index));
    let distance = RADIUS * RANDOM_DISTANCE.share(index).powf(DISTANCE_EXPONENT);
    let spiral_angle = (fallen * SPIRAL_TURNS + RANDOM_SPIRAL_START.share(index)) * TAU;
    let point = center + direction * distance + Vec2::from_angle(spiral_angle) * SPIRAL_RADIUS;
    if fallen <= 0.0 || terrain.tile_at(point).is_none() {
        return None;
    }

    let still_to_fall = 1.0 - fallen;
    let height = RESTING_HEIGHT + FALL_HEIGHT * still_to_fall;
    let origin = terrain.on_ground(point) + Vec3::Y * height;
    let scale = PIECE_SIZE * rise_at_start(fallen, GROWING_SHARE);
    let piece = Instance::new(origin, spiral_angle, scale);
    Some(piece.leaning(TUMBLE_RADIANS * still_to_fall).glowing(GLOW))
}
