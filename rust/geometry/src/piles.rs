//! The resources on the tiles in view: food in the middle, and the six stones in a ring round it.
//!
//! From afar there are too many to draw. The models then shrink away, and the
//! [`Tint`](crate::Tint) of the ground takes over.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use world::{Position, Resource, Tiles};

use crate::curves::{Interval, ease_in_out};
use crate::instance::ModelStyle;
use crate::random::RandomSeries;
use crate::terrain::at_height;
use crate::{Camera, Instance, Terrain, detail};

const KINDS: usize = Resource::ALL.len();
/// Every kind but food is a stone.
const STONE_KINDS: usize = KINDS - 1;
/// How far from the tile's middle the stones lie.
const STONE_RING_RADIUS: f32 = 0.62;

/// With so many tiles on screen, the models give way to the tint even if tiles are large enough.
const TOO_MANY_TILES: Interval = Interval::new(5000.0, 7000.0);
/// Seen at the camera's slant, a tile covers this share of a square as wide as it is.
const TILE_AREA_SHARE: f32 = 0.57;
/// The piles of a tile whose middle is this many tiles off screen may still reach onto it.
const SCREEN_MARGIN_TILES: f32 = 1.5;

/// Piles are enlarged to look as they would on a tile this wide, within [`ENLARGEMENT`].
const PREFERRED_TILE_PIXELS: f32 = 70.0;
const ENLARGEMENT: Interval = Interval::new(1.15, 1.7);
/// The share of the way to the ground's colour that piles fade before they give way to the tint.
const MOST_FADED: f32 = 0.22;
/// Piles shine just enough to keep their colours at night.
const GLOW: f32 = 0.55;

/// A pile of at least this many is heaped up in two layers, and of at least the second in three.
const FEWEST_FOR_TWO_LAYERS: u32 = 4;
const FEWEST_FOR_THREE_LAYERS: u32 = 12;
/// How far apart the pieces of a layer are, and how far above it the next one lies, at size 1.
const PIECE_DISTANCE: f32 = 0.15;
const LAYER_HEIGHT: f32 = 0.17;
/// The pieces of a pile that shows several are this much smaller than a single one.
const PIECE_SHARE: f32 = 0.86;
/// A piece grows by this share each time that the count which it stands for doubles.
const GROWTH_PER_DOUBLING: f32 = 0.15;
/// A piece that stands for more than this many grows no further, so that a hoard stays on its tile.
const MOST_COUNT_PER_PIECE: f32 = 8.0;

/// Random turns as cosines and sines, worked out once because a frame has thousands of piles.
static TURNS: LazyLock<[Vec2; TURN_COUNT]> = LazyLock::new(|| {
    std::array::from_fn(|index| Vec2::from_angle(RANDOM_TURN.angle(index as u32)))
});
const TURN_COUNT: usize = 64;
const RANDOM_TURN: RandomSeries = RandomSeries(40);
/// How far along [`TURNS`] the next column, row and kind are. With different primes, neighbouring
/// piles get different turns.
const TURNS_PER_COLUMN: usize = 7;
const TURNS_PER_ROW: usize = 13;
const TURNS_PER_KIND: usize = 5;

/// One list of instances for each resource, in the order of [`Resource::ALL`].
pub type PileLists = [Vec<Instance>; KINDS];

/// Replaces the contents of `lists` with the piles that are on screen.
///
/// The work depends on how many tiles are on screen, and not on the size of the map.
pub fn piles(tiles: &Tiles, terrain: &Terrain, camera: &Camera, lists: &mut PileLists) {
    for list in lists.iter_mut() {
        list.clear();
    }
    let model_share = model_share(camera, terrain);
    if model_share == 0.0 {
        return;
    }
    let layout = PileLayout::new(terrain, camera.tile_pixels(), model_share);
    let margin_pixels = camera.tile_pixels() * SCREEN_MARGIN_TILES;
    let near_screen = camera.screen().grown(margin_pixels);
    for tile in camera.tiles_on_screen(terrain).positions() {
        let Some(stock) = tiles.get(tile) else {
            continue;
        };
        // The screen is turned against the map, so many tiles of the range are beside it.
        let pixel = camera.project(at_height(Terrain::center_of(tile), 0.0));
        if !near_screen.contains(pixel) {
            continue;
        }
        for (resource, count) in stock.iter() {
            if count > 0 {
                layout.add_pile(&mut lists[resource as usize], tile, resource, count);
            }
        }
    }
}

/// Returns how much of the resources is shown by models: 0 if only by the tint, 1 if only by them.
pub(crate) fn model_share(camera: &Camera, terrain: &Terrain) -> f32 {
    let tile_pixels = camera.tile_pixels();
    let by_zoom = ease_in_out(detail::PILES_APPEAR.share_of(tile_pixels));

    let screen_area = camera.screen().size().element_product();
    let tile_area = tile_pixels * tile_pixels * TILE_AREA_SHARE;
    let tiles_on_screen = (screen_area / tile_area).min(terrain.size.area() as f32);
    let by_number = 1.0 - ease_in_out(TOO_MANY_TILES.share_of(tiles_on_screen));
    by_zoom.min(by_number)
}

/// What all the piles of one frame have in common.
struct PileLayout<'a> {
    terrain: &'a Terrain,
    turns: &'static [Vec2; TURN_COUNT],
    /// For each kind, the way from a tile's middle to its pile.
    offsets: [Vec2; KINDS],
    shows_heaps: bool,
    shows_each_piece: bool,
    /// The size of a pile of one.
    size: f32,
    style: ModelStyle,
}

impl<'a> PileLayout<'a> {
    fn new(terrain: &'a Terrain, tile_pixels: f32, model_share: f32) -> Self {
        let fading_zoom = Interval::new(detail::PILE_FULL_COLOR, detail::PILES_APPEAR.to);
        let faded = MOST_FADED * ease_in_out(fading_zoom.share_of(tile_pixels));
        let enlargement = ENLARGEMENT.clamp(PREFERRED_TILE_PIXELS / tile_pixels);
        Self {
            terrain,
            turns: &TURNS,
            offsets: Resource::ALL.map(offset_on_tile),
            shows_heaps: tile_pixels >= detail::HEAPS,
            shows_each_piece: tile_pixels >= detail::PILE_PIECES,
            size: enlargement * model_share * terrain.model_scale,
            style: ModelStyle {
                faded,
                glow: GLOW * (1.0 - faded),
                ..ModelStyle::default()
            },
        }
    }

    /// Returns how many pieces lie in each layer of a pile, from the ground up.
    #[inline]
    fn layers_of(&self, count: u32) -> &'static [usize] {
        match count {
            _ if !self.shows_heaps => &[1],
            FEWEST_FOR_THREE_LAYERS.. => &[6, 3, 1],
            FEWEST_FOR_TWO_LAYERS.. => &[3, 1],
            3 if self.shows_each_piece => &[3],
            2 if self.shows_each_piece => &[2],
            _ => &[1],
        }
    }

    /// Adds the pieces of one pile. `count` is at least 1.
    #[inline]
    fn add_pile(&self, list: &mut Vec<Instance>, tile: Position, resource: Resource, count: u32) {
        let layers = self.layers_of(count);
        let size = self.size * piece_size(count, layers.iter().sum());
        let center = Terrain::center_of(tile) + self.offsets[resource as usize];
        let pile_turn = self.turn_of_pile(tile, resource);
        for (layer, &pieces) in layers.iter().enumerate() {
            let height = Vec3::Y * layer as f32 * LAYER_HEIGHT * size;
            for (piece, own_turn) in self.turns.iter().enumerate().take(pieces) {
                let point = center + pile_turn.rotate(offset_in_layer(piece, pieces)) * size;
                let foot = self.terrain.on_ground(point) + height;
                let turn = pile_turn.rotate(*own_turn);
                list.push(Instance::turned(foot, turn, Vec3::splat(size)).styled(self.style));
            }
        }
    }

    #[inline]
    fn turn_of_pile(&self, tile: Position, resource: Resource) -> Vec2 {
        let index = usize::from(tile.x) * TURNS_PER_COLUMN
            + usize::from(tile.y) * TURNS_PER_ROW
            + resource as usize * TURNS_PER_KIND;
        self.turns[index % self.turns.len()]
    }
}

/// Returns how large each piece is drawn, in a pile that shows so many pieces for a count.
#[inline]
fn piece_size(count: u32, pieces: usize) -> f32 {
    // Most piles hold one, and need no logarithm.
    if count == 1 {
        return 1.0;
    }
    let count_per_piece = (count as f32 / pieces as f32).min(MOST_COUNT_PER_PIECE);
    let growth = 1.0 + GROWTH_PER_DOUBLING * count_per_piece.log2();
    if pieces > 1 {
        growth * PIECE_SHARE
    } else {
        growth
    }
}

/// Returns the way from a pile's middle to one piece of a layer, at size 1.
#[inline]
fn offset_in_layer(piece: usize, pieces: usize) -> Vec2 {
    if pieces == 1 {
        return Vec2::ZERO;
    }
    // A ring of more pieces is wider, so that it carries the layers above it.
    let radius = PIECE_DISTANCE * (pieces as f32 / 3.0).max(1.0);
    Vec2::from_angle(piece as f32 * TAU / pieces as f32) * radius
}

/// Returns the point on the ground at which a tile's pile of a resource lies.
pub(crate) fn center_of_pile(tile: Position, resource: Resource) -> Vec2 {
    Terrain::center_of(tile) + offset_on_tile(resource)
}

/// Each kind has the same place on every tile, so that it can be told by its place too.
fn offset_on_tile(resource: Resource) -> Vec2 {
    if resource == Resource::Food {
        return Vec2::ZERO;
    }
    let angle = resource as usize as f32 * TAU / STONE_KINDS as f32;
    Vec2::from_angle(angle) * STONE_RING_RADIUS
}
