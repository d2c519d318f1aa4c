//! Which tiles to ask for next, where the whole map is over the budget.

use protocol::{MapSize, Position};

/// A 50x50 map, which is about 60 KB of answers.
pub(super) const TILES_PER_SWEEP: usize = 2500;
/// The share of the budget that the tiles on screen may take.
const VISIBLE_PER_SWEEP: usize = 2000;

/// A rectangle of tiles, corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub from: Position,
    pub to: Position,
}

#[derive(Debug, Default)]
pub(super) struct TileSweep {
    visible: Option<Area>,
    visible_cursor: usize,
    map_cursor: usize,
}

impl TileSweep {
    pub fn focus(&mut self, area: Area) {
        self.visible = Some(area);
    }

    /// The next tiles on screen, then the next of the whole map. All are on the map.
    pub fn next(&mut self, size: MapSize) -> impl Iterator<Item = Position> + use<> {
        let whole = Area {
            from: Position::default(),
            to: Position::new(size.width() - 1, size.height() - 1),
        };
        let visible = self
            .visible
            .filter(|area| size.area() > TILES_PER_SWEEP && size.contains(area.to));
        let mut tiles = visible.map_or_else(Vec::new, |area| {
            take(area, &mut self.visible_cursor, VISIBLE_PER_SWEEP)
        });
        tiles.extend(take(
            whole,
            &mut self.map_cursor,
            TILES_PER_SWEEP - tiles.len(),
        ));
        tiles.into_iter()
    }
}

fn take(Area { from, to }: Area, cursor: &mut usize, most: usize) -> Vec<Position> {
    let (width, height) = ((from.x..=to.x).len(), (from.y..=to.y).len());
    let start = *cursor;
    *cursor += most.min(width * height);
    let position = |index: usize| {
        Position::new(
            from.x + (index % width) as u16,
            from.y + (index / width % height) as u16,
        )
    };
    (start..*cursor).map(position).collect()
}
