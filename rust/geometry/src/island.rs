//! The floating island: the board, a kerb, a grassy rim with trees, and layered cliffs.

use glam::{Vec2, Vec3};

use crate::palette::rgb;
use crate::{Color, Instance, Terrain, scatter};

const BOARD: [Color; 2] = [rgb(0x789c72), rgb(0x96b182)];
const KERB: Color = rgb(0xd8cfb4);
const RIM: Color = rgb(0x688f66);
const KERB_WIDTH: f32 = 0.28;
const RIM_WIDTH: f32 = 1.5;

/// From the rim down: how far each layer's foot is drawn in, its depth, how ragged it is, and its colour.
const LAYERS: [(f32, f32, f32, Color); 7] = [
    (-0.05, 0.45, 0.1, rgb(0x56834f)),
    (0.25, 0.5, 0.1, rgb(0x6b4f3c)),
    (0.2, 1.4, 0.3, rgb(0x96704f)),
    (0.45, 2.1, 0.35, rgb(0xc19b6e)),
    (0.75, 3.2, 0.5, rgb(0x8d7f7a)),
    (1.4, 4.4, 0.8, rgb(0x6f6876)),
    (2.6, 5.6, 0.8, rgb(0x575468)),
];

/// Flat-shaded triangles. A colour's alpha is 1 on the board, where the grid is drawn, and 0 elsewhere.
#[derive(Debug, Default)]
pub struct Surface {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub colors: Vec<Color>,
}

impl Surface {
    /// Corners go clockwise, seen from outside.
    fn triangle(&mut self, corners @ [a, b, c]: [Vec3; 3], color: Color) {
        self.positions.extend(corners);
        self.normals
            .extend([(c - a).cross(b - a).normalize_or(Vec3::Y); 3]);
        self.colors.extend([color; 3]);
    }

    /// Joins two rings that run clockwise seen from above, the second outside or below the first.
    fn band(&mut self, inner: &[Vec3], outer: &[Vec3], color: Color, mottle: f32) {
        for (index, next) in (0..inner.len()).map(|index| (index, (index + 1) % inner.len())) {
            for corners in [
                [inner[index], outer[index], outer[next]],
                [inner[index], outer[next], inner[next]],
            ] {
                let shade = 1.0 + (scatter(self.positions.len() as u32, 1) - 0.5) * mottle;
                self.triangle(corners, (color * shade).with_w(0.0));
            }
        }
    }
}

#[derive(Debug, Default)]
pub struct Island {
    pub surface: Surface,
    pub trees: Vec<Instance>,
    pub rocks: Vec<Instance>,
    pub bushes: Vec<Instance>,
    pub lanterns: Vec<Instance>,
}

impl Island {
    /// How far the island reaches beyond the board, and below it, for a terrain of bulk 1.
    pub const REACH: Vec2 = Vec2::new(RIM_WIDTH + 0.4, 4.2);

    pub fn new(terrain: &Terrain) -> Self {
        let mut island = Self::default();
        island.add_board(terrain);
        island.add_rim(terrain);
        island
    }

    fn add_board(&mut self, terrain: &Terrain) {
        let top = terrain.heights.iter().copied().fold(0.01, f32::max);
        for (column, row) in (0..terrain.cells[1])
            .flat_map(|row| (0..terrain.cells[0]).map(move |column| (column, row)))
        {
            let [a, b, c, d] =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, z)| terrain.corner(column + x, row + z));
            for corners in [[a, b, c], [a, c, d]] {
                let height = corners.iter().map(|corner| corner.y).sum::<f32>() / 3.0 / top;
                let shade = 1.0 + (scatter(self.surface.positions.len() as u32, 0) - 0.5) * 0.022;
                self.surface.triangle(
                    corners,
                    (BOARD[0].lerp(BOARD[1], 0.25 + 0.7 * height) * shade).with_w(1.0),
                );
            }
        }
    }

    fn add_rim(&mut self, terrain: &Terrain) {
        let (extent, bulk) = (terrain.extent(), terrain.bulk());
        let edge = edge_points(extent, 1.7 * bulk);
        // A narrow map has less room to taper than the layers ask for.
        let most_inward = extent.min_element() / 2.0;
        let ring = |place: &dyn Fn(u32) -> (f32, f32)| -> Vec<Vec3> {
            let point = |(index, &(at, outward)): (usize, &(Vec2, Vec2))| {
                let (out, height) = place(index as u32);
                let at = at + outward * (out * bulk).max(-most_inward);
                Vec3::new(at.x, height * bulk, at.y)
            };
            edge.iter().enumerate().map(point).collect()
        };
        let kerb = [
            (0.0, 0.0),
            (0.0, 0.13),
            (KERB_WIDTH, 0.13),
            (KERB_WIDTH, 0.0),
        ]
        .map(|place| ring(&|_| place));
        kerb.windows(2)
            .for_each(|pair| self.surface.band(&pair[0], &pair[1], KERB, 0.05));

        let is_corner = |index: u32| edge[index as usize].1.length_squared() > 1.5;
        let width = |index: u32| {
            RIM_WIDTH
                * if is_corner(index) {
                    0.65
                } else {
                    0.65 + 0.35 * scatter(index / 3, 2) + 0.25 * scatter(index, 3)
                }
        };
        let mut above = ring(&|index| (width(index), -0.12 * scatter(index, 4)));
        self.surface.band(&kerb[3], &above, RIM, 0.07);
        for (layer, (inward, depth, ragged, color)) in (10..).zip(LAYERS) {
            let jitter = |index, salt: u32| (scatter(index, layer * 7 + salt) - 0.5) * ragged;
            let below = ring(&|index| {
                (
                    width(index) - inward + jitter(index, 0),
                    -depth + jitter(index, 1) * 1.4,
                )
            });
            self.surface.band(&above, &below, color, 0.1);
            above = below;
        }
        let (_, depth, _, color) = LAYERS[LAYERS.len() - 1];
        let keel = Vec3::new(extent.x / 2.0, -depth * 1.5 * bulk, extent.y / 2.0);
        self.surface
            .band(&above, &vec![keel; above.len()], color, 0.1);

        for (index, spot) in (0..).zip(ring(&|index| (width(index) * 0.66, -0.05))) {
            let (roll, size, turn) = (
                scatter(index / 2, 5) * 0.6 + scatter(index, 6) * 0.4,
                scatter(index, 7),
                scatter(index, 8) * 6.3,
            );
            let prop = |scale: f32| Instance::new(spot, turn, Vec3::splat(scale * bulk.powf(0.8)));
            // Trees on the sides that face the camera at first would hide the board.
            let behind = edge[index as usize].1.element_sum() < 0.0;
            match roll {
                _ if is_corner(index) => self.lanterns.push(Instance::at(spot, bulk.powf(0.8))),
                ..0.56 if behind => self.trees.push(prop(0.85 + 0.65 * size)),
                ..0.38 | 0.56..0.62 => self.bushes.push(prop(0.7 + 0.5 * size)),
                0.76.. => self.rocks.push(prop(0.55 + 0.5 * size)),
                _ => {}
            }
        }
    }

    /// Clouds round the island, which drift with game time.
    pub fn clouds(terrain: &Terrain, seconds: f32) -> Vec<Instance> {
        const CLOUDS: u32 = 9;
        let (half, bulk) = (terrain.extent() / 2.0, terrain.bulk());
        let cloud = |index: u32| {
            let angle = (index as f32 + scatter(index, 20) * 0.7) / CLOUDS as f32
                * std::f32::consts::TAU
                + seconds * 0.004;
            let at = half
                + Vec2::from_angle(angle)
                    * (half.length() + (4.0 + 7.0 * scatter(index, 21)) * bulk);
            let scale = Vec3::new(1.0, 0.8, 1.0) * (1.1 + 1.1 * scatter(index, 22)) * bulk;
            Instance::new(
                Vec3::new(at.x, -(6.5 + 3.0 * scatter(index, 23)) * bulk, at.y),
                scatter(index, 24) * 0.9,
                scale,
            )
        };
        (0..CLOUDS).map(cloud).collect()
    }
}

/// Points round the board's edge, clockwise from above, each with the way out. At a corner that is diagonal.
fn edge_points(extent: Vec2, spacing: f32) -> Vec<(Vec2, Vec2)> {
    let corners = [
        Vec2::ZERO,
        Vec2::new(extent.x, 0.0),
        extent,
        Vec2::new(0.0, extent.y),
    ];
    let side = |side: usize| {
        let (from, along) = (corners[side], corners[(side + 1) % 4] - corners[side]);
        let (steps, outward) = (
            (along.length() / spacing).ceil() as usize,
            -along.normalize().perp(),
        );
        (0..steps).map(move |step| {
            (
                from + along * step as f32 / steps as f32,
                if step == 0 {
                    outward - along.normalize()
                } else {
                    outward
                },
            )
        })
    };
    (0..4).flat_map(side).collect()
}
