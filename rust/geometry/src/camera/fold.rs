//! The board bent into a torus, which is the shape of a world whose opposite edges meet.
//!
//! The board is first rolled into a tube, and the tube is then bent into a ring. The camera's focus
//! stays on top of the tube, so that panning slides the map round the torus.
//!
//! `assets/shaders/wrapping.gdshaderinc` bends the ground and its marks in the same way.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, Vec4};

use crate::curves::{Interval, ease_in_out};
use crate::terrain::at_height;

// The parts of the folding in which each thing happens.
const SCENERY_SHRINKS: Interval = Interval::new(0.0, 0.2);
const TUBE_ROLLS: Interval = Interval::new(0.2, 0.7);
const RING_CLOSES: Interval = Interval::new(0.45, 1.0);

/// A narrow map is stretched round a tube of this radius, so that figures have room on it.
const LEAST_TUBE_RADIUS: f32 = 1.6;
/// A map that is not much longer than it is wide is stretched along a ring of this many times the
/// tube's radius, so that the torus has a hole.
const LEAST_RING_TO_TUBE: f32 = 2.1;

/// A ray that has met nothing after this many steps has only grazed the torus.
const MOST_RAY_STEPS: usize = 64;
/// A ray has met the ground when it is this near to it.
const RAY_TOLERANCE: f32 = 0.005;
/// Below this angle, an arc is as long as its chord.
const LEAST_ANGLE: f32 = 1e-4;

/// A pair of values: one for the way along the ring, and one for the way round the tube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RingAndTube {
    pub ring: f32,
    pub tube: f32,
}

/// A straight line that starts at a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub origin: Vec3,
    /// It has length 1.
    pub direction: Vec3,
}

/// How the board is bent at one moment of the folding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fold {
    /// How far the folding has got, from 0 for the flat island to 1 for the closed torus.
    progress: f32,
    /// The sides of the board.
    extent: Vec2,
    /// The point on the ground that stays on top.
    focus: Vec2,
    /// The direction on the ground that goes along the ring. It is that of the longer side.
    ring_axis: Vec2,
    /// By how many radians the ground turns in a world unit.
    curvature: RingAndTube,
    /// How many times longer the ground has become.
    stretch: RingAndTube,
    /// Where the focus is drawn.
    pub(super) top: Vec3,
    /// The middle of the shape.
    pub(super) center: Vec3,
}

impl Fold {
    /// Bends a board that starts at the origin.
    pub(super) fn new(extent: Vec2, focus: Vec2, progress: f32) -> Self {
        let ring_axis = if extent.x >= extent.y {
            Vec2::X
        } else {
            Vec2::NEG_Y
        };
        let radii = Self::radii(extent);
        let ring_share = ease_in_out(RING_CLOSES.share_of(progress));
        let tube_share = ease_in_out(TUBE_ROLLS.share_of(progress));
        let length = extent.max_element();
        let width = extent.min_element();

        // The closed torus rests at the board's middle, wherever the focus is.
        let center = at_height(focus.lerp(extent / 2.0, tube_share), 0.0);
        let outwards = ring_axis.perp() * radii.ring * ring_share;
        Self {
            progress,
            extent,
            focus,
            ring_axis,
            curvature: RingAndTube {
                ring: ring_share * TAU / length,
                tube: tube_share * TAU / width,
            },
            stretch: RingAndTube {
                ring: Interval::new(1.0, radii.ring * TAU / length).at(ring_share),
                tube: Interval::new(1.0, radii.tube * TAU / width).at(tube_share),
            },
            top: center + at_height(outwards, radii.tube * tube_share),
            center,
        }
    }

    /// Returns the radii of the closed torus that a board folds into.
    pub(super) fn radii(extent: Vec2) -> RingAndTube {
        let tube = (extent.min_element() / TAU).max(LEAST_TUBE_RADIUS);
        let ring = (extent.max_element() / TAU).max(tube * LEAST_RING_TO_TUBE);
        RingAndTube { ring, tube }
    }

    /// Returns whether the folding is done.
    pub(super) fn is_closed(&self) -> bool {
        self.progress >= 1.0
    }

    /// Returns the share of their size that the island's rim, cliffs and trees still have.
    pub(crate) fn scenery_share(&self) -> f32 {
        1.0 - ease_in_out(SCENERY_SHRINKS.share_of(self.progress))
    }

    /// Returns where a point of the flat world is drawn.
    pub(crate) fn bend(&self, point: Vec3) -> Vec3 {
        let way = self.way_from_focus(point.xz());
        let on_tube = curl(way.tube, point.y, self.curvature.tube, self.stretch.tube);
        let on_ring = curl(way.ring, on_tube.x, self.curvature.ring, self.stretch.ring);
        self.top + at_height(self.ring_axis.rotate(on_ring), on_tube.y)
    }

    /// Returns the turn that makes a model stand upright on the bent ground.
    pub(crate) fn rotation_at(&self, point: Vec2) -> Mat3 {
        let way = self.way_from_focus(point);
        let round_tube = way.tube * self.curvature.tube;
        let along_ring = way.ring * self.curvature.ring;
        let tube_axis = at_height(self.ring_axis, 0.0);
        Mat3::from_rotation_y(along_ring) * Mat3::from_axis_angle(tube_axis, round_tube)
    }

    /// Returns how many times longer the ground has become along the ring, on top of the tube.
    pub(crate) fn ring_stretch(&self) -> f32 {
        self.stretch.ring
    }

    /// Returns the move across the map that appears, near the focus, as some move.
    pub(super) fn unstretched(&self, shift: Vec2) -> Vec2 {
        let along_ring = shift.dot(self.ring_axis) / self.stretch.ring;
        let round_tube = shift.dot(self.ring_axis.perp()) / self.stretch.tube;
        self.ring_axis.rotate(Vec2::new(along_ring, round_tube))
    }

    /// Returns whether the ground hides a point of the flat world from a viewer in some direction.
    pub(super) fn hides(&self, point: Vec3, towards_viewer: Vec3) -> bool {
        if !self.is_closed() {
            // The shape passes too quickly for more than its far side to matter.
            let up = self.rotation_at(point.xz()) * Vec3::Y;
            return up.dot(towards_viewer) < 0.0;
        }
        let ray = Ray {
            origin: self.bend(point),
            direction: towards_viewer,
        };
        self.first_hit(ray, |_| 0.0).is_some()
    }

    /// Returns the point on the ground that a ray meets first on the closed torus, hills included.
    pub(super) fn ground_hit_by(&self, ray: Ray, height_at: impl Fn(Vec2) -> f32) -> Option<Vec2> {
        let hit = self.first_hit(ray, |point| height_at(self.ground_nearest_to(point)))?;
        Some(self.ground_nearest_to(hit))
    }

    /// Returns the shader's `fold_origin`, `fold_bend` and `fold_top`, in that order.
    pub(super) fn shader_values(&self) -> [Vec4; 3] {
        let Self {
            focus,
            ring_axis,
            curvature,
            stretch,
            ..
        } = self;
        [
            Vec4::new(focus.x, focus.y, ring_axis.x, ring_axis.y),
            Vec4::new(curvature.ring, stretch.ring, curvature.tube, stretch.tube),
            self.top.extend(self.scenery_share()),
        ]
    }

    fn way_from_focus(&self, point: Vec2) -> RingAndTube {
        let way = point - self.focus;
        RingAndTube {
            ring: way.dot(self.ring_axis),
            tube: way.dot(self.ring_axis.perp()),
        }
    }

    /// Walks along a ray, each time by the distance to the ground, so that it cannot step over any.
    fn first_hit(&self, ray: Ray, hill_under: impl Fn(Vec3) -> f32) -> Option<Vec3> {
        let radii = Self::radii(self.extent);
        let mut point = ray.origin;
        for _ in 0..MOST_RAY_STEPS {
            let above_ground = self.place_in_tube(point).length() - radii.tube;
            let distance = above_ground - hill_under(point);
            if distance < RAY_TOLERANCE {
                return Some(point);
            }
            let is_leaving = (point - self.center).dot(ray.direction) > radii.ring + radii.tube;
            if is_leaving {
                return None;
            }
            point += ray.direction * distance;
        }
        None
    }

    /// Returns how far outwards and how far up a point lies from the circle inside the closed tube.
    fn place_in_tube(&self, point: Vec3) -> Vec2 {
        let from_center = point - self.center;
        let outwards = from_center.xz().length() - Self::radii(self.extent).ring;
        Vec2::new(outwards, from_center.y)
    }

    /// Undoes [`Self::bend`] for the closed torus.
    fn ground_nearest_to(&self, point: Vec3) -> Vec2 {
        let from_center = (point - self.center).xz();
        let sideways = from_center.dot(self.ring_axis);
        let along_ring = sideways.atan2(from_center.dot(self.ring_axis.perp()));
        let in_tube = self.place_in_tube(point);
        let round_tube = in_tube.x.atan2(in_tube.y);
        let way = Vec2::new(
            along_ring / self.curvature.ring,
            round_tube / self.curvature.tube,
        );
        (self.focus + self.ring_axis.rotate(way)).rem_euclid(self.extent)
    }
}

/// Curls a line downwards. Returns how far forwards and up a point ends that was `height` over the
/// line, `distance` along it.
fn curl(distance: f32, height: f32, curvature: f32, stretch: f32) -> Vec2 {
    // Going by the chord needs no radius, which is endless while the line is straight.
    let half_angle = distance * curvature / 2.0;
    let mut chord = distance * stretch;
    if half_angle.abs() > LEAST_ANGLE {
        chord *= half_angle.sin() / half_angle;
    }
    let half_turn = Vec2::from_angle(-half_angle);
    let up = half_turn.rotate(half_turn).perp();
    half_turn * chord + up * height
}
