//! Sparks that are thrown out from a point. Several effects use them.

use std::f32::consts::TAU;

use glam::Vec2;

use super::events::RecentEvent;
use crate::curves::{Interval, ease_out, fall_at_end, rise_and_fall};
use crate::props::Spark;
use crate::random::RandomSeries;
use crate::terrain::at_height;
use crate::{Color, PictureInputs, Props, detail};

/// The height above the ground at which sparks start.
const START_HEIGHT: f32 = 0.4;
/// The share of the burst's radius that a spark flies, from the weakest spark to the strongest.
const RADIUS_SHARE: Interval = Interval::new(0.5, 1.0);
/// The share of the burst's height that a spark rises, from the weakest spark to the strongest.
const HEIGHT_SHARE: Interval = Interval::new(0.4, 1.0);
/// A spark is gone after this share of its arc, before it would land.
const FLOWN_SHARE_OF_ARC: f32 = 0.7;
const SPARK_SIZE: f32 = 0.15;
/// The share of the burst in which the sparks shrink away.
const SHRINKING_SHARE: f32 = 0.5;
/// How far a spark spins during the burst.
const SPIN_RADIANS: f32 = 6.0;

/// What a burst looks like.
#[derive(Clone, Copy)]
pub(super) struct Burst {
    pub sparks: u32,
    /// How far the strongest spark flies.
    pub radius: f32,
    /// How far the strongest spark rises.
    pub height: f32,
    pub color: Color,
}

impl Burst {
    /// Adds the sparks that an event throws out from a point on the ground.
    pub fn add(
        self,
        props: &mut Props,
        inputs: &PictureInputs<'_>,
        event: &RecentEvent,
        center: Vec2,
    ) {
        if inputs.reduced_motion || inputs.tile_pixels() < detail::SPARKS {
            return;
        }
        let age = event.age;
        let ground = inputs.terrain.on_ground(center);
        let size = SPARK_SIZE * inputs.figure_enlargement() * fall_at_end(age, SHRINKING_SHARE);
        let radius = self.radius * ease_out(age);
        let height = self.height * rise_and_fall(age * FLOWN_SHARE_OF_ARC);

        // The event's line makes each burst differ from the others.
        let line = event.entry.line;
        for spark in 0..self.sparks {
            let strength = RandomSeries(spark).share(line);
            // Each spark has an equal slice of the circle, and flies somewhere within it.
            let within_slice = RandomSeries(line).share(spark);
            let angle = TAU * (spark as f32 + within_slice) / self.sparks as f32;
            let outwards = Vec2::from_angle(angle) * radius * RADIUS_SHARE.at(strength);
            let upwards = START_HEIGHT + height * HEIGHT_SHARE.at(strength);
            props.add_spark(Spark {
                center: ground + at_height(outwards, upwards),
                size,
                yaw: angle + age * SPIN_RADIANS,
                color: self.color,
            });
        }
    }
}
