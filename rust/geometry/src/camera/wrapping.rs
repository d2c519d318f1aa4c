//! The views in which the world wraps: the repeated map, the torus, and riding with a player.

use glam::{FloatExt, Vec2, Vec3, Vec4};

use super::Camera;
use super::eyes::{Eyes, LEAST_DEPTH};
use super::fold::Fold;
use super::pose::{Axes, Pose};
use crate::curves::{Interval, ease_in_out};
use crate::{Rect, TILE};

/// How long the island takes to fold into a torus.
const FOLDING_SECONDS: f32 = 1.8;
/// The torus is looked at from at least this high, so that its hole shows.
const TORUS_PITCH: f32 = 48.0_f32.to_radians();
/// The room that the overview keeps round the torus, for those who stand on it.
const ROOM_ROUND_TORUS: f32 = 1.5;
/// The overview of the repeated map has this share of the island's zoom, so that neighbours show.
const REPEATED_OVERVIEW_SHARE: f32 = 0.95;

/// The ground ends this many maps away, which bounds the work on a tiny map.
const MOST_MAPS_IN_SIGHT: f32 = 3.5;
/// From a player, it ends this far away. The widest cone of vision is then just clear of the haze.
const RIDER_SIGHT: f32 = 18.0 * TILE;
/// Across these shares of that distance, haze hides the ground. `wrapping.gdshaderinc` has them too.
const HAZE: Interval = Interval::new(0.6, 1.0);
/// How far the repeats of the map are dimmed, from 0 to 1. The shader has this too.
const REPEAT_DIMNESS: f32 = 0.5;

/// The shape that the board is shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoardShape {
    /// A floating island, whose edges are the map's.
    #[default]
    Island,
    /// The map is repeated past each of its edges.
    Repeated,
    /// The map is folded until its opposite edges meet.
    Torus,
}

/// One of the copies of the map that are on screen.
pub(crate) struct MapCopy {
    /// How far it lies from the map itself.
    pub offset: Vec2,
    /// A camera that sees the map itself as the real camera sees this copy.
    pub camera: Camera,
}

/// The uniforms of `assets/shaders/wrapping.gdshaderinc`, which says what each holds.
pub type WrappingUniforms = [(&'static str, Vec4); 6];

/// A box that is centred on the height of the ground.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// Its outline from above.
    pub ground: Rect,
    /// How far it reaches up, and down.
    pub half_height: f32,
}

impl Camera {
    /// Returns the shape that the board has, or is folding into.
    pub fn shape(&self) -> BoardShape {
        self.shape
    }

    /// Gives the board a shape, and goes to its overview. Folding takes some time, as a glide does.
    pub fn set_shape(&mut self, shape: BoardShape) {
        self.shape = shape;
        self.frame();
    }

    /// Rides with a player, or returns to the view from above, which has waited where it was.
    pub fn set_eyes(&mut self, eyes: Option<Eyes>) {
        self.eyes = eyes;
        self.set_pose(self.pose);
    }

    /// Returns the view from the player with whom the camera rides.
    pub fn eyes(&self) -> Option<Eyes> {
        self.eyes
    }

    /// Returns whether the camera rides with a player.
    #[inline]
    pub fn is_riding(&self) -> bool {
        self.eyes.is_some()
    }

    /// Returns whether the ground goes on past the map's edges, so that there is no island.
    #[inline]
    pub fn wraps(&self) -> bool {
        self.is_riding() || self.fold.is_some() || self.shape == BoardShape::Repeated
    }

    /// Returns what the shaders need to know of the view.
    pub fn wrapping_uniforms(&self) -> WrappingUniforms {
        let [origin, bend, top] = self
            .fold
            .map_or([Vec4::ZERO; 3], |fold| fold.shader_values());
        let middle = self.middle_of_sight();
        let sight = self.sight();
        let mut cone = Vec4::ZERO;
        let mut rows = 0.0;
        if let Some(Eyes { cone: vision, .. }) = self.eyes {
            cone = Vec4::new(vision.apex.x, vision.apex.y, vision.ahead.x, vision.ahead.y);
            rows = vision.rows;
        }
        let wraps = f32::from(self.wraps());
        let is_folded = f32::from(self.fold.is_some());
        [
            ("wrapping", Vec4::new(wraps, is_folded, rows, 0.0)),
            ("fold_origin", origin),
            ("fold_bend", bend),
            ("fold_top", top),
            ("sight", Vec4::new(middle.x, middle.y, sight.x, sight.y)),
            ("vision_cone", cone),
        ]
    }

    /// Returns a box that holds all the ground that is drawn, in a view that wraps.
    pub fn wrapped_space(&self) -> Space {
        let Some(fold) = self.fold else {
            return Space {
                ground: self.ground_in_sight(),
                half_height: 0.0,
            };
        };
        let radii = Fold::radii(self.extent());
        let center = Vec2::new(fold.center.x, fold.center.z);
        Space {
            ground: Rect::around([center]).grown(radii.ring + radii.tube),
            half_height: radii.tube,
        }
    }

    /// Returns how the board is bent, unless it is flat.
    pub(crate) fn fold(&self) -> Option<&Fold> {
        self.fold.as_ref()
    }

    /// Returns the copies of the map that are on screen. The torus has the map itself only.
    pub(crate) fn map_copies(&self) -> Vec<MapCopy> {
        if self.fold.is_some() {
            return vec![MapCopy {
                offset: Vec2::ZERO,
                camera: self.clone(),
            }];
        }
        let ground = self.ground_in_sight().grown(TILE);
        let first = (ground.min / self.extent()).floor().as_ivec2();
        let last = (ground.max / self.extent()).floor().as_ivec2();
        let mut copies = Vec::new();
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let offset = Vec2::new(column as f32, row as f32) * self.extent();
                copies.push(self.map_copy(offset));
            }
        }
        copies
    }

    /// Returns how much of something at a point on the ground the haze leaves, from 0 to 1.
    pub(crate) fn clearness_at(&self, point: Vec2) -> f32 {
        let share_of_sight = ((point - self.middle_of_sight()) / self.sight()).length();
        1.0 - ease_in_out(HAZE.share_of(share_of_sight))
    }

    /// Returns how far something at a point on the ground is dimmed, from 0 to 1.
    ///
    /// A rider's cone of vision is lit. On the repeated map each tile is lit once, round the focus.
    pub(crate) fn dimness_at(&self, point: Vec2) -> f32 {
        if let Some(eyes) = &self.eyes {
            return f32::from(!eyes.cone.contains(point));
        }
        let outside = (point - self.pose.focus).abs() - self.extent() / 2.0;
        REPEAT_DIMNESS * ease_in_out(outside.max_element() / TILE)
    }

    /// Returns the zoom at some point, in pixels a world unit. Only perspective makes it vary.
    #[inline]
    pub(crate) fn scale_at(&self, point: Vec3) -> f32 {
        match &self.eyes {
            Some(eyes) => {
                Eyes::focal_length(self.screen_size) / eyes.depth_of(point).max(LEAST_DEPTH)
            }
            None => self.pose.scale,
        }
    }

    /// Returns how far the ground goes on from the player or the focus, along each axis.
    pub(super) fn sight(&self) -> Vec2 {
        let farthest = self.extent() * MOST_MAPS_IN_SIGHT;
        if self.is_riding() {
            farthest.min(Vec2::splat(RIDER_SIGHT))
        } else {
            farthest
        }
    }

    /// Returns a rectangle that holds the ground on screen, as if the map were repeated for ever.
    pub(super) fn ground_in_sight(&self) -> Rect {
        let on_screen = match &self.eyes {
            Some(eyes) => eyes.ground_ahead(RIDER_SIGHT),
            None => Rect::around(
                self.screen()
                    .corners()
                    .map(|pixel| self.ground_under(pixel)),
            ),
        };
        let middle = self.middle_of_sight();
        if self.fold.is_some() {
            // Where the ground curves away, more of it fits on the screen.
            return on_screen.grown(on_screen.size().max_element() / 2.0);
        }
        if !self.wraps() {
            return on_screen;
        }
        Rect {
            min: on_screen.min.max(middle - self.sight()),
            max: on_screen.max.min(middle + self.sight()),
        }
    }

    /// Returns how far the folding is to go, from 0 to 1.
    pub(super) fn folding_goal(&self) -> f32 {
        f32::from(self.shape == BoardShape::Torus)
    }

    /// Lets the board fold or unfold for some time. An overview goes on holding all of it.
    pub(super) fn go_on_folding(&mut self, seconds: f32) {
        let remaining = self.folding_goal() - self.folding;
        if remaining == 0.0 {
            return;
        }
        let step = seconds / FOLDING_SECONDS;
        self.folding = (self.folding + step.copysign(remaining)).clamp(0.0, 1.0);
        if self.is_framed {
            self.frame();
        }
    }

    /// Works out how the board is bent for the present pose, and tips the camera to suit.
    pub(super) fn bend_board(&mut self) {
        self.fold = None;
        if self.folding == 0.0 || self.is_riding() {
            return;
        }
        let fold = Fold::new(self.extent(), self.pose.focus, self.folding);
        let pitch = self.axes.pitch();
        let torus_pitch = pitch.max(TORUS_PITCH);
        let tipped = pitch.lerp(torus_pitch, ease_in_out(self.folding));
        self.axes = Axes::new(self.pose.yaw, tipped);
        // From afar the whole torus is in the middle of the screen, and from near the focus is.
        let farness = (self.overview().scale / self.pose.scale).min(1.0);
        self.target = fold.top.lerp(fold.center, farness * farness);
        self.fold = Some(fold);
    }

    /// Adapts the overview of the island to the shape that the board has now.
    pub(super) fn overview_of_shape(&self, island: Pose) -> Pose {
        let mut overview = island;
        if self.shape == BoardShape::Repeated {
            overview.focus = self.bounds.board.center();
            overview.scale *= REPEATED_OVERVIEW_SHARE;
        }
        if self.folding > 0.0 {
            let radii = Fold::radii(self.extent());
            let pitch = self.bounds.axes(island.yaw).pitch().max(TORUS_PITCH);
            let ring = Vec2::new(1.0, pitch.sin()) * radii.ring;
            let size = 2.0 * (ring + radii.tube + ROOM_ROUND_TORUS);
            let scale = (self.free_area.size() / size).min_element();
            let share = ease_in_out(self.folding);
            overview.focus = overview.focus.lerp(self.bounds.board.center(), share);
            overview.scale = overview.scale.lerp(scale, share);
        }
        overview
    }

    /// Brings a focus onto the board: to its edge on an island, and otherwise in from the other side.
    ///
    /// The pose then moves by whole maps, which cannot be seen, so that it glides the short way.
    pub(super) fn bring_onto_board(&mut self, focus: Vec2) -> Vec2 {
        if self.shape == BoardShape::Island {
            return self.bounds.board.clamp(focus);
        }
        let wrapped = focus.rem_euclid(self.extent());
        let maps_away = ((wrapped - self.pose.focus) / self.extent()).round();
        self.pose.focus += maps_away * self.extent();
        self.set_pose(self.pose);
        wrapped
    }

    /// Returns the direction in the world that points up on the screen, in a view from above.
    pub(crate) fn up(&self) -> Vec3 {
        self.axes.up
    }

    /// Returns the board on the ground.
    pub(crate) fn board(&self) -> Rect {
        self.bounds.board
    }

    fn extent(&self) -> Vec2 {
        self.bounds.board.size()
    }

    fn middle_of_sight(&self) -> Vec2 {
        self.eyes.map_or(self.pose.focus, |eyes| eyes.rider)
    }

    fn map_copy(&self, offset: Vec2) -> MapCopy {
        let mut camera = self.clone();
        camera.sees_one_copy = true;
        camera.pose.focus -= offset;
        if let Some(eyes) = &mut camera.eyes {
            eyes.shift(-offset);
        }
        MapCopy { offset, camera }
    }
}
