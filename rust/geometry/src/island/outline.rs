//! Points all round the board's edge. The kerb, the rim and the cliffs are offset copies of them.

use glam::{Vec2, Vec3};

use crate::random::RandomSeries;
use crate::terrain::at_height;
use crate::{Rect, Terrain};

/// The greatest distance from one point to the next.
const POINT_SPACING: f32 = 1.7;

/// The nominal width of the grassy rim.
const RIM_WIDTH: f32 = 1.5;
/// The share of that width that the rim has at its narrowest, and at the corners.
const NARROWEST_SHARE: f32 = 0.65;
/// Bulges that are several points long add up to this share of the width.
const BULGE_SHARE: f32 = 0.35;
const POINTS_PER_BULGE: u32 = 3;
/// Each single point adds up to this share of the width.
const JAG_SHARE: f32 = 0.25;
const RANDOM_BULGE: RandomSeries = RandomSeries(2);
const RANDOM_JAG: RandomSeries = RandomSeries(3);

/// The board's edge.
pub(super) struct Outline {
    /// They go clockwise, as seen from above.
    pub points: Vec<EdgePoint>,
    /// The board on the ground.
    pub board: Rect,
    /// How many times the scenery is enlarged.
    pub scale: f32,
}

/// A point on the board's edge.
pub(super) struct EdgePoint {
    /// Its place in the outline, from which its random numbers follow.
    pub index: u32,
    /// The move that leads one unit away from the board. At a corner it does so along both axes.
    pub outwards: Vec2,
    pub is_corner: bool,
    at: Vec2,
}

/// The way from a point on the edge to a point of the scenery, before the scenery is enlarged.
#[derive(Clone, Copy)]
pub(super) struct EdgeOffset {
    /// How far it lies outside the board. Below 0, it lies under the board.
    pub outwards: f32,
    /// How far it lies above the board's edge.
    pub up: f32,
}

impl Outline {
    /// Puts a point on each corner of the terrain's board, and evenly spaced ones along each side.
    pub fn new(terrain: &Terrain) -> Self {
        let mut outline = Self {
            points: Vec::new(),
            board: Rect::from_size(terrain.extent()),
            scale: terrain.scenery_scale(),
        };
        let corners = outline.board.corners();
        for (index, corner) in corners.into_iter().enumerate() {
            let next_corner = corners[(index + 1) % corners.len()];
            outline.add_side(corner, next_corner);
        }
        outline
    }

    /// Returns the point of the world that lies at an offset from a point on the edge.
    pub fn moved(&self, point: &EdgePoint, offset: EdgeOffset) -> Vec3 {
        // On a narrow map, cliffs that went further in than this would cross the opposite ones.
        let most_inwards = self.board.size().min_element() / 2.0;
        let distance = (offset.outwards * self.scale).max(-most_inwards);
        at_height(point.at + point.outwards * distance, offset.up * self.scale)
    }

    /// Returns a loop round the island, made by moving each point by an offset of its own.
    pub fn moved_loop(&self, offset_of: impl Fn(&EdgePoint) -> EdgeOffset) -> Vec<Vec3> {
        let moved = |point| self.moved(point, offset_of(point));
        self.points.iter().map(moved).collect()
    }

    /// Adds the points from one corner up to the next, which is left for the next side.
    fn add_side(&mut self, from: Vec2, to: Vec2) {
        let side = to - from;
        let along = side.normalize();
        let steps = (side.length() / (POINT_SPACING * self.scale)).ceil() as usize;
        for step in 0..steps {
            let is_corner = step == 0;
            let mut outwards = -along.perp();
            if is_corner {
                // The side before this one faces backwards along it.
                outwards -= along;
            }
            self.points.push(EdgePoint {
                index: self.points.len() as u32,
                outwards,
                is_corner,
                at: from + side * step as f32 / steps as f32,
            });
        }
    }
}

impl EdgePoint {
    /// Returns how far the rim reaches out from the board here, before the scenery is enlarged.
    pub fn rim_width(&self) -> f32 {
        if self.is_corner {
            return RIM_WIDTH * NARROWEST_SHARE;
        }
        let bulge = BULGE_SHARE * RANDOM_BULGE.share(self.index / POINTS_PER_BULGE);
        let jag = JAG_SHARE * RANDOM_JAG.share(self.index);
        RIM_WIDTH * (NARROWEST_SHARE + bulge + jag)
    }
}
