//! A mesh of flat-shaded triangles.

use glam::Vec3;

use crate::Color;
use crate::random::RandomSeries;

const RANDOM_BOARD_SHADE: RandomSeries = RandomSeries(0);
const RANDOM_SCENERY_SHADE: RandomSeries = RandomSeries(1);

/// The alpha by which `ground.gdshaderinc` knows where to draw the grid and the tint.
const BOARD_ALPHA: f32 = 1.0;
const SCENERY_ALPHA: f32 = 0.0;

/// Triangles that share no corners, so that each has its own normal and colour.
///
/// The lists are equally long, and every three entries are one triangle.
#[derive(Debug, Default)]
pub struct Surface {
    /// The corners. Those of a triangle go clockwise, seen from outside.
    pub positions: Vec<Vec3>,
    /// For each corner, the direction in which its triangle faces.
    pub normals: Vec<Vec3>,
    /// For each corner, its triangle's colour. The alpha is 1 on the board and 0 elsewhere.
    pub colors: Vec<Color>,
}

/// A colour that varies a little from triangle to triangle.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub color: Color,
    /// The share by which the lightest triangle is brighter than the darkest.
    pub variation: f32,
}

impl Surface {
    pub(super) fn add_board_triangle(&mut self, corners: [Vec3; 3], paint: Paint) {
        let color = self.next_color(paint, RANDOM_BOARD_SHADE);
        self.add_triangle(corners, color.with_w(BOARD_ALPHA));
    }

    /// Joins two loops of equally many points with a band of triangles.
    ///
    /// Both loops run clockwise as seen from above, and `outer` lies outside or below `inner`.
    pub(super) fn add_band(&mut self, inner: &[Vec3], outer: &[Vec3], paint: Paint) {
        for index in 0..inner.len() {
            let next = (index + 1) % inner.len();
            self.add_scenery_triangle([inner[index], outer[index], outer[next]], paint);
            self.add_scenery_triangle([inner[index], outer[next], inner[next]], paint);
        }
    }

    fn add_scenery_triangle(&mut self, corners: [Vec3; 3], paint: Paint) {
        let color = self.next_color(paint, RANDOM_SCENERY_SHADE);
        self.add_triangle(corners, color.with_w(SCENERY_ALPHA));
    }

    /// Returns the shade of a paint that the next triangle gets.
    fn next_color(&self, paint: Paint, shades: RandomSeries) -> Color {
        let deviation = shades.centered(self.positions.len() as u32);
        paint.color * (1.0 + deviation * paint.variation)
    }

    fn add_triangle(&mut self, corners: [Vec3; 3], color: Color) {
        let [first, second, third] = corners;
        // A triangle without area, such as one at the island's tip, has no normal of its own.
        let normal = (third - first).cross(second - first).normalize_or(Vec3::Y);
        self.positions.extend(corners);
        self.normals.extend([normal; 3]);
        self.colors.extend([color; 3]);
    }
}
