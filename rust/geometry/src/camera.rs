//! An orthographic camera that glides to where it is sent.
//!
//! Orthographic means that there is no perspective: a world unit covers the same number of pixels
//! everywhere on screen. The camera has a present pose and a goal. Commands such as
//! [`Camera::zoom`] change the goal, and [`Camera::glide`] moves the pose towards it.
//!
//! The module `wrapping` adds the views in which the board has no edge. In one of them the camera
//! rides with a player, and has perspective.

mod bounds;
mod eyes;
mod fold;
mod pose;
mod projection;
mod wrapped_projection;
mod wrapping;

use glam::{Vec2, Vec3};

use crate::{Rect, TILE};
pub use bounds::Bounds;
pub use eyes::{Eyes, Seat};
pub(crate) use fold::Fold;
use pose::{Axes, Pose};
pub use projection::{EngineView, TileRange};
pub use wrapping::{BoardShape, Space, WrappingUniforms};

/// The size of the screen in pixels, until the real one is known.
const DEFAULT_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);
/// However much the panels cover, the free area is taken to be this wide and high.
const LEAST_FREE_PIXELS: f32 = 64.0;
/// The closest zoom, in pixels a world unit.
const CLOSEST_SCALE: f32 = 150.0;
/// The farthest zoom, as a share of the scale at which the whole board just fits.
const FARTHEST_SHARE_OF_OVERVIEW: f32 = 0.7;
/// A glide ends once less than this is left of it.
const ARRIVAL_PIXELS: f32 = 0.4;
/// In perspective there is no one zoom. Details are drawn as they would be at this one.
const RIDING_SCALE: f32 = 60.0;

/// The view of the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    bounds: Bounds,
    /// The size of the screen, in pixels.
    screen_size: Vec2,
    /// The part of the screen that no panel covers.
    free_area: Rect,
    pose: Pose,
    goal: Pose,
    /// Whether the goal is the overview, and is to remain so when the free area or the yaw changes.
    is_framed: bool,
    /// The axes of `pose`. They are kept because every projection needs them.
    axes: Axes,

    shape: BoardShape,
    /// How far the board has folded into a torus, from 0 to 1.
    folding: f32,
    /// How that bends the board for `pose`. It is `None` while the board is drawn flat.
    fold: Option<Fold>,
    /// The point of the bent world that is drawn at the focus's pixel.
    target: Vec3,
    /// The view from a player, which replaces `pose` while there is one.
    eyes: Option<Eyes>,
    /// Whether it stands in for a camera that sees several copies of the map, and sees one of them.
    sees_one_copy: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let one_tile = overlay::Zone {
            position: [0.0, 0.0],
            size: [1.0, 1.0],
        };
        Self {
            bounds: Bounds::flat(one_tile),
            screen_size: DEFAULT_SCREEN,
            free_area: Rect::from_size(DEFAULT_SCREEN),
            pose: Pose::ORIGIN,
            goal: Pose::ORIGIN,
            is_framed: true,
            axes: Axes::UNTURNED,
            shape: BoardShape::Island,
            folding: 0.0,
            fold: None,
            target: Vec3::ZERO,
            eyes: None,
            sees_one_copy: false,
        }
    }
}

impl Camera {
    /// Starts on a new board, and shows all of it at once.
    pub fn show(&mut self, bounds: Bounds) {
        self.bounds = bounds;
        self.goal.yaw = bounds.first_yaw();
        self.frame();
        self.arrive();
    }

    /// Goes on with the same board, whose bounds may have changed. An overview follows them.
    pub fn set_bounds(&mut self, bounds: Bounds) {
        if bounds == self.bounds {
            return;
        }
        self.bounds = bounds;
        if self.is_framed {
            self.frame();
        }
    }

    /// Sets the screen's size, and the part of it that no panel covers, both in pixels.
    pub fn set_screen(&mut self, screen_size: Vec2, free_area: Rect) {
        let is_resized = self.screen_size != screen_size;
        self.screen_size = screen_size;
        self.set_free_area(free_area);
        self.goal.focus_pixel = self.free_area.center();
        if self.is_framed {
            self.frame();
        }
        // The board glides into a new layout, but must not lag behind the edge of the window.
        if is_resized {
            self.arrive();
        }
    }

    /// Notes that a panel has opened or closed, and leaves the picture exactly as it is.
    ///
    /// A camera that is on its way somewhere arrives in the middle of the new free area.
    pub fn set_free_area_in_place(&mut self, free_area: Rect) {
        if self.is_moving() || self.is_riding() {
            self.set_screen(self.screen_size, free_area);
            return;
        }
        self.set_free_area(free_area);
        // Another focus would slide the map round the torus.
        if self.fold.is_some() {
            return;
        }
        // Later moves are about the new middle, so the focus becomes the ground that lies under it.
        self.pose.focus = self.ground_under(self.free_area.center());
        self.pose.focus_pixel = self.free_area.center();
        self.goal = self.pose;
    }

    fn set_free_area(&mut self, free_area: Rect) {
        self.free_area = Rect {
            min: free_area.min,
            max: free_area.max.max(free_area.min + LEAST_FREE_PIXELS),
        };
    }

    /// Sends the camera to the overview, where the whole board just fits in the free area.
    pub fn frame(&mut self) {
        self.goal = self.overview();
        self.is_framed = true;
    }

    /// Drags the board by some pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        let grabbed = self.pose.focus_pixel;
        let mut shift = self.ground_under(grabbed) - self.ground_under(grabbed + pixels);
        if let Some(fold) = &self.fold {
            shift = fold.unstretched(shift);
        }
        // The pose moves too, without a glide, so that the board stays with the pointer.
        self.pose.focus += shift;
        if self.shape == BoardShape::Island {
            self.pose.focus = self.bounds.board.clamp(self.pose.focus);
        }
        self.set_goal(self.goal.focus + shift, self.goal.scale);
    }

    /// Zooms in by a factor, or out if it is below 1. The ground under `pointer` stays there.
    pub fn zoom(&mut self, factor: f32, pointer: Option<Vec2>) {
        let scale = self.allowed_scale(self.goal.scale * factor);
        // The torus grows about its focus, since it has no flat ground to hold on to.
        let (Some(pointer), None) = (pointer, self.fold) else {
            self.set_goal(self.goal.focus, scale);
            return;
        };
        // The focus must end up as many pixels from the fixed point as it is now.
        let fixed_point = self.ground_under(pointer);
        let to_focus = (self.pose.focus - fixed_point) * self.pose.scale / scale;
        self.set_goal(fixed_point + to_focus, scale);
    }

    /// Turns the camera round the point that it looks at.
    pub fn turn(&mut self, radians: f32) {
        self.goal.yaw += radians;
        if self.is_framed {
            self.frame();
        }
    }

    /// Goes to a point on the ground, and zooms in if a tile is less than `tile_pixels` wide.
    pub fn look_at(&mut self, point: Vec2, tile_pixels: f32) {
        let scale = self.goal.scale.max(tile_pixels / TILE);
        self.set_goal(point, scale);
    }

    /// Goes to a point on the ground, with about `tiles` tiles across the free area.
    ///
    /// On a board smaller than that, it does not zoom out beyond the overview.
    pub fn close_up(&mut self, point: Vec2, tiles: f32) {
        let scale = self.free_area.size().x / (tiles * TILE);
        self.set_goal(point, scale.max(self.overview().scale));
    }

    /// Lets real time pass, and moves towards the goal.
    ///
    /// The gap shrinks by a factor of e (about 2.7) `rate` times a second, so the path is the same
    /// at any frame rate.
    pub fn glide(&mut self, seconds: f32, rate: f32) {
        self.go_on_folding(seconds);
        if self.pose.pixels_from(self.goal) < ARRIVAL_PIXELS {
            self.set_pose(self.goal);
            return;
        }
        let share = 1.0 - (-seconds * rate).exp();
        self.set_pose(self.pose.towards(self.goal, share));
    }

    /// Jumps to the goal.
    pub fn arrive(&mut self) {
        self.go_on_folding(f32::INFINITY);
        self.set_pose(self.goal);
    }

    /// Returns whether the camera is at the overview or on its way there.
    pub fn is_framed(&self) -> bool {
        self.is_framed
    }

    /// Returns whether the camera has yet to reach its goal.
    pub fn is_moving(&self) -> bool {
        self.pose != self.goal || self.folding != self.folding_goal()
    }

    /// Returns the zoom, in pixels a world unit.
    #[inline]
    pub fn scale(&self) -> f32 {
        if self.is_riding() {
            RIDING_SCALE
        } else {
            self.pose.scale
        }
    }

    /// Returns the whole screen, in pixels.
    #[inline]
    pub fn screen(&self) -> Rect {
        Rect::from_size(self.screen_size)
    }

    /// Returns the part of the screen that no panel covers, in pixels.
    pub fn free_area(&self) -> Rect {
        self.free_area
    }

    /// Returns the yaw of a model that faces the camera.
    pub(crate) fn yaw(&self) -> f32 {
        self.eyes.map_or(self.pose.yaw, |eyes| eyes.yaw)
    }

    /// Leaves the overview for a goal, which is kept over the board and within the zoom's limits.
    fn set_goal(&mut self, focus: Vec2, scale: f32) {
        self.goal.focus = self.bring_onto_board(focus);
        self.goal.scale = self.allowed_scale(scale);
        self.is_framed = false;
    }

    fn set_pose(&mut self, pose: Pose) {
        self.pose = pose;
        self.axes = self.bounds.axes(pose.yaw);
        self.bend_board();
    }

    fn allowed_scale(&self, scale: f32) -> f32 {
        let overview = self.overview().scale;
        // The overview of a tiny board can be closer than the usual limit.
        let closest = CLOSEST_SCALE.max(overview);
        scale.clamp(overview * FARTHEST_SHARE_OF_OVERVIEW, closest)
    }

    fn overview(&self) -> Pose {
        self.overview_of_shape(self.bounds.overview(self.goal.yaw, self.free_area))
    }
}
