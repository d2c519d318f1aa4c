//! One colour for each tile, laid over the ground: the resources seen from afar, or a heat map.

mod death_counts;
mod heat_scale;

use glam::Vec4;
use history::History;
use world::{MapSize, Resource, Stock, Tiles, WorldState};

use crate::palette::to_bytes;
use crate::{Camera, Terrain, piles, resource_color};
use death_counts::DeathCounts;
use heat_scale::HeatScale;

const TRANSPARENT: [u8; 4] = [0; 4];
/// More of one resource than this changes a tile's colour no further.
const MOST_COUNTED_OF_A_KIND: u32 = 16;
/// Each resource on a tile makes its tint this much more opaque, up to [`MOST_OPACITY`].
const OPACITY_PER_RESOURCE: f32 = 0.035;
const MOST_OPACITY: f32 = 0.6;

/// What a heat map counts on each tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    /// How many of one resource lie there now.
    Resource(Resource),
    /// How often a player has stepped there so far.
    Visits,
    /// How many players have died there so far.
    Deaths,
}

/// An image with one pixel for each tile. It belongs to one game.
#[derive(Debug, Default)]
pub struct Tint {
    /// The red, green, blue and opacity of each tile, row by row.
    pub pixels: Vec<[u8; 4]>,
    /// The highest count in the heat map that was painted last.
    pub hottest: u32,
    /// For each chunk of tiles, the revision of its resources that `pixels` shows.
    painted_revisions: Vec<Option<u32>>,
    deaths: DeathCounts,
}

impl Tint {
    /// Returns a transparent tint for a map. Only that map may be painted on it.
    pub fn new(size: MapSize) -> Self {
        Self {
            pixels: vec![TRANSPARENT; size.area()],
            ..Self::default()
        }
    }

    /// Returns how strongly the resources' tint is to show, from 0 to 1.
    ///
    /// It comes in as the models of the resources shrink away.
    pub fn strength(camera: &Camera, terrain: &Terrain) -> f32 {
        1.0 - piles::model_share(camera, terrain)
    }

    /// Gives each tile the mixed colour of its resources. Unchanged chunks of tiles are skipped.
    pub fn paint_resources(&mut self, tiles: &Tiles) {
        self.painted_revisions.resize(tiles.revisions().len(), None);
        for (chunk, &revision) in tiles.revisions().iter().enumerate() {
            if self.painted_revisions[chunk] == Some(revision) {
                continue;
            }
            self.painted_revisions[chunk] = Some(revision);
            for tile in tiles.chunk_positions(chunk) {
                let pixel = tiles.get(tile).map_or(TRANSPARENT, stock_pixel);
                self.pixels[tiles.size().index(tile)] = pixel;
            }
        }
    }

    /// Paints a heat map of the moment that `world` is at. `history` is the one it comes from.
    pub fn paint_heat(&mut self, heat: Heat, world: &WorldState, history: &History) {
        let Some(tiles) = world.tiles() else {
            return;
        };
        let map = tiles.size();
        let counts: Vec<u32> = match heat {
            Heat::Resource(resource) => {
                let count_on = |tile| tiles.get(tile).map_or(0, |stock| stock[resource]);
                map.positions().map(count_on).collect()
            }
            Heat::Visits => map.positions().map(|tile| tiles.visits(tile)).collect(),
            Heat::Deaths => self.deaths.until(world.now().line, map, history).to_vec(),
        };
        self.hottest = counts.iter().copied().max().unwrap_or(0);
        let scale = HeatScale::new(self.hottest);
        for (pixel, count) in self.pixels.iter_mut().zip(counts) {
            *pixel = scale.pixel(count);
        }
        // The resources have been painted over, so all of them must be painted again.
        self.painted_revisions.clear();
    }
}

/// Returns the average colour of a tile's resources, more opaque the more there are.
#[inline]
fn stock_pixel(stock: &Stock) -> [u8; 4] {
    let mut sum = Vec4::ZERO;
    for (resource, count) in stock.iter() {
        sum += resource_color(resource) * count.min(MOST_COUNTED_OF_A_KIND) as f32;
    }
    // Every resource's colour has an opacity of 1, so the opacities add up to the count.
    let total = sum.w;
    if total == 0.0 {
        return TRANSPARENT;
    }
    let opacity = (OPACITY_PER_RESOURCE * total).min(MOST_OPACITY);
    to_bytes((sum / total).with_w(opacity))
}
