//! Remembers which parts of the screen already hold a face or a label.

use std::ops::Range;

use glam::{UVec2, Vec2};

use crate::Rect;

/// The screen is cut into squares of this side. A square is taken or free as a whole.
const CELL_PIXELS: f32 = 3.0;

/// A coarse picture of the screen. It is kept between frames only to reuse its allocation.
#[derive(Debug, Default)]
pub(crate) struct TakenPixels {
    /// How many columns and rows of cells there are.
    size: UVec2,
    /// Whether each cell is taken, row by row.
    cells: Vec<bool>,
}

impl TakenPixels {
    /// Makes the whole of a screen free.
    pub fn clear(&mut self, screen: Rect) {
        self.size = (screen.size() / CELL_PIXELS).ceil().as_uvec2();
        self.cells.clear();
        self.cells
            .resize(self.size.element_product() as usize, false);
    }

    /// Returns whether nothing has been put into an area. What is off the screen is free.
    pub fn is_free(&self, area: Rect) -> bool {
        self.rows_of(area)
            .all(|row| !self.cells[row].contains(&true))
    }

    pub fn take(&mut self, area: Rect) {
        for row in self.rows_of(area) {
            self.cells[row].fill(true);
        }
    }

    /// Lists the cells that an area touches, as one range of indices for each row.
    fn rows_of(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let size = self.size;
        let on_screen = |cells: Vec2| cells.as_uvec2().min(size);
        let first = on_screen((area.min / CELL_PIXELS).floor());
        let end = on_screen((area.max / CELL_PIXELS).ceil());
        (first.y..end.y).map(move |row| {
            let row_start = (row * size.x) as usize;
            row_start + first.x as usize..row_start + end.x as usize
        })
    }
}
