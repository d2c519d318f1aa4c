//! An orthographic camera that glides to where it is sent.

use glam::{Vec2, Vec3, Vec3Swizzles};
use world::Position;

use crate::{Island, TILE, Terrain};

const PITCH: f32 = 35.0 * std::f32::consts::PI / 180.0;
const FIRST_YAW: f32 = 0.36;
/// Pixels a world unit, at the closest.
const MOST_SCALE: f32 = 150.0;
/// How far out it may go past the whole board.
const LEAST_SHARE: f32 = 0.7;
const MARGIN_PIXELS: f32 = 6.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            Vec2::new(self.max.x, self.min.y),
            self.max,
            Vec2::new(self.min.x, self.max.y),
        ]
    }

    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self {
            min: Vec2::INFINITY,
            max: Vec2::NEG_INFINITY,
        };
        points.into_iter().fold(nothing, |rect, point| Self {
            min: rect.min.min(point),
            max: rect.max.max(point),
        })
    }

    #[inline]
    pub fn is_within(self, margin: f32, point: Vec2) -> bool {
        point.cmpge(self.min - margin).all() && point.cmple(self.max + margin).all()
    }
}

/// What the camera looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// On the ground, in world units.
    pub board: Rect,
    /// How far the scenery reaches beyond the board, and below it.
    pub reach: Vec2,
    pub from_above: bool,
}

impl Bounds {
    pub fn of(terrain: &Terrain) -> Self {
        Self {
            board: Rect {
                min: Vec2::ZERO,
                max: terrain.extent(),
            },
            reach: Island::REACH * terrain.bulk(),
            from_above: false,
        }
    }

    pub fn flat(zone: overlay::Zone) -> Self {
        let (min, size) = (
            Vec2::from(zone.position) * TILE,
            Vec2::from(zone.size).max(Vec2::ONE) * TILE,
        );
        Self {
            board: Rect {
                min,
                max: min + size,
            },
            reach: Vec2::new(0.2, 0.0),
            from_above: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    /// The point on the ground at the middle of the free area.
    focus: Vec2,
    yaw: f32,
    /// Pixels a world unit.
    scale: f32,
    /// The middle of the free area, in pixels.
    anchor: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    bounds: Bounds,
    screen: Vec2,
    /// The part of the screen that no panel covers.
    free: Rect,
    pose: Pose,
    goal: Pose,
    /// It shows the whole board, and keeps doing so when the free area changes.
    framed: bool,
    right: Vec3,
    up: Vec3,
}

impl Default for Camera {
    fn default() -> Self {
        let (screen, pose) = (
            Vec2::new(1280.0, 720.0),
            Pose {
                focus: Vec2::ZERO,
                yaw: 0.0,
                scale: 1.0,
                anchor: Vec2::ZERO,
            },
        );
        let bounds = Bounds::flat(overlay::Zone {
            position: [0.0; 2],
            size: [1.0; 2],
        });
        Self {
            bounds,
            screen,
            free: Rect {
                min: Vec2::ZERO,
                max: screen,
            },
            pose,
            goal: pose,
            framed: true,
            right: Vec3::X,
            up: Vec3::Y,
        }
    }
}

impl Camera {
    /// Starts on a new board, showing all of it.
    pub fn show(&mut self, bounds: Bounds) {
        (self.bounds, self.goal.yaw) = (bounds, if bounds.from_above { 0.0 } else { FIRST_YAW });
        self.frame();
        self.arrive();
    }

    pub fn set_screen(&mut self, screen: Vec2, free: Rect) {
        let resized = std::mem::replace(&mut self.screen, screen) != screen;
        self.free = Rect {
            min: free.min,
            max: free.max.max(free.min + 64.0),
        };
        self.goal.anchor = self.free.center();
        if self.framed {
            self.frame();
        }
        if resized {
            self.arrive();
        }
    }

    pub fn frame(&mut self) {
        (self.goal, self.framed) = (self.overview(), true);
    }

    /// Drags the board by some pixels.
    pub fn pan(&mut self, pixels: Vec2) {
        let shift =
            self.ground_under(self.pose.anchor) - self.ground_under(self.pose.anchor + pixels);
        self.send(self.goal.focus + shift, self.goal.scale);
        self.pose.focus = self.within_board(self.pose.focus + shift);
    }

    /// Keeps the ground under `pointer` where it is.
    pub fn zoom(&mut self, factor: f32, pointer: Option<Vec2>) {
        let held = pointer.map_or(self.goal.focus, |pointer| self.ground_under(pointer));
        let scale = self.allowed(self.goal.scale * factor);
        let from_held = pointer.map_or(Vec2::ZERO, |_| {
            (self.pose.focus - held) * self.pose.scale / scale
        });
        self.send(held + from_held, scale);
    }

    pub fn turn(&mut self, radians: f32) {
        self.goal.yaw += radians;
        if self.framed {
            self.frame();
        }
    }

    /// Goes to a point, and in to at least `tile_pixels` a tile.
    pub fn look_at(&mut self, point: Vec2, tile_pixels: f32) {
        self.send(point, self.goal.scale.max(tile_pixels / TILE));
    }

    /// Goes to a point, with about `tiles` across the free area.
    pub fn close_up(&mut self, point: Vec2, tiles: f32) {
        self.send(
            point,
            (self.free.size().x / (tiles * TILE)).max(self.overview().scale),
        );
    }

    /// Moves towards the goal. `haste` is how many times a second the gap shrinks by e.
    pub fn glide(&mut self, seconds: f32, haste: f32) {
        let (
            Pose {
                focus,
                yaw,
                scale,
                anchor,
            },
            goal,
            share,
        ) = (self.pose, self.goal, 1.0 - (-seconds * haste).exp());
        let gap = focus.distance(goal.focus) * scale
            + anchor.distance(goal.anchor)
            + 600.0 * ((yaw - goal.yaw).abs() + (scale / goal.scale).ln().abs());
        if gap < 0.4 {
            return self.arrive();
        }
        // Blending the size of a pixel, not its inverse, keeps the point under a zoom still.
        let scale = (scale.recip() + (goal.scale.recip() - scale.recip()) * share).recip();
        let yaw = yaw + (goal.yaw - yaw) * share;
        self.take(Pose {
            focus: focus.lerp(goal.focus, share),
            yaw,
            scale,
            anchor: anchor.lerp(goal.anchor, share),
        });
    }

    pub fn arrive(&mut self) {
        self.take(self.goal);
    }

    pub fn is_framed(&self) -> bool {
        self.framed
    }

    pub fn sees_whole_board(&self) -> bool {
        let is_seen = |corner: &Vec2| {
            self.free
                .is_within(0.0, self.project(Vec3::new(corner.x, 0.0, corner.y)))
        };
        self.framed || self.bounds.board.corners().iter().all(is_seen)
    }

    pub fn is_moving(&self) -> bool {
        self.pose != self.goal
    }

    /// Pixels a world unit.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.pose.scale
    }

    /// The yaw of a model that faces the camera.
    pub(crate) fn yaw(&self) -> f32 {
        self.pose.yaw
    }

    pub fn screen(&self) -> Rect {
        Rect {
            min: Vec2::ZERO,
            max: self.screen,
        }
    }

    pub fn free_area(&self) -> Rect {
        self.free
    }

    #[inline]
    pub fn project(&self, point: Vec3) -> Vec2 {
        let offset = point - Vec3::new(self.pose.focus.x, 0.0, self.pose.focus.y);
        self.pose.anchor + Vec2::new(offset.dot(self.right), -offset.dot(self.up)) * self.pose.scale
    }

    /// The point at height 0 under a pixel.
    pub fn ground_under(&self, pixel: Vec2) -> Vec2 {
        let (offset, ahead) = ((pixel - self.pose.anchor) / self.pose.scale, self.up.xz());
        self.pose.focus + self.right.xz() * offset.x - ahead / ahead.length_squared() * offset.y
    }

    pub fn tile_under(&self, pixel: Vec2, terrain: &Terrain) -> Option<Position> {
        // The hills are gentle, so raising the guess to its own height settles in a few rounds.
        let refine = |at: Vec2, _| {
            self.ground_under(pixel + Vec2::Y * terrain.height_at(at) * self.up.y * self.pose.scale)
        };
        terrain.tile_at((0..4).fold(self.ground_under(pixel), refine))
    }

    /// The first and last tiles of a rectangle that holds all those on screen.
    pub fn visible_tiles(&self, terrain: &Terrain) -> (Position, Position) {
        let ground = Rect::around(
            self.screen()
                .corners()
                .map(|corner| self.ground_under(corner)),
        );
        let last = terrain.extent() / TILE - 1.0;
        let tile = |at: Vec2| at.clamp(Vec2::ZERO, last).as_u16vec2();
        let (from, to) = (tile(ground.min / TILE - 2.0), tile(ground.max / TILE + 2.0));
        (Position::new(from.x, from.y), Position::new(to.x, to.y))
    }

    /// For the engine: the right, up and back axes, the position, the view's height and its depth.
    pub fn placement(&self) -> ([Vec3; 3], Vec3, f32, f32) {
        let (back, height) = (self.right.cross(self.up), self.screen.y / self.pose.scale);
        // No deeper than the view needs, which keeps shadows sharp.
        let distance = height * 0.9 + self.bounds.reach.y * 5.0 + 12.0;
        let middle = self.ground_under(self.screen / 2.0);
        (
            [self.right, self.up, back],
            Vec3::new(middle.x, 0.0, middle.y) + back * distance,
            height,
            distance * 2.0,
        )
    }

    fn send(&mut self, focus: Vec2, scale: f32) {
        (self.goal.focus, self.goal.scale, self.framed) =
            (self.within_board(focus), self.allowed(scale), false);
    }

    fn take(&mut self, pose: Pose) {
        (self.pose, (self.right, self.up)) = (pose, self.axes(pose.yaw));
    }

    fn within_board(&self, point: Vec2) -> Vec2 {
        point.clamp(self.bounds.board.min, self.bounds.board.max)
    }

    fn allowed(&self, scale: f32) -> f32 {
        let overview = self.overview().scale;
        scale.clamp(overview * LEAST_SHARE, MOST_SCALE.max(overview))
    }

    fn axes(&self, yaw: f32) -> (Vec3, Vec3) {
        let pitch = if self.bounds.from_above {
            std::f32::consts::FRAC_PI_2
        } else {
            PITCH
        };
        let ((sin, cos), (rise, run)) = (yaw.sin_cos(), pitch.sin_cos());
        (
            Vec3::new(cos, 0.0, -sin),
            Vec3::new(-sin * rise, run, -cos * rise),
        )
    }

    fn overview(&self) -> Pose {
        let (Bounds { board, reach, .. }, yaw) = (self.bounds, self.goal.yaw);
        let (right, up) = self.axes(yaw);
        let outline = [(reach.x, reach.y * 0.2), (0.0, -reach.y)]
            .into_iter()
            .flat_map(|(out, height)| {
                let corners = Rect {
                    min: board.min - out * 0.75,
                    max: board.max + out * 0.75,
                }
                .corners();
                corners.map(|corner| {
                    Vec3::new(
                        corner.x - board.center().x,
                        height,
                        corner.y - board.center().y,
                    )
                })
            });
        let seen = Rect::around(outline.map(|point| Vec2::new(point.dot(right), point.dot(up))));
        let scale = ((self.free.size() - 2.0 * MARGIN_PIXELS) / seen.size()).min_element();
        let focus = board.center() + up.xz() / up.xz().length_squared() * seen.center().y;
        Pose {
            focus,
            yaw,
            scale,
            anchor: self.free.center(),
        }
    }
}
