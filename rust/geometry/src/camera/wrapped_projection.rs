//! Converts between the world and the screen on the torus and in perspective.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::eyes::Eyes;
use super::fold::{Fold, Ray};
use super::{Camera, EngineView};
use crate::Terrain;
use crate::terrain::at_height;

/// Something low on the torus shows for as long as a point this high over the ground would.
const LEAST_HEIGHT_ON_TORUS: f32 = 0.6;
/// The engine's camera keeps this much room between itself and the torus.
const CLEARANCE: f32 = 40.0;
/// In perspective, the engine draws this many times as far as the ground goes on.
const DEPTH_PER_SIGHT: f32 = 2.0;
/// A line of sight is tested against the hills at steps of this length.
const RAY_STEP: f32 = 0.05;

impl Camera {
    /// The pixel that [`Self::project`] gives for what cannot be seen. It is far off any screen.
    pub const HIDDEN: Vec2 = Vec2::splat(-30_000.0);

    /// Returns whether anything within `reach` of a point on the ground can be on screen, or within
    /// some pixels of it.
    #[inline]
    pub(crate) fn may_show(&self, point: Vec2, reach: f32, margin_pixels: f32) -> bool {
        let foot = at_height(point, 0.0);
        if let Some(eyes) = &self.eyes {
            return eyes.depth_of(foot) > -reach && self.clearness_at(point) > 0.0;
        }
        // What stands behind the torus may reach over it.
        let pixel = match &self.fold {
            Some(fold) => self.project_bent(fold.bend(foot)),
            None => self.project(foot),
        };
        self.screen()
            .is_within(reach * self.scale() + margin_pixels, pixel)
    }

    /// Returns the pixel that a user who has no pointer aims at: the focus, or what lies ahead.
    pub fn aim(&self) -> Vec2 {
        match self.eyes {
            Some(_) => self.screen().center(),
            None => self.project(at_height(self.pose.focus, 0.0)),
        }
    }

    pub(super) fn project_on_torus(&self, fold: &Fold, point: Vec3) -> Vec2 {
        let raised = point.with_y(point.y.max(LEAST_HEIGHT_ON_TORUS));
        if fold.hides(raised, self.axes.back()) {
            return Self::HIDDEN;
        }
        self.project_bent(fold.bend(point))
    }

    pub(super) fn project_in_perspective(&self, eyes: &Eyes, point: Vec3) -> Vec2 {
        if self.clearness_at(point.xz()) == 0.0 {
            return Self::HIDDEN;
        }
        eyes.project(point, self.screen_size)
            .unwrap_or(Self::HIDDEN)
    }

    /// Returns the point on the ground under a pixel. While the board folds there is none.
    pub(super) fn ground_on_torus(
        &self,
        fold: &Fold,
        pixel: Vec2,
        terrain: &Terrain,
    ) -> Option<Vec2> {
        if !fold.is_closed() {
            return None;
        }
        let ray = Ray {
            origin: self.point_before_torus(pixel),
            direction: -self.axes.back(),
        };
        fold.ground_hit_by(ray, |point| terrain.height_at(point))
    }

    /// Returns the point on the ground under a pixel, hills included. The sky has none.
    pub(super) fn ground_in_perspective(
        &self,
        eyes: &Eyes,
        pixel: Vec2,
        terrain: &Terrain,
    ) -> Option<Vec2> {
        let step = eyes.direction_through(pixel, self.screen_size) * RAY_STEP;
        let steps = (self.sight().max_element() / RAY_STEP) as u32;
        let mut point = eyes.position;
        for _ in 0..steps {
            point += step;
            if point.y <= terrain.height_at(point.xz().rem_euclid(terrain.extent())) {
                return Some(point.xz());
            }
        }
        None
    }

    /// Returns the point under a pixel as if there were no hills. For the sky it is the horizon's.
    pub(super) fn flat_ground_in_perspective(&self, eyes: &Eyes, pixel: Vec2) -> Vec2 {
        let direction = eyes.direction_through(pixel, self.screen_size);
        let least_descent = eyes.position.y / self.sight().max_element();
        let distance = eyes.position.y / (-direction.y).max(least_descent);
        (eyes.position + direction * distance).xz()
    }

    pub(super) fn engine_view_of_torus(&self) -> EngineView {
        EngineView {
            right: self.axes.right,
            up: self.axes.up,
            back: self.axes.back(),
            position: self.point_before_torus(self.screen().center()),
            height: self.pixels_to_world(self.screen_size.y),
            depth: 2.0 * self.distance_to_torus(),
            field_of_view: None,
        }
    }

    pub(super) fn engine_view_in_perspective(&self, eyes: &Eyes) -> EngineView {
        let height = self.screen_size.y / Eyes::focal_length(self.screen_size);
        EngineView {
            right: eyes.axes.right,
            up: eyes.axes.up,
            back: eyes.axes.back(),
            position: eyes.position,
            height,
            depth: self.sight().max_element() * DEPTH_PER_SIGHT,
            field_of_view: Some(2.0 * (height / 2.0).atan()),
        }
    }

    fn project_bent(&self, bent: Vec3) -> Vec2 {
        let from_target = self.axes.apparent(bent - self.target);
        self.pose.focus_pixel + Vec2::new(from_target.x, -from_target.y) * self.pose.scale
    }

    /// Returns a point that is drawn at a pixel, and is nearer to the viewer than all of the torus.
    fn point_before_torus(&self, pixel: Vec2) -> Vec3 {
        let from_target = (pixel - self.pose.focus_pixel) / self.pose.scale;
        let beside = self.axes.right * from_target.x - self.axes.up * from_target.y;
        self.target + beside + self.axes.back() * self.distance_to_torus()
    }

    /// Neither the torus nor the board that it is folded from reaches this far from the target.
    fn distance_to_torus(&self) -> f32 {
        self.bounds.board.size().length() + CLEARANCE
    }
}
