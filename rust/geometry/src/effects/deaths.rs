//! A ghost rises from a player who dies, and a grave stands there for a while.

use glam::{Vec2, Vec3};

use super::events::RecentEvent;
use crate::curves::{ease_in_out, fall_at_end, rise_at_start};
use crate::figures::size_at_level;
use crate::random::RandomSeries;
use crate::{Instance, PictureInputs, Prop, Props};

/// The age at which a grave is gone. It thus stands this many times as long as other effects last.
pub(super) const GRAVE_END_AGE: f32 = 3.0;
/// The share of its time in which a grave grows.
const GRAVE_GROWING_SHARE: f32 = 1.0 / 12.0;
/// The share of its time in which a grave shrinks away.
const GRAVE_SHRINKING_SHARE: f32 = 1.0 / 9.0;
/// A grave stands this far from its tile's middle, so that several on one tile can be told apart.
const GRAVE_DISTANCE: f32 = 0.5;
/// A grave faces about where the camera first stands.
const GRAVE_YAW: f32 = 0.4;
const RANDOM_GRAVE_DIRECTION: RandomSeries = RandomSeries(1);

/// How far a ghost of size 1 rises.
const GHOST_RISE: f32 = 2.6;
/// The share of the effect in which the ghost shrinks away.
const GHOST_SHRINKING_SHARE: f32 = 0.4;
/// The ghost faces the camera, and sways this far to either side.
const GHOST_SWAY_RADIANS: f32 = 0.5;
/// How far the wave of that swaying runs during the effect: about one and a half periods.
const GHOST_SWAY_PHASE: f32 = 9.0;
const GHOST_GLOW: f32 = 0.7;

pub(super) fn add_death(props: &mut Props, inputs: &PictureInputs<'_>, event: &RecentEvent) {
    let color = inputs.look(event.entry.team()).color;
    props[Prop::Graves].push(grave(inputs, event).colored(color));
    if event.is_running() {
        props[Prop::Ghosts].push(ghost(inputs, event).colored(color));
    }
}

fn grave(inputs: &PictureInputs<'_>, event: &RecentEvent) -> Instance {
    let direction = Vec2::from_angle(RANDOM_GRAVE_DIRECTION.angle(event.entry.line));
    let point = event.center() + direction * GRAVE_DISTANCE;

    let progress = event.age / GRAVE_END_AGE;
    let grown = rise_at_start(progress, GRAVE_GROWING_SHARE);
    let remaining = fall_at_end(progress, GRAVE_SHRINKING_SHARE);
    let size = inputs.figure_enlargement() * grown.min(remaining);
    let foot = inputs.terrain.on_ground(point);
    Instance::new(foot, GRAVE_YAW, Vec3::splat(size))
}

fn ghost(inputs: &PictureInputs<'_>, event: &RecentEvent) -> Instance {
    let enlargement = inputs.figure_enlargement();
    let height = GHOST_RISE * ease_in_out(event.age) * enlargement;
    let origin = inputs.terrain.on_ground(event.center()) + Vec3::Y * height;
    let sway = GHOST_SWAY_RADIANS * (event.age * GHOST_SWAY_PHASE).sin();
    let full_size = enlargement * size_at_level(event.entry.level());
    let size = full_size * fall_at_end(event.age, GHOST_SHRINKING_SHARE);
    Instance::new(origin, inputs.camera.yaw() + sway, Vec3::splat(size)).glowing(GHOST_GLOW)
}
