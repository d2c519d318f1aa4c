//! The effects of an egg that is laid, hatches or is destroyed.

use glam::{Vec2, Vec3};

use super::burst::Burst;
use super::events::RecentEvent;
use crate::curves::{Interval, ease_in_out, ease_out_sharply};
use crate::eggs::egg_point;
use crate::palette::effect::{EGGSHELL, SMOKE, YOLK};
use crate::props::Ring;
use crate::{Instance, PictureInputs, Prop, Props};

/// The radius of the ring round a new egg, from its start to its end.
const LAYING_RING_RADIUS: Interval = Interval::new(0.3, 0.8);
const LAYING_RING_WIDTH: f32 = 0.1;

const SHELL_PIECES: Burst = Burst {
    sparks: 7,
    radius: 0.9,
    height: 1.3,
    color: EGGSHELL,
};

/// The share of its width that a destroyed egg has, from whole to squashed.
const SQUASHED_WIDTH: Interval = Interval::new(1.0, 1.6);
/// The share of its height that a destroyed egg has, from whole to squashed.
const SQUASHED_HEIGHT: Interval = Interval::new(1.0, 0.2);
/// The radius of the puddle under it, from its start to its end.
const PUDDLE_RADIUS: Interval = Interval::new(0.25, 0.7);
const PUDDLE_OPACITY: f32 = 0.85;

/// A ring spreads from an egg that a player has laid.
pub(super) fn add_laying(props: &mut Props, event: &RecentEvent) {
    // The eggs that the server itself puts on the board get no effect.
    if event.entry.player().is_none() {
        return;
    }
    let Some(center) = point_of_egg(event) else {
        return;
    };
    props.add_ring(Ring {
        center,
        radius: LAYING_RING_RADIUS.at(ease_out_sharply(event.age)),
        width: LAYING_RING_WIDTH,
        color: EGGSHELL.with_w(1.0 - ease_in_out(event.age)),
    });
}

/// Pieces of shell fly from an egg that hatches.
pub(super) fn add_hatching(props: &mut Props, inputs: &PictureInputs<'_>, event: &RecentEvent) {
    if let Some(center) = point_of_egg(event) {
        SHELL_PIECES.add(props, inputs, event, center);
    }
}

/// A destroyed egg turns dark and is squashed into a puddle of yolk.
pub(super) fn add_egg_death(props: &mut Props, inputs: &PictureInputs<'_>, event: &RecentEvent) {
    let Some(center) = point_of_egg(event) else {
        return;
    };
    let squashed = ease_out_sharply(event.age);
    let remaining = 1.0 - ease_in_out(event.age);

    let width = SQUASHED_WIDTH.at(squashed);
    let height = SQUASHED_HEIGHT.at(squashed) * remaining;
    // With the root, it keeps most of its width until it is already flat.
    let size = inputs.figure_enlargement() * remaining.sqrt();
    let scale = Vec3::new(width, height, width) * size;
    let egg = Instance::stretched(inputs.terrain.on_ground(center), scale);
    props[Prop::Eggs].push(egg.colored(SMOKE));

    let color = YOLK.with_w(PUDDLE_OPACITY * remaining);
    props.add_disc(center, PUDDLE_RADIUS.at(squashed), color);
}

fn point_of_egg(event: &RecentEvent) -> Option<Vec2> {
    Some(egg_point(event.tile, event.entry.egg()?))
}
