//! What a camera looks at, and the pose from which all of it fits on screen.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::pose::{Axes, Pose};
use crate::terrain::at_height;
use crate::{Rect, TILE, Terrain};

/// An island is first seen a little from the side, so that two of its cliffs show.
const SLANTED_FIRST_YAW: f32 = 0.36;

/// A presentation looks from higher up and nearly head on, so that the board fills the screen.
const FILLING_PITCH: f32 = 50.0_f32.to_radians();
const FILLING_FIRST_YAW: f32 = 0.1;
/// It keeps room for the rulers and for the heads of the far row, and lets the cliffs run off the screen.
const FILLING_SURROUNDINGS: Surroundings = Surroundings {
    sideways: 1.1,
    above: 0.6,
    below: 0.0,
};

/// The room that the overview keeps for an island whose scenery has its natural size.
const ISLAND_SURROUNDINGS: Surroundings = Surroundings {
    sideways: 1.425,
    above: 0.84,
    below: 4.2,
};
/// The room that the overview keeps round a flat board.
const FLAT_SURROUNDINGS: Surroundings = Surroundings {
    sideways: 0.15,
    above: 0.0,
    below: 0.0,
};
/// The overview leaves this much of the free area empty on each side.
const MARGIN_PIXELS: f32 = 6.0;

/// What a camera looks at: a board, and the scenery round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The board on the ground, in world units. The camera's focus never leaves it.
    pub board: Rect,
    pub(super) surroundings: Surroundings,
    viewpoint: Viewpoint,
    /// The overview is no closer than this, in pixels a world unit.
    closest_overview: f32,
}

/// How far the scenery that is worth showing reaches from the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Surroundings {
    /// Beyond each side, for the rim.
    pub sideways: f32,
    /// Upwards, for what grows on the rim.
    pub above: f32,
    /// Downwards, for the cliffs.
    pub below: f32,
}

impl Surroundings {
    fn scaled(self, scale: f32) -> Self {
        Self {
            sideways: self.sideways * scale,
            above: self.above * scale,
            below: self.below * scale,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Viewpoint {
    Slanted { pitch: f32, first_yaw: f32 },
    FromAbove,
}

impl Bounds {
    /// Returns the bounds of a Zappy game's island, which is seen at a slant.
    pub fn of(terrain: &Terrain) -> Self {
        Self {
            board: Rect::from_size(terrain.extent()),
            surroundings: ISLAND_SURROUNDINGS.scaled(terrain.scenery_scale()),
            viewpoint: Viewpoint::Slanted {
                pitch: terrain.pitch,
                first_yaw: SLANTED_FIRST_YAW,
            },
            closest_overview: f32::INFINITY,
        }
    }

    /// Returns the bounds with which an island's board fills as much of the screen as it can.
    pub fn filling(terrain: &Terrain) -> Self {
        Self {
            surroundings: FILLING_SURROUNDINGS.scaled(terrain.scenery_scale()),
            viewpoint: Viewpoint::Slanted {
                pitch: terrain.pitch.max(FILLING_PITCH),
                first_yaw: FILLING_FIRST_YAW,
            },
            ..Self::of(terrain)
        }
    }

    /// Returns the bounds of a grid game's board, which is seen from straight above.
    pub fn flat(zone: overlay::Zone) -> Self {
        let min = Vec2::from(zone.position) * TILE;
        // A board smaller than a tile would ask for an endless zoom.
        let size = Vec2::from(zone.size).max(Vec2::ONE) * TILE;
        Self {
            board: Rect {
                min,
                max: min + size,
            },
            surroundings: FLAT_SURROUNDINGS,
            viewpoint: Viewpoint::FromAbove,
            closest_overview: f32::INFINITY,
        }
    }

    /// Has the overview show tiles of so many pixels, or smaller ones if those would not fit.
    pub fn with_tile_pixels(self, tile_pixels: f32) -> Self {
        Self {
            closest_overview: tile_pixels / TILE,
            ..self
        }
    }

    /// Returns the yaw from which the board is first shown.
    pub(super) fn first_yaw(&self) -> f32 {
        match self.viewpoint {
            Viewpoint::Slanted { first_yaw, .. } => first_yaw,
            Viewpoint::FromAbove => 0.0,
        }
    }

    /// Returns the axes of a camera that looks at the board from a yaw.
    pub(super) fn axes(&self, yaw: f32) -> Axes {
        let pitch = match self.viewpoint {
            Viewpoint::Slanted { pitch, .. } => pitch,
            Viewpoint::FromAbove => FRAC_PI_2,
        };
        Axes::new(yaw, pitch)
    }

    /// Returns the pose in which the board and its surroundings just fit in the free area.
    pub(super) fn overview(&self, yaw: f32, free_area: Rect) -> Pose {
        let axes = self.axes(yaw);
        let outline = self.apparent_outline(axes);
        let room = free_area.size() - 2.0 * MARGIN_PIXELS;
        // The outline is symmetric from left to right, but the cliffs pull its middle downwards.
        let focus = self.board.center() + axes.ground_up() * outline.center().y;
        Pose {
            focus,
            focus_pixel: free_area.center(),
            yaw,
            scale: (room / outline.size())
                .min_element()
                .min(self.closest_overview),
        }
    }

    /// Returns the rectangle that all of it appears to fill, measured from the board's middle.
    fn apparent_outline(&self, axes: Axes) -> Rect {
        let corners_at = |rect: Rect, height: f32| {
            rect.corners().map(|corner| {
                let from_middle = at_height(corner - self.board.center(), height);
                axes.apparent(from_middle)
            })
        };
        let rim = self.board.grown(self.surroundings.sideways);
        let top = corners_at(rim, self.surroundings.above);
        let bottom = corners_at(self.board, -self.surroundings.below);
        Rect::around(top.into_iter().chain(bottom))
    }
}
