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
const ENLARGEMENT: Interval = Interval::new(1.15, 1.35);
/// The share of the way to the ground's colour that piles fade before they give way to the tint.
const MOST_FADED: f32 = 0.45;
/// Piles shine just enough to keep their colours at night.
const GLOW: f32 = 0.55;

/// The size of each piece, in a pile that shows one, two or three.
const PIECE_SIZES: [f32; 3] = [1.0, 0.86, 0.8];
/// How far pieces of size 1 lie from their pile's middle, when there are several.
const PIECE_DISTANCE: f32 = 0.15;
/// A piece grows by this share each time that the count which it stands for doubles. A hundred is
/// then only two thirds larger than one, so that a hoard does not hide its neighbours.
const GROWTH_PER_DOUBLING: f32 = 0.1;
/// A piece that stands for more than this many grows no further.
const MOST_COUNT_PER_PIECE: u32 = 128;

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
    most_pieces: u32,
    /// The size of a pile of one.
    size: f32,
    style: ModelStyle,
}

impl<'a> PileLayout<'a> {
    fn new(terrain: &'a Terrain, tile_pixels: f32, model_share: f32) -> Self {
        let most_pieces = if tile_pixels >= detail::PILE_PIECES {
            PIECE_SIZES.len() as u32
        } else {
            1
        };
        let fading_zoom = Interval::new(detail::PILE_FULL_COLOR, detail::PILES_APPEAR.to);
        let faded = MOST_FADED * ease_in_out(fading_zoom.share_of(tile_pixels));
        let enlargement = ENLARGEMENT.clamp(PREFERRED_TILE_PIXELS / tile_pixels);
        Self {
            terrain,
            turns: &TURNS,
            offsets: Resource::ALL.map(offset_on_tile),
            most_pieces,
            size: enlargement * model_share * terrain.model_scale,
            style: ModelStyle {
                faded,
                glow: GLOW * (1.0 - faded),
                ..ModelStyle::default()
            },
        }
    }

    /// Adds the pieces of one pile. `count` is at least 1.
    #[inline]
    fn add_pile(&self, list: &mut Vec<Instance>, tile: Position, resource: Resource, count: u32) {
        let pieces = count.min(self.most_pieces) as usize;
        let doublings = (count / pieces as u32).min(MOST_COUNT_PER_PIECE).ilog2();
        let growth = 1.0 + GROWTH_PER_DOUBLING * doublings as f32;
        let size = self.size * growth * PIECE_SIZES[pieces - 1];

        let center = Terrain::center_of(tile) + self.offsets[resource as usize];
        let pile_turn = self.turn_of_pile(tile, resource);
        for (piece, own_turn) in self.turns.iter().enumerate().take(pieces) {
            let mut point = center;
            if pieces > 1 {
                let direction = Vec2::from_angle(piece as f32 * TAU / pieces as f32);
                point += pile_turn.rotate(direction) * PIECE_DISTANCE * size;
            }
            let foot = self.terrain.on_ground(point);
            let turn = pile_turn.rotate(*own_turn);
            list.push(Instance::turned(foot, turn, Vec3::splat(size)).styled(self.style));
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

/// Each kind has the same place on every tile, so that it can be told by its place too.
fn offset_on_tile(resource: Resource) -> Vec2 {
    if resource == Resource::Food {
        return Vec2::ZERO;
    }
    let angle = resource as usize as f32 * TAU / STONE_KINDS as f32;
    Vec2::from_angle(angle) * STONE_RING_RADIUS
}
