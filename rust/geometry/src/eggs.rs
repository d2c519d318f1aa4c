//! The eggs that lie on the board.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec2, Vec3};
use world::{EggId, Position};

use crate::figures::TEAM_COLOR_GLOW;
use crate::picture_inputs::FadeIn;
use crate::random::RandomSeries;
use crate::{Instance, PictureInputs, Prop, Props, Terrain, detail};

/// From afar, eggs are enlarged less than players: by the players' factor to this power.
const ENLARGEMENT_EXPONENT: f32 = 0.7;
/// How far from its tile's middle any part of an egg of size 1 can be.
const REACH: f32 = 2.0;
/// The radius of the shadow under an egg of size 1.
const SHADOW_RADIUS: f32 = 0.36;
/// How a new egg grows to its size.
const LAYING: FadeIn = FadeIn {
    seconds: 0.3,
    head_start: 0.3,
};

const TILE_CORNERS: u32 = 4;
/// How far from its tile's middle an egg lies, which is outside the ring of stones.
const DISTANCE_FROM_CENTER: f32 = 0.92;
/// The angle across which the eggs in one corner are scattered.
const SCATTER_RADIANS: f32 = 0.5;
const RANDOM_DIRECTION: RandomSeries = RandomSeries(30);

/// Adds the eggs that are on screen.
pub(crate) fn add_eggs(props: &mut Props, inputs: &PictureInputs<'_>) {
    let enlargement = inputs.figure_enlargement().powf(ENLARGEMENT_EXPONENT);
    let has_shadows = inputs.tile_pixels() >= detail::SHADOWS;
    for egg in inputs.world.eggs() {
        if !inputs.may_be_on_screen(Terrain::center_of(egg.position), REACH * enlargement) {
            continue;
        }
        let foot = inputs.terrain.on_ground(egg_point(egg.position, egg.id));
        let size = enlargement * inputs.grown_share(egg.laid_at, LAYING);
        // Any angle that differs from egg to egg will do.
        let yaw = egg.id.0 as f32;
        let instance = Instance::new(foot, yaw, Vec3::splat(size))
            .colored(inputs.look(egg.team).color)
            .glowing(TEAM_COLOR_GLOW);
        props[Prop::Eggs].push(instance);
        if has_shadows {
            props[Prop::Shadows].push(Instance::at(foot, SHADOW_RADIUS * size));
        }
    }
}

/// Returns the point on the ground where an egg lies: towards one of its tile's corners.
pub(crate) fn egg_point(tile: Position, egg: EggId) -> Vec2 {
    let corner = egg.0 % TILE_CORNERS;
    let towards_corner = corner as f32 * FRAC_PI_2 + FRAC_PI_4;
    let angle = towards_corner + RANDOM_DIRECTION.centered(egg.0) * SCATTER_RADIANS;
    Terrain::center_of(tile) + Vec2::from_angle(angle) * DISTANCE_FROM_CENTER
}
