//! The resources on the tiles in view: food in the middle, and the six stones in a ring.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec4};
use world::{Position, Tiles};

use crate::{Camera, Instance, TILE, Terrain, ease, scatter};

const RING_RADIUS: f32 = 0.62;
/// Below the first size in pixels a tile, resources are only a tint; from the second on, only models.
const MERGING_PIXELS: (f32, f32) = (14.0, 19.0);
/// Below this size their colours start to fade, which leaves the players to stand out.
const CLEAR_PIXELS: f32 = 76.0;
/// From this size on, a pile shows up to three pieces.
const COUNTING_PIXELS: f32 = 64.0;
/// Enough to keep their colours at night.
const GLOW: f32 = 0.55;
/// On a large screen and map, they merge sooner.
const MOST_TILES: f32 = 5000.0;

static TURNS: LazyLock<[Vec2; 64]> = LazyLock::new(|| {
    std::array::from_fn(|index| Vec2::from_angle(scatter(index as u32, 40) * TAU))
});

/// From 0, where resources have merged into the ground's tint, to 1.
pub(crate) fn presence(camera: &Camera, terrain: &Terrain) -> f32 {
    let pixels = camera.scale() * TILE;
    let on_screen = (camera.screen().size().element_product() / (pixels * pixels * 0.57))
        .min(terrain.size.area() as f32);
    ease((pixels - MERGING_PIXELS.0) / (MERGING_PIXELS.1 - MERGING_PIXELS.0))
        .min(ease((MOST_TILES * 1.4 - on_screen) / (MOST_TILES * 0.4)))
}

/// Fills one list for each resource. Empty slots and tiles off screen cost nothing.
pub fn piles(tiles: &Tiles, terrain: &Terrain, camera: &Camera, lists: &mut [Vec<Instance>; 7]) {
    lists.iter_mut().for_each(Vec::clear);
    let (presence, pixels) = (presence(camera, terrain), camera.scale() * TILE);
    if presence == 0.0 {
        return;
    }
    let slots: [Vec2; 7] = std::array::from_fn(|kind| {
        if kind == 0 {
            Vec2::ZERO
        } else {
            Vec2::from_angle(kind as f32 * TAU / 6.0) * RING_RADIUS
        }
    });
    let ((from, to), turns, screen) = (camera.visible_tiles(terrain), &*TURNS, camera.screen());
    let (most_pieces, boost) = (
        if pixels >= COUNTING_PIXELS { 3 } else { 1 },
        (70.0 / pixels).clamp(1.15, 1.35) * presence,
    );
    let faded = 0.45 * ease((CLEAR_PIXELS - pixels) / (CLEAR_PIXELS - MERGING_PIXELS.1));
    let merged = Vec4::new(0.0, 0.0, faded, GLOW * (1.0 - faded));
    for tile in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Position::new(x, y))) {
        let (Some(stock), center) = (tiles.get(tile), Terrain::center_of(tile)) else {
            continue;
        };
        if !screen.is_within(
            pixels * 1.5,
            camera.project(Vec3::new(center.x, 0.0, center.y)),
        ) {
            continue;
        }
        for (resource, count) in stock.iter().filter(|(_, count)| *count > 0) {
            let (kind, pieces) = (resource as usize, count.min(most_pieces) as usize);
            // A hundred of a kind is only two thirds larger than one, so hoards stay calm.
            let size = boost
                * (1.0 + 0.1 * (count / pieces as u32).min(128).ilog2() as f32)
                * [1.0, 0.86, 0.8][pieces - 1];
            let turn = turns
                [(usize::from(tile.x) * 7 + usize::from(tile.y) * 13 + kind * 5) % turns.len()];
            for (piece, own_turn) in turns.iter().enumerate().take(pieces) {
                let apart = if pieces > 1 {
                    turn.rotate(Vec2::from_angle(piece as f32 * TAU / pieces as f32)) * 0.15 * size
                } else {
                    Vec2::ZERO
                };
                let spin = turn.rotate(*own_turn);
                lists[kind].push(
                    Instance::facing(
                        terrain.on_ground(center + slots[kind] + apart),
                        spin,
                        Vec3::splat(size),
                    )
                    .with(merged),
                );
            }
        }
    }
}
