//! Converts between the world and the screen, for the camera's present pose.

use glam::{Vec2, Vec3};
use world::Position;

use super::Camera;
use crate::terrain::at_height;
use crate::{TILE, Terrain};

/// How often the guess at the point under a pixel is corrected for the height of the hills.
const HEIGHT_CORRECTIONS: usize = 4;
/// Tiles this far off screen count as on it, because hills and models reach beyond their tile.
const MARGIN_TILES: f32 = 2.0;

// The engine's camera stands back far enough for nothing on screen to be behind it. That distance
// is the sum of these three parts.
/// For the slanted ground, which comes nearer towards the bottom of the screen.
const DISTANCE_PER_VIEW_HEIGHT: f32 = 0.9;
/// For the cliffs and the clouds, which grow with the island.
const DISTANCE_PER_RIM_WIDTH: f32 = 15.0;
/// For players and effects.
const LEAST_DISTANCE: f32 = 12.0;

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileRange {
    /// The tile with the smallest x and y.
    pub first: Position,
    /// The tile with the largest x and y, which is part of the range.
    pub last: Position,
}

impl TileRange {
    /// Goes through the tiles, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let Self { first, last } = self;
        let row = move |y| (first.x..=last.x).map(move |x| Position::new(x, y));
        (first.y..=last.y).flat_map(row)
    }
}

/// How to set up the engine's camera so that it agrees with [`Camera::project`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EngineView {
    /// The direction in the world that points to the right on screen.
    pub right: Vec3,
    /// The direction in the world that points up on screen.
    pub up: Vec3,
    /// The direction in the world that points out of the screen, at the viewer.
    pub back: Vec3,
    /// Where the engine's camera stands.
    pub position: Vec3,
    /// How many world units the screen is high. In perspective, that is at a depth of 1.
    pub height: f32,
    /// How far ahead of its position the camera must draw, in world units.
    pub depth: f32,
    /// The angle that the screen spans from top to bottom, if the view has perspective.
    pub field_of_view: Option<f32>,
}

impl Camera {
    /// Returns the pixel at which a point of the world is drawn.
    ///
    /// For a point behind the torus or behind a riding camera, it is [`Self::HIDDEN`].
    #[inline]
    pub fn project(&self, point: Vec3) -> Vec2 {
        if let Some(eyes) = &self.eyes {
            return self.project_in_perspective(eyes, point);
        }
        if let Some(fold) = &self.fold {
            return self.project_on_torus(fold, point);
        }
        let from_focus = self.axes.apparent(point - at_height(self.pose.focus, 0.0));
        // On the screen, y points down.
        self.pose.focus_pixel + Vec2::new(from_focus.x, -from_focus.y) * self.pose.scale
    }

    /// Returns the point on the ground under a pixel, as if there were no hills and no torus.
    pub fn ground_under(&self, pixel: Vec2) -> Vec2 {
        if let Some(eyes) = &self.eyes {
            return self.flat_ground_in_perspective(eyes, pixel);
        }
        let from_focus = (pixel - self.pose.focus_pixel) / self.pose.scale;
        let rightwards = self.axes.ground_right() * from_focus.x;
        let downwards = -self.axes.ground_up() * from_focus.y;
        self.pose.focus + rightwards + downwards
    }

    /// Returns the place under a pixel on a flat board, in tiles.
    pub fn place_under(&self, pixel: Vec2) -> Vec2 {
        self.ground_under(pixel) / TILE
    }

    /// Returns the tile that is drawn under a pixel, hills included.
    pub fn tile_under(&self, pixel: Vec2, terrain: &Terrain) -> Option<Position> {
        let mut point = if let Some(eyes) = &self.eyes {
            self.ground_in_perspective(eyes, pixel, terrain)?
        } else if let Some(fold) = &self.fold {
            self.ground_on_torus(fold, pixel, terrain)?
        } else {
            self.ground_from_above(pixel, terrain)
        };
        if self.wraps() {
            point = point.rem_euclid(terrain.extent());
        }
        terrain.tile_at(point)
    }

    /// Returns the point on the flat board that is drawn under a pixel, hills included.
    fn ground_from_above(&self, pixel: Vec2, terrain: &Terrain) -> Vec2 {
        // A point on a hill is drawn above its foot, so its foot is under a lower pixel. How much
        // lower depends on the point that is sought, but the hills are gentle: taking the height
        // at the last guess settles in a few rounds.
        let mut guess = self.ground_under(pixel);
        for _ in 0..HEIGHT_CORRECTIONS {
            if self.wraps() {
                guess = guess.rem_euclid(terrain.extent());
            }
            let raised_pixels = terrain.height_at(guess) * self.axes.up.y * self.pose.scale;
            guess = self.ground_under(pixel + Vec2::Y * raised_pixels);
        }
        guess
    }

    /// Returns a rectangle of the map that holds every tile on screen, and usually some more.
    pub fn tiles_on_screen(&self, terrain: &Terrain) -> TileRange {
        let mut ground = self.ground_in_sight();
        if self.wraps() && !self.sees_one_copy {
            // Past an edge come the tiles of the other side, so the range must span the map.
            let crosses_edge = ground.min.cmplt(Vec2::ZERO) | ground.max.cmpgt(terrain.extent());
            ground.min = Vec2::select(crosses_edge, Vec2::ZERO, ground.min);
            ground.max = Vec2::select(crosses_edge, terrain.extent(), ground.max);
        }
        let last_of_map = terrain.extent() / TILE - 1.0;
        let nearest_tile = |in_tiles: Vec2| {
            let tile = in_tiles.clamp(Vec2::ZERO, last_of_map).as_u16vec2();
            Position::new(tile.x, tile.y)
        };
        TileRange {
            first: nearest_tile(ground.min / TILE - MARGIN_TILES),
            last: nearest_tile(ground.max / TILE + MARGIN_TILES),
        }
    }

    /// Returns whether all of the board is in the free area, or will be once it is framed.
    pub fn sees_whole_board(&self) -> bool {
        if self.is_riding() {
            return false;
        }
        if self.fold.is_some() {
            return self.pose.scale <= self.overview().scale || self.is_framed;
        }
        let is_in_free_area = |corner: Vec2| {
            let pixel = self.project(at_height(corner, 0.0));
            self.free_area.contains(pixel)
        };
        self.is_framed || self.bounds.board.corners().into_iter().all(is_in_free_area)
    }

    /// Returns where the engine's camera must stand, and how much it must see.
    pub fn engine_view(&self) -> EngineView {
        if let Some(eyes) = &self.eyes {
            return self.engine_view_in_perspective(eyes);
        }
        if self.fold.is_some() {
            return self.engine_view_of_torus();
        }
        let back = self.axes.back();
        let height = self.pixels_to_world(self.screen_size.y);
        // The view is no deeper than it needs to be, which keeps the shadows sharp.
        let distance = height * DISTANCE_PER_VIEW_HEIGHT
            + self.bounds.surroundings.sideways * DISTANCE_PER_RIM_WIDTH
            + LEAST_DISTANCE;
        let middle = self.ground_under(self.screen().center());
        EngineView {
            right: self.axes.right,
            up: self.axes.up,
            back,
            position: at_height(middle, 0.0) + back * distance,
            height,
            // It sees as far beyond the middle of the screen as it stands before it.
            depth: 2.0 * distance,
            field_of_view: None,
        }
    }

    /// Returns how many pixels wide a tile is.
    #[inline]
    pub fn tile_pixels(&self) -> f32 {
        self.scale() * TILE
    }

    /// Returns the length in the world that covers some pixels.
    #[inline]
    pub(crate) fn pixels_to_world(&self, pixels: f32) -> f32 {
        pixels / self.scale()
    }
}
