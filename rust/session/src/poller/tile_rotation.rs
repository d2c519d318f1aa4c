//! Chooses the tiles of each round, for a map that cannot be asked for in one request.

use protocol::{MapSize, Position};

/// The most tiles that one round asks for. It is a 50x50 map, or about 60 KB of answers.
pub(super) const TILES_PER_ROUND: usize = 2500;

/// How many of a round's tiles may be ones on screen. The rest keep the whole map from going stale.
const VISIBLE_PER_ROUND: usize = 2000;

/// A rectangle of tiles, corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The corner with the lowest x and y.
    pub from: Position,
    /// The corner with the highest x and y.
    pub to: Position,
}

impl Area {
    /// Returns the area that covers a whole map.
    pub(super) fn of_map(size: MapSize) -> Self {
        Self {
            from: Position::new(0, 0),
            to: Position::new(size.width() - 1, size.height() - 1),
        }
    }
}

/// Goes round the tiles on screen and round the whole map, a part of each at a time.
#[derive(Debug, Default)]
pub(super) struct TileRotation {
    visible: Option<Area>,
    in_visible: Cursor,
    in_map: Cursor,
}

impl TileRotation {
    /// Tells which tiles are on screen.
    pub fn focus(&mut self, area: Area) {
        self.visible = Some(area);
    }

    /// Returns the next tiles on screen, then the next of the whole map. All are on the map.
    pub fn next_tiles(&mut self, size: MapSize) -> Vec<Position> {
        let mut tiles = Vec::new();
        // The area may date from an earlier game with a larger map.
        if size.area() > TILES_PER_ROUND
            && let Some(visible) = self.visible
            && size.contains(visible.to)
        {
            tiles = self.in_visible.take(visible, VISIBLE_PER_ROUND);
        }
        let room = TILES_PER_ROUND - tiles.len();
        tiles.extend(self.in_map.take(Area::of_map(size), room));
        tiles
    }
}

/// A place in an area that is read row by row, and from its start again after its end.
#[derive(Debug, Default)]
struct Cursor {
    tiles_taken: usize,
}

impl Cursor {
    /// Returns up to `most` of the next tiles, and none of them twice.
    fn take(&mut self, area: Area, most: usize) -> Vec<Position> {
        let width = (area.from.x..=area.to.x).len();
        let height = (area.from.y..=area.to.y).len();
        let count = most.min(width * height);

        let mut tiles = Vec::with_capacity(count);
        for index in self.tiles_taken..self.tiles_taken + count {
            let column = (index % width) as u16;
            let row = (index / width % height) as u16;
            tiles.push(Position::new(area.from.x + column, area.from.y + row));
        }
        self.tiles_taken += count;
        tiles
    }
}
