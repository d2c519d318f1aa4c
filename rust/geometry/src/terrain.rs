//! The board's hills. The map's x runs along the world's x, and its y along z.

use glam::{Vec2, Vec3};
use noise::{NoiseFn, Perlin};
use world::{MapSize, Position};

use crate::ease;

/// A tile's side in world units.
pub const TILE: f32 = 2.0;
/// The most cells along a side, however large the map.
const MOST_CELLS: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hills {
    /// Mixed with the map's size, so that one recording always gets the same hills.
    pub seed: u32,
    pub height: f32,
}

impl Default for Hills {
    fn default() -> Self {
        Self {
            seed: 0,
            height: 0.7,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Terrain {
    pub size: MapSize,
    pub hills: Hills,
    /// Cells along x and z. Each is two triangles.
    pub cells: [usize; 2],
    /// At the cells' corners, row by row. The edge is level.
    pub heights: Vec<f32>,
    cells_per_unit: Vec2,
}

impl Terrain {
    pub fn new(size: MapSize, hills: Hills) -> Self {
        let tiles = Vec2::new(size.width().into(), size.height().into());
        let per_tile = match MOST_CELLS / tiles.max_element() {
            2.0.. => 2.0,
            1.0.. => 1.0,
            fewer => fewer,
        };
        let cells = (tiles * per_tile).ceil();
        let noise =
            Perlin::new(hills.seed ^ (u32::from(size.width()) << 16 | u32::from(size.height())));
        let (cell, wavelength) = (tiles * TILE / cells, 9.0 * (2.0 / per_tile).powf(0.7));
        let height = |column: usize, row: usize| {
            let corner = Vec2::new(column as f32, row as f32);
            let (at, inland) = (
                (corner * cell / wavelength + 0.37).as_dvec2(),
                corner.min(cells - corner).min_element(),
            );
            let wave = noise.get(at.to_array()) + 0.3 * noise.get((at * 2.3).to_array());
            (wave as f32 + 0.35) * hills.height * (wavelength / 9.0).sqrt() * ease(inland / 3.0)
        };
        let [columns, rows] = [cells.x as usize, cells.y as usize];
        let heights = (0..=rows)
            .flat_map(|row| (0..=columns).map(move |column| (column, row)))
            .map(|(x, z)| height(x, z))
            .collect();
        Self {
            size,
            hills,
            cells: [columns, rows],
            heights,
            cells_per_unit: cell.recip(),
        }
    }

    /// The board's sides in world units.
    pub fn extent(&self) -> Vec2 {
        Vec2::new(self.size.width().into(), self.size.height().into()) * TILE
    }

    /// The scale of the island's rim and cliffs, which grow with the map.
    pub fn bulk(&self) -> f32 {
        (self.extent().max_element() / 36.0).powf(0.85).max(0.8)
    }

    pub fn corner(&self, column: usize, row: usize) -> Vec3 {
        let at = Vec2::new(column as f32, row as f32) / self.cells_per_unit;
        Vec3::new(at.x, self.heights[row * (self.cells[0] + 1) + column], at.y)
    }

    /// Exactly on the drawn triangles. Off the board it is the edge's height.
    #[inline]
    pub fn height_at(&self, at: Vec2) -> f32 {
        let at = (at * self.cells_per_unit).max(Vec2::ZERO);
        let (column, row) = (
            (at.x as usize).min(self.cells[0] - 1),
            (at.y as usize).min(self.cells[1] - 1),
        );
        let (x, z) = (
            (at.x - column as f32).min(1.0),
            (at.y - row as f32).min(1.0),
        );
        let (first, stride) = (row * (self.cells[0] + 1) + column, self.cells[0] + 1);
        let (near, far) = (self.heights[first], self.heights[first + stride + 1]);
        let (side, along, across) = if x > z {
            (self.heights[first + 1], x, z)
        } else {
            (self.heights[first + stride], z, x)
        };
        near + (side - near) * along + (far - side) * across
    }

    #[inline]
    pub fn on_ground(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.height_at(at), at.y)
    }

    #[inline]
    pub fn center_of(tile: Position) -> Vec2 {
        (Vec2::new(tile.x.into(), tile.y.into()) + 0.5) * TILE
    }

    pub fn tile_at(&self, at: Vec2) -> Option<Position> {
        let tile = Position::new((at.x / TILE) as u16, (at.y / TILE) as u16);
        (at.min_element() >= 0.0 && self.size.contains(tile)).then_some(tile)
    }
}
