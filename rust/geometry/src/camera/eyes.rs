//! The view in perspective of a camera that rides with a player.

use std::f32::consts::FRAC_PI_8;

use glam::{Vec2, Vec3, Vec3Swizzles};
use world::{Heading, Player};

use super::pose::Axes;
use crate::curves::{Interval, blend_angles, ease_in_out};
use crate::terrain::{at_height, step_vector};
use crate::{PictureInputs, Rect, TILE, Terrain};

// From the player's own eyes to the farthest seat behind it.
const DISTANCE_BEHIND: Interval = Interval::new(0.0, 7.5);
const HEIGHT: Interval = Interval::new(1.4, 5.6);
const PITCH: Interval = Interval::new(15.0_f32.to_radians(), 31.0_f32.to_radians());
/// The seat at which a ride starts: just behind the player, whose own tile then shows.
const FIRST_SEAT: f32 = 0.62;
/// Zooming by a factor of e moves the seat by this much.
const SEAT_PER_ZOOM: f32 = 0.6;

/// The tangents of half the least angles that the screen spans, across and from top to bottom.
const LEAST_HALF_SPAN: Vec2 = Vec2::new(0.8, 0.6);
/// What is nearer than this, along the line of sight, is not drawn.
pub(super) const LEAST_DEPTH: f32 = 0.2;
/// The ground in sight lies within this many sixteenths of a turn to each side.
const SIXTEENTHS_IN_SIGHT: i8 = 3;

/// How the user has adjusted the view from a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat {
    /// How far back it is, from 0 in the player's eyes to 1 well behind its shoulders.
    back: f32,
    /// How far the user has looked to the left.
    turn: f32,
}

impl Default for Seat {
    fn default() -> Self {
        Self {
            back: FIRST_SEAT,
            turn: 0.0,
        }
    }
}

impl Seat {
    /// Moves towards the player's eyes, or back from them if the factor is below 1.
    pub fn zoom(&mut self, factor: f32) {
        self.back = (self.back - factor.ln() * SEAT_PER_ZOOM).clamp(0.0, 1.0);
    }

    /// Looks to the left.
    pub fn turn(&mut self, radians: f32) {
        self.turn += radians;
    }
}

/// The tiles that a player sees: its own, and a row more for each level.
///
/// It lies on the map as that repeats, so it runs straight on past an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VisionCone {
    /// The middle of the player's tile.
    pub apex: Vec2,
    /// The direction in which the player faces, along an axis.
    pub ahead: Vec2,
    /// How many rows lie ahead of the player's tile.
    pub rows: f32,
}

impl VisionCone {
    /// Returns whether a point on the ground is on one of its tiles.
    pub fn contains(&self, point: Vec2) -> bool {
        let tiles = ((point - self.apex) / TILE).round();
        let row = tiles.dot(self.ahead);
        row <= self.rows && tiles.perp_dot(self.ahead).abs() <= row
    }
}

/// Where a camera that rides with a player is, and which way it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eyes {
    pub(crate) position: Vec3,
    pub(crate) cone: VisionCone,
    /// The point on the ground that the player has walked to.
    pub(super) rider: Vec2,
    pub(super) yaw: f32,
    pub(super) axes: Axes,
}

impl Eyes {
    /// Returns the view from a player, unless the server has not told where it is.
    pub fn of(inputs: &PictureInputs<'_>, player: &Player, seat: Seat) -> Option<Self> {
        let rider = inputs.walk_point(player)?.at;
        let heading = inputs.heading(player.facing);
        let heading_before = inputs.heading(player.motion.from_facing.or(player.facing));
        let turned = ease_in_out(inputs.step_progress(player.motion.tick));
        let yaw = blend_angles(yaw_along(heading_before), yaw_along(heading), turned) + seat.turn;

        let terrain = inputs.terrain;
        let behind = rider - direction_of(yaw) * DISTANCE_BEHIND.at(seat.back);
        let height = terrain.height_at(rider) + HEIGHT.at(seat.back) * terrain.model_scale;
        // Half way across an edge, the player's tile is the one on the copy of the map ahead.
        let tile = Terrain::center_of(player.position?);
        let maps_away = ((rider - tile) / terrain.extent()).round();
        Some(Self {
            position: at_height(behind, height),
            cone: VisionCone {
                apex: tile + maps_away * terrain.extent(),
                ahead: step_vector(heading.step()),
                rows: player.level.map_or(1.0, |level| level.get().into()),
            },
            rider,
            yaw,
            axes: Axes::new(yaw, PITCH.at(seat.back)),
        })
    }

    /// Returns how many pixels a world unit covers at a depth of 1, on a screen of some size.
    pub(super) fn focal_length(screen_size: Vec2) -> f32 {
        (screen_size / 2.0 / LEAST_HALF_SPAN).min_element()
    }

    /// Returns how far ahead a point is, along the line of sight.
    pub(super) fn depth_of(&self, point: Vec3) -> f32 {
        (self.position - point).dot(self.axes.back())
    }

    /// Returns the pixel at which a point is drawn, unless the point is behind the camera.
    pub(super) fn project(&self, point: Vec3, screen_size: Vec2) -> Option<Vec2> {
        let depth = self.depth_of(point);
        if depth < LEAST_DEPTH {
            return None;
        }
        let apparent = self.axes.apparent(point - self.position) / depth;
        let from_middle = Vec2::new(apparent.x, -apparent.y) * Self::focal_length(screen_size);
        Some(screen_size / 2.0 + from_middle)
    }

    /// Returns the direction in which a pixel looks.
    pub(super) fn direction_through(&self, pixel: Vec2, screen_size: Vec2) -> Vec3 {
        let slope = (pixel - screen_size / 2.0) / Self::focal_length(screen_size);
        (self.axes.right * slope.x - self.axes.up * slope.y - self.axes.back()).normalize()
    }

    /// Returns a rectangle that holds the ground in front, as far as some distance from the player.
    pub(super) fn ground_ahead(&self, distance: f32) -> Rect {
        let mut points = vec![self.position.xz()];
        for sixteenths in -SIXTEENTHS_IN_SIGHT..=SIXTEENTHS_IN_SIGHT {
            let direction = direction_of(self.yaw + f32::from(sixteenths) * FRAC_PI_8);
            points.push(self.rider + direction * distance);
        }
        Rect::around(points)
    }

    /// Moves the camera, the player and its cone along the ground.
    pub(super) fn shift(&mut self, way: Vec2) {
        self.position += at_height(way, 0.0);
        self.rider += way;
        self.cone.apex += way;
    }
}

/// Returns the direction on the ground in which a camera with some yaw looks.
fn direction_of(yaw: f32) -> Vec2 {
    -Vec2::new(yaw.sin(), yaw.cos())
}

fn yaw_along(heading: Heading) -> f32 {
    let behind = -step_vector(heading.step());
    behind.x.atan2(behind.y)
}
