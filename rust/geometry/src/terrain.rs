//! The shape of the board: a grid of gentle hills.
//!
//! The grid is made of cells, and each cell of two triangles. Cells are not tiles: a small map has
//! several cells to a tile, and a large one has many tiles to a cell.

mod hills;

use glam::{Vec2, Vec3};
use world::{MapSize, Offset, Position};

use crate::BoardStyle;
use hills::HillShape;
pub use hills::Hills;

/// A tile's side in world units.
pub const TILE: f32 = 2.0;

/// The most cells along a side of the board, however large the map is.
const MOST_CELLS: f32 = 64.0;
/// The most cells along a side of a tile, however small the map is.
const MOST_CELLS_PER_TILE: f32 = 2.0;

/// The length of the board for which the scenery has its natural size.
const NATURAL_SCENERY_BOARD_LENGTH: f32 = 18.0 * TILE;
/// The scenery grows a little slower than the board: by the board's factor to this power.
const SCENERY_GROWTH_EXPONENT: f32 = 0.85;
/// On the smallest boards, the scenery shrinks no further than this.
const LEAST_SCENERY_SCALE: f32 = 0.8;

/// The board's size and the height of its ground.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// The size of the map, in tiles.
    pub size: MapSize,
    /// The settings from which the hills were made.
    pub hills: Hills,
    /// How many times their usual size the models on the board are drawn.
    pub(crate) model_scale: f32,
    /// The angle below the horizon at which the board is looked at.
    pub(crate) pitch: f32,
    /// How many cells there are along x and along z.
    pub cells: [usize; 2],
    /// The heights at the cells' corners, row by row. All round the board's edge they are 0.
    pub heights: Vec<f32>,
    /// How many cells fit in a world unit, along x and along z.
    cells_per_unit: Vec2,
    /// The greatest distance of the ground above or below the board's edge.
    relief: f32,
    /// The most that the ground rises for each unit along a side of a cell.
    steepest_slope: f32,
}

impl Terrain {
    /// Makes the ground of a map. The same size and hills always give the same ground.
    pub fn new(size: MapSize, hills: Hills) -> Self {
        let style = BoardStyle {
            hills,
            ..BoardStyle::default()
        };
        Self::styled(size, &style)
    }

    /// Makes the ground of a map in any style.
    pub fn styled(size: MapSize, style: &BoardStyle) -> Self {
        let hills = style.hills;
        let tiles = tile_counts(size);
        let cells_per_tile = cells_per_tile(tiles.max_element());
        let cells = (tiles * cells_per_tile).ceil();
        let cell_size = tiles * TILE / cells;
        let shape = HillShape::new(hills, size, MOST_CELLS_PER_TILE / cells_per_tile);

        let columns = cells.x as usize;
        let rows = cells.y as usize;
        let mut heights = Vec::new();
        for row in 0..=rows {
            for column in 0..=columns {
                let corner = Vec2::new(column as f32, row as f32);
                let cells_from_edge = corner.min(cells - corner).min_element();
                heights.push(shape.height(corner * cell_size, cells_from_edge));
            }
        }
        Self {
            size,
            hills,
            // The camera frames the board whatever its size, so larger tiles look like smaller models.
            model_scale: style.tile_size.recip(),
            pitch: style.camera_pitch,
            cells: [columns, rows],
            relief: heights
                .iter()
                .map(|height| height.abs())
                .fold(0.0, f32::max),
            steepest_slope: steepest_slope(&heights, columns + 1, cell_size),
            heights,
            cells_per_unit: cell_size.recip(),
        }
    }

    /// Returns the greatest distance of the ground above or below the board's edge, in world units.
    pub fn relief(&self) -> f32 {
        self.relief
    }

    /// Returns whether a hill is steep enough to hide what stands behind it from the island's camera.
    pub fn can_hide_models(&self) -> bool {
        self.steepest_slope > self.pitch.tan()
    }

    /// Returns the board's sides in world units.
    pub fn extent(&self) -> Vec2 {
        tile_counts(self.size) * TILE
    }

    /// Returns a corner of the grid of cells. Columns and rows run from 0 to [`Self::cells`].
    pub fn corner(&self, column: usize, row: usize) -> Vec3 {
        let point = Vec2::new(column as f32, row as f32) / self.cells_per_unit;
        at_height(point, self.corner_height(column, row))
    }

    /// Returns the height of the drawn triangles at a point. Off the board, it is the edge's.
    #[inline]
    pub fn height_at(&self, point: Vec2) -> f32 {
        let [columns, rows] = self.cells;
        let in_cells = (point * self.cells_per_unit).max(Vec2::ZERO);
        let column = (in_cells.x as usize).min(columns - 1);
        let row = (in_cells.y as usize).min(rows - 1);
        // How far into its cell the point lies, from 0 to 1.
        let x = (in_cells.x - column as f32).min(1.0);
        let z = (in_cells.y - row as f32).min(1.0);

        // The diagonal from the first corner to the last cuts the cell into its two triangles.
        // Within one, the height changes evenly from the first corner to the triangle's own
        // corner, and from there on to the last.
        let first = self.corner_height(column, row);
        let last = self.corner_height(column + 1, row + 1);
        if x > z {
            let own = self.corner_height(column + 1, row);
            first + (own - first) * x + (last - own) * z
        } else {
            let own = self.corner_height(column, row + 1);
            first + (own - first) * z + (last - own) * x
        }
    }

    /// Returns where a point on the ground is in the world, with its height.
    #[inline]
    pub fn on_ground(&self, point: Vec2) -> Vec3 {
        at_height(point, self.height_at(point))
    }

    /// Returns the point on the ground at the middle of a tile.
    #[inline]
    pub fn center_of(tile: Position) -> Vec2 {
        let corner = Vec2::new(tile.x.into(), tile.y.into());
        (corner + 0.5) * TILE
    }

    /// Returns the tile that holds a point on the ground, unless the point is off the board.
    pub fn tile_at(&self, point: Vec2) -> Option<Position> {
        let tile = Position::new((point.x / TILE) as u16, (point.y / TILE) as u16);
        // The casts turn a negative number into 0, so the sign is checked on the point itself.
        let is_on_board = point.min_element() >= 0.0 && self.size.contains(tile);
        is_on_board.then_some(tile)
    }

    /// Returns how many times the rim, cliffs and clouds are enlarged to suit the board.
    pub(crate) fn scenery_scale(&self) -> f32 {
        let board_scale = self.extent().max_element() / NATURAL_SCENERY_BOARD_LENGTH;
        let scale = board_scale.powf(SCENERY_GROWTH_EXPONENT);
        scale.max(LEAST_SCENERY_SCALE)
    }

    #[inline]
    fn corner_height(&self, column: usize, row: usize) -> f32 {
        let [columns, _] = self.cells;
        let corners_per_row = columns + 1;
        self.heights[row * corners_per_row + column]
    }
}

/// Returns the point of the world that lies at a height over a point on the ground.
#[inline]
pub(crate) fn at_height(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// Returns a move across the map, such as a heading's step, as a vector that counts tiles.
#[inline]
pub(crate) fn step_vector(way: Offset) -> Vec2 {
    Vec2::new(way.x as f32, way.y as f32)
}

fn steepest_slope(heights: &[f32], corners_per_row: usize, cell_size: Vec2) -> f32 {
    let steepest_rise = |distance_in_list: usize| {
        let pairs = heights.iter().zip(&heights[distance_in_list..]);
        let rises = pairs.map(|(first, second)| (second - first).abs());
        rises.fold(0.0, f32::max)
    };
    // One row's end and the next one's start are both at 0, so that pair does no harm.
    let rises = Vec2::new(steepest_rise(1), steepest_rise(corners_per_row));
    (rises / cell_size).max_element()
}

fn tile_counts(size: MapSize) -> Vec2 {
    Vec2::new(size.width().into(), size.height().into())
}

/// Returns how many cells lie along a tile's side, on a map whose longer side has so many tiles.
fn cells_per_tile(longer_side: f32) -> f32 {
    let affordable = MOST_CELLS / longer_side;
    if affordable >= 1.0 {
        // With a whole number, the edges of the tiles lie on edges of the triangles.
        affordable.floor().min(MOST_CELLS_PER_TILE)
    } else {
        affordable
    }
}
