//! The light and the sky through the day.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec3};

use crate::Color;
use crate::curves::{Interval, ease_in_out};
use crate::palette::sky::{DAWN, DAY, DUSK, NIGHT, SkyColors};

/// The direction round which the sun circles. It is on the camera's side, where it lights faces.
const MEAN_SUN_DIRECTION: Vec3 = Vec3::new(-0.55, 1.0, 0.6);
/// How far the sun strays from that direction to either side.
const SUN_SIDEWAYS_SWING: f32 = 0.3;
/// How far the sun strays from that direction up and down.
const SUN_VERTICAL_SWING: f32 = 0.12;

/// How bright the stars are, from 0 to 1.
const NO_STARS: f32 = 0.0;
const FAINT_STARS: f32 = 0.1;
const BRIGHT_STARS: f32 = 1.0;

/// The sky at one time of day. Between two of these, it blends from one to the other.
struct SkyAtTime {
    /// The share of the day that has passed.
    phase: f32,
    colors: SkyColors,
    stars: f32,
}

const SCHEDULE: [SkyAtTime; 7] = [
    SkyAtTime::new(0.0, DAY, NO_STARS),
    SkyAtTime::new(0.5, DAY, NO_STARS),
    SkyAtTime::new(0.61, DUSK, FAINT_STARS),
    SkyAtTime::new(0.7, NIGHT, BRIGHT_STARS),
    SkyAtTime::new(0.82, NIGHT, BRIGHT_STARS),
    SkyAtTime::new(0.91, DAWN, FAINT_STARS),
    SkyAtTime::new(1.0, DAY, NO_STARS),
];

impl SkyAtTime {
    const fn new(phase: f32, colors: SkyColors, stars: f32) -> Self {
        Self {
            phase,
            colors,
            stars,
        }
    }
}

/// The light and the sky at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// The direction towards the sun, or at night the moon. Its length is 1.
    pub sun_direction: Vec3,
    /// The light that falls on what faces the sun.
    pub sun: Color,
    /// The light that falls on everything.
    pub ambient: Color,
    /// The sky at the top of the screen.
    pub sky_top: Color,
    /// The sky at the bottom of the screen.
    pub sky_bottom: Color,
    /// How bright the stars are, from 0 to 1.
    pub stars: f32,
}

impl Daylight {
    /// Returns the light at a phase, which starts in the morning and grows by 1 each day.
    pub fn at(phase: f32) -> Self {
        let phase = phase.rem_euclid(1.0);
        let passed = SCHEDULE.partition_point(|sky| sky.phase <= phase);
        // Rounding can make the phase exactly 1, which no entry comes after.
        let next = passed.min(SCHEDULE.len() - 1);
        let from = &SCHEDULE[next - 1];
        let to = &SCHEDULE[next];
        let share = ease_in_out(Interval::new(from.phase, to.phase).share_of(phase));
        Self {
            sun_direction: sun_direction(phase),
            sun: from.colors.sun.lerp(to.colors.sun, share),
            ambient: from.colors.ambient.lerp(to.colors.ambient, share),
            sky_top: from.colors.top.lerp(to.colors.top, share),
            sky_bottom: from.colors.bottom.lerp(to.colors.bottom, share),
            stars: from.stars.lerp(to.stars, share),
        }
    }
}

/// The sun never sets: it goes round a small ellipse once a day.
fn sun_direction(phase: f32) -> Vec3 {
    let (sin, cos) = (phase * TAU).sin_cos();
    let swing = Vec3::new(SUN_SIDEWAYS_SWING * sin, SUN_VERTICAL_SWING * cos, 0.0);
    (MEAN_SUN_DIRECTION + swing).normalize()
}
