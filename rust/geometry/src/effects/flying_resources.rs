//! A resource flies up from the ground to a player who takes it, or down from one who drops it.

use glam::Vec3;
use world::{Gesture, Player, TimedGesture};

use crate::curves::{Interval, ease_in_out, fall_at_end};
use crate::figures::{MODEL_HEIGHT, size_at_level};
use crate::props::Spark;
use crate::terrain::step_vector;
use crate::{PictureInputs, Props, resource_color};

const SECONDS: f64 = 0.4;
/// With more in the air than this, the picture would turn to noise.
const MOST_IN_THE_AIR: usize = 60;
/// A flight is built while its player is this near to the screen.
const REACH: f32 = 2.0;
/// How far ahead of the player the resource is, from the bottom of its flight to the top.
const DISTANCE_AHEAD: Interval = Interval::new(0.9, 0.5);
/// How high it is at the bottom of its flight.
const LOWEST_HEIGHT: f32 = 0.15;
/// How far it rises for a figure of size 1, which is to just over the head.
const RISE: f32 = MODEL_HEIGHT * 1.1;
/// Its size beside a figure of size 1.
const SIZE: f32 = 0.24;
/// The share of the flight in which it shrinks away.
const SHRINKING_SHARE: f32 = 0.25;
/// How far it spins during the flight.
const SPIN_RADIANS: f32 = 4.0;

pub(super) fn add_flying_resources(props: &mut Props, inputs: &PictureInputs<'_>) {
    let players = inputs.world.players();
    let resources = players.filter_map(|player| flying_resource(inputs, player));
    for spark in resources.take(MOST_IN_THE_AIR) {
        props.add_spark(spark);
    }
}

/// Returns the resource that a player has just taken or dropped, if it can be seen.
#[inline]
fn flying_resource(inputs: &PictureInputs<'_>, player: &Player) -> Option<Spark> {
    let TimedGesture { gesture, tick } = player.gesture?;
    let age = inputs.progress(tick, SECONDS);
    if age >= 1.0 || inputs.is_dimmed(player.team) {
        return None;
    }
    let (resource, risen_share) = match gesture {
        Gesture::Take(resource) => (resource, ease_in_out(age)),
        Gesture::Drop(resource) => (resource, 1.0 - ease_in_out(age)),
        Gesture::Eject | Gesture::Lay => return None,
    };
    let player_point = inputs.walk_point(player)?.at;
    if !inputs.may_be_on_screen(player_point, REACH) {
        return None;
    }

    let ahead = step_vector(inputs.heading(player.facing).step());
    let point = player_point + ahead * DISTANCE_AHEAD.at(risen_share);
    let figure_size = inputs.figure_enlargement() * size_at_level(player.level);
    let height = LOWEST_HEIGHT + RISE * figure_size * risen_share;
    Some(Spark {
        center: inputs.terrain.on_ground(point) + Vec3::Y * height,
        size: SIZE * figure_size * fall_at_end(age, SHRINKING_SHARE),
        yaw: age * SPIN_RADIANS,
        color: resource_color(resource),
    })
}
