//! The resources that lie on the map, and how many players and eggs each tile has.

use protocol::{MapSize, Position, Resource, Stock};

use crate::News;

/// A density is given for this many tiles.
const TILES_OF_DENSITY: usize = 100;

/// How many players and eggs are on a tile, so that a look need not search for them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Occupants {
    pub players: u32,
    pub eggs: u32,
}

#[derive(Debug)]
pub(super) struct Ground {
    size: MapSize,
    /// Row by row.
    tiles: Vec<Stock>,
    occupants: Vec<Occupants>,
    /// The sum of all tiles, kept so that a top-up need not count them.
    totals: Stock,
    /// The totals of a topped-up map.
    wanted: Stock,
}

impl Ground {
    /// Makes a bare map, which has no resources until [`Self::top_up`] scatters them.
    pub fn new(size: MapSize, densities: Stock) -> Self {
        let mut wanted = Stock::default();
        for (resource, density) in densities.iter() {
            let by_density = (size.area() * density as usize / TILES_OF_DENSITY) as u32;
            // Even the smallest map needs one of each, or nobody could win on it.
            wanted[resource] = by_density.max(density.min(1));
        }
        Self {
            size,
            tiles: vec![Stock::default(); size.area()],
            occupants: vec![Occupants::default(); size.area()],
            totals: Stock::default(),
            wanted,
        }
    }

    /// Returns what lies on a tile, which must be on the map.
    pub fn tile(&self, position: Position) -> &Stock {
        &self.tiles[self.size.index(position)]
    }

    /// Returns how many players and eggs are on a tile.
    pub fn occupants(&self, position: Position) -> Occupants {
        self.occupants[self.size.index(position)]
    }

    /// Whoever moves, adds or removes a player or an egg must keep these counts true.
    pub fn occupants_mut(&mut self, position: Position) -> &mut Occupants {
        &mut self.occupants[self.size.index(position)]
    }

    /// Returns whether a top-up would add anything.
    pub fn is_short(&self) -> bool {
        !self.totals.covers(&self.wanted)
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
            while self.totals[resource] < self.wanted[resource] {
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
