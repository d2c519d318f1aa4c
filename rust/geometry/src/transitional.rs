//! Older names, each of which only forwards to its replacement.

use glam::{Vec2, Vec3};
use world::{Player, Position, WorldState};

use crate::{Camera, PictureInputs, Terrain};

// TRANSITIONAL
/// Use [`PictureInputs`].
pub type Stage<'a> = PictureInputs<'a>;

// TRANSITIONAL
/// Use [`crate::winners_tile`].
pub fn podium(world: &WorldState) -> Option<Position> {
    crate::winners_tile(world)
}

impl PictureInputs<'_> {
    // TRANSITIONAL
    /// Use [`PictureInputs::walk_point`].
    pub fn walk(&self, player: &Player) -> Option<(Vec2, f32)> {
        let point = self.walk_point(player)?;
        Some((point.at, point.size_share))
    }
}

impl Camera {
    // TRANSITIONAL
    /// Use [`Camera::tiles_on_screen`].
    pub fn visible_tiles(&self, terrain: &Terrain) -> (Position, Position) {
        let tiles = self.tiles_on_screen(terrain);
        (tiles.first, tiles.last)
    }

    // TRANSITIONAL
    /// Use [`Camera::engine_view`].
    pub fn placement(&self) -> ([Vec3; 3], Vec3, f32, f32) {
        let view = self.engine_view();
        let axes = [view.right, view.up, view.back];
        (axes, view.position, view.height, view.depth)
    }
}
