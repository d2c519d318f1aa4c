//! The light and the sky through the day.

use glam::Vec3;

use crate::palette::rgb;
use crate::{Color, ease};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Daylight {
    /// Towards the sun, or at night the moon.
    pub sun_direction: Vec3,
    pub sun: Color,
    pub ambient: Color,
    pub sky_top: Color,
    pub sky_bottom: Color,
    pub stars: f32,
}

/// Sun, ambient light, and the sky's top and bottom. Night is a bright blue, and hides nothing.
const DAY: [u32; 4] = [0x777060, 0xa0a4ae, 0x5f9fd6, 0xd3e6ea];
const DUSK: [u32; 4] = [0xa8683c, 0x9c90b0, 0x55558f, 0xf2ae86];
const NIGHT: [u32; 4] = [0x465680, 0x7286cc, 0x0d1230, 0x35458a];
const DAWN: [u32; 4] = [0x856a58, 0x9c9ab0, 0x6f83bd, 0xf6cdb6];

const PHASES: [(f32, [u32; 4], f32); 7] = [
    (0.0, DAY, 0.0),
    (0.5, DAY, 0.0),
    (0.61, DUSK, 0.1),
    (0.7, NIGHT, 1.0),
    (0.82, NIGHT, 1.0),
    (0.91, DAWN, 0.1),
    (1.0, DAY, 0.0),
];

impl Daylight {
    /// `phase` runs from 0 to 1 over a day, and starts in the morning.
    pub fn at(phase: f32) -> Self {
        let phase = phase.rem_euclid(1.0);
        let next = PHASES
            .partition_point(|(start, ..)| *start <= phase)
            .min(PHASES.len() - 1);
        let ((start, from, from_stars), (end, to, to_stars)) = (PHASES[next - 1], PHASES[next]);
        let share = ease((phase - start) / (end - start));
        let [sun, ambient, sky_top, sky_bottom] =
            std::array::from_fn(|part| rgb(from[part]).lerp(rgb(to[part]), share));
        // It stays on the camera's side, where it lights faces.
        let (swing, rise) = (phase * std::f32::consts::TAU).sin_cos();
        let sun_direction = Vec3::new(-0.55 + 0.3 * swing, 1.0 + 0.12 * rise, 0.6).normalize();
        Self {
            sun_direction,
            sun,
            ambient,
            sky_top,
            sky_bottom,
            stars: from_stars + (to_stars - from_stars) * share,
        }
    }
}
