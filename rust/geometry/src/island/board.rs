//! The triangles of the board itself, whose grass is lighter the higher it lies.

use glam::{Vec2, Vec3};

use super::surface::{Paint, Surface};
use crate::Terrain;
use crate::curves::Interval;
use crate::palette::ground::{HIGH_GRASS, LOW_GRASS};

/// The share of the lighter grass in the colour, from height 0 to the highest hill.
const HIGH_GRASS_SHARE: Interval = Interval::new(0.25, 0.95);
/// It is slight, so that the ground stays calm behind what stands on it.
const SHADE_VARIATION: f32 = 0.022;
/// The highest hill is taken to be at least this high, so that a flat board divides by no zero.
const LEAST_TOP_HEIGHT: f32 = 0.01;

/// Adds the board as a grid of so many columns and rows, which are multiples of the terrain's cells.
pub(super) fn add_board(surface: &mut Surface, terrain: &Terrain, [columns, rows]: [usize; 2]) {
    let heights = terrain.heights.iter().copied();
    let top_height = heights.fold(LEAST_TOP_HEIGHT, f32::max);
    let counts = Vec2::new(columns as f32, rows as f32);
    let corner = |column: usize, row: usize| {
        let share = Vec2::new(column as f32, row as f32) / counts;
        terrain.on_ground(share * terrain.extent())
    };
    for row in 0..rows {
        for column in 0..columns {
            // The cell is cut along the same diagonal as in `Terrain::height_at`.
            let first = corner(column, row);
            let next_in_x = corner(column + 1, row);
            let next_in_z = corner(column, row + 1);
            let last = corner(column + 1, row + 1);
            for corners in [[first, next_in_x, last], [first, last, next_in_z]] {
                surface.add_board_triangle(corners, grass(corners, top_height));
            }
        }
    }
}

fn grass(corners: [Vec3; 3], top_height: f32) -> Paint {
    let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
    let share = HIGH_GRASS_SHARE.at(middle.y / top_height);
    Paint {
        color: LOW_GRASS.lerp(HIGH_GRASS, share),
        variation: SHADE_VARIATION,
    }
}
