//! The resources that lie on the map.

use protocol::{MapSize, Position, Resource, Stock};

use crate::News;
use crate::rules::density;

#[derive(Debug)]
pub(super) struct Ground {
    size: MapSize,
    /// Row by row.
    tiles: Vec<Stock>,
    /// The sum of all tiles, kept so that a top-up need not count them.
    totals: Stock,
}

impl Ground {
    /// Makes a bare map, which has no resources until [`Self::top_up`] scatters them.
    pub fn new(size: MapSize) -> Self {
        Self {
            size,
            tiles: vec![Stock::default(); size.area()],
            totals: Stock::default(),
        }
    }

    /// Returns what lies on a tile, which must be on the map.
    pub fn tile(&self, position: Position) -> &Stock {
        &self.tiles[self.size.index(position)]
    }

    /// Puts one unit of a resource on a tile. Telling the observers is left to the caller.
    pub fn add(&mut self, position: Position, resource: Resource) {
        self.tiles[self.size.index(position)][resource] += 1;
        self.totals[resource] += 1;
    }

    /// The tile must hold that many.
    pub fn remove(&mut self, position: Position, resource: Resource, count: u32) {
        self.tiles[self.size.index(position)][resource] -= count;
        self.totals[resource] -= count;
    }

    /// Scatters each resource until the map has its density. A surplus stays where it is.
    pub fn top_up(&mut self, random: &mut fastrand::Rng, news: &mut Vec<News>) {
        for resource in Resource::ALL {
            let by_density = (self.tiles.len() as f64 * density(resource)) as u32;
            // Even the smallest map needs one of each, or nobody could win on it.
            let wanted = by_density.max(1);
            while self.totals[resource] < wanted {
                let position = self.random_position(random);
                self.add(position, resource);
                news.push(News::Tile {
                    position,
                    stock: *self.tile(position),
                    top_up: true,
                });
            }
        }
    }

    /// Picks a tile, each with the same chance, whatever lies on it.
    pub fn random_position(&self, random: &mut fastrand::Rng) -> Position {
        let x = random.u16(..self.size.width());
        let y = random.u16(..self.size.height());
        Position::new(x, y)
    }
}
