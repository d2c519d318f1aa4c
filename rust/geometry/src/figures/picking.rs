//! Finds the player under the pointer.

use glam::{Vec2, Vec3};
use world::Life;

use crate::{Camera, Figure};

/// A figure is hit within this share of its height from its middle.
const HIT_RADIUS_SHARE: f32 = 0.55;
/// However small a figure is on screen, it is hit within this distance of its middle.
const LEAST_HIT_RADIUS_PIXELS: f32 = 9.0;

/// Returns the figure nearest to a pixel or, if `last` is among those there, the next nearest.
pub(crate) fn pick<'a>(
    figures: &'a [Figure],
    camera: &Camera,
    pixel: Vec2,
    last: Option<Life>,
) -> Option<&'a Figure> {
    let distance = |figure: &Figure| middle_pixel(figure, camera).distance(pixel);
    let is_hit = |figure: &Figure| distance(figure) < hit_radius_pixels(figure, camera);
    let by_distance =
        |first: &&Figure, second: &&Figure| distance(first).total_cmp(&distance(second));

    let hits = figures.iter().filter(|figure| is_hit(figure));
    let nearest = hits.min_by(by_distance)?;
    let mut candidates: Vec<&Figure> = figures
        .iter()
        .filter(|figure| is_hit(figure) || figure.tile == nearest.tile)
        .collect();
    candidates.sort_by(by_distance);

    let last_index = candidates
        .iter()
        .position(|figure| Some(figure.life) == last);
    let next_index = match last_index {
        Some(index) => (index + 1) % candidates.len(),
        None => 0,
    };
    candidates.get(next_index).copied()
}

fn middle_pixel(figure: &Figure, camera: &Camera) -> Vec2 {
    camera.project(figure.feet + Vec3::Y * figure.height / 2.0)
}

fn hit_radius_pixels(figure: &Figure, camera: &Camera) -> f32 {
    let height_pixels = figure.height * camera.scale_at(figure.feet);
    (height_pixels * HIT_RADIUS_SHARE).max(LEAST_HIT_RADIUS_PIXELS)
}
