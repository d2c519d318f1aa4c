//! Where a camera looks, from which side and from how close.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

/// A typical distance from the middle of the screen. Turning by a radian, or zooming by a factor
/// of e, moves a point that lies there by about this much.
const TYPICAL_RADIUS_PIXELS: f32 = 600.0;

/// Everything about a camera that changes as it glides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pose {
    /// The point on the ground that the camera looks at.
    pub focus: Vec2,
    /// The pixel at which that point is drawn: the middle of the free area.
    pub focus_pixel: Vec2,
    /// How far the camera has turned round the focus. At 0, it looks along -z.
    pub yaw: f32,
    /// The zoom, in pixels a world unit.
    pub scale: f32,
}

impl Pose {
    /// The pose of a camera that has no board yet.
    pub const ORIGIN: Self = Self {
        focus: Vec2::ZERO,
        focus_pixel: Vec2::ZERO,
        yaw: 0.0,
        scale: 1.0,
    };

    /// Returns roughly how far things move on screen between this pose and another.
    pub fn pixels_from(self, other: Self) -> f32 {
        let panned = self.focus.distance(other.focus) * self.scale;
        let shifted = self.focus_pixel.distance(other.focus_pixel);
        let turned = (self.yaw - other.yaw).abs();
        let zoomed = (self.scale / other.scale).ln().abs();
        panned + shifted + TYPICAL_RADIUS_PIXELS * (turned + zoomed)
    }

    /// Returns the pose that lies a share of the way to a goal.
    pub fn towards(self, goal: Self, share: f32) -> Self {
        // The ground under a pixel is the focus plus an offset times the size of a pixel. Blending
        // that size, and not the scale, keeps the ground under the pointer still during a zoom.
        let pixel_size = self.scale.recip().lerp(goal.scale.recip(), share);
        Self {
            focus: self.focus.lerp(goal.focus, share),
            focus_pixel: self.focus_pixel.lerp(goal.focus_pixel, share),
            yaw: self.yaw.lerp(goal.yaw, share),
            scale: pixel_size.recip(),
        }
    }
}

/// The directions in the world that point right and up on the screen. Each has length 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axes {
    pub right: Vec3,
    pub up: Vec3,
}

impl Axes {
    /// The axes of a camera that has no board yet.
    pub const UNTURNED: Self = Self {
        right: Vec3::X,
        up: Vec3::Y,
    };

    /// `pitch` is the angle below the horizon at which the camera looks.
    pub fn new(yaw: f32, pitch: f32) -> Self {
        let (yaw_sin, yaw_cos) = yaw.sin_cos();
        let (pitch_sin, pitch_cos) = pitch.sin_cos();
        Self {
            right: Vec3::new(yaw_cos, 0.0, -yaw_sin),
            up: Vec3::new(-yaw_sin * pitch_sin, pitch_cos, -yaw_cos * pitch_sin),
        }
    }

    /// Returns the direction in the world that points out of the screen, at the viewer.
    #[inline]
    pub fn back(self) -> Vec3 {
        self.right.cross(self.up)
    }

    /// Returns the angle below the horizon at which the camera looks.
    pub fn pitch(self) -> f32 {
        self.up.y.acos()
    }

    /// Returns how far right and how far up an offset in the world appears, in world units.
    #[inline]
    pub fn apparent(self, offset: Vec3) -> Vec2 {
        Vec2::new(offset.dot(self.right), offset.dot(self.up))
    }

    /// Returns the move along the ground that appears as one world unit to the right.
    pub fn ground_right(self) -> Vec2 {
        self.right.xz()
    }

    /// Returns the move along the ground that appears as one world unit upwards.
    pub fn ground_up(self) -> Vec2 {
        // Seen at a slant, the ground looks shorter by the length of this vector. One division
        // makes the vector a direction, and a second one makes up for the shortening.
        let away = self.up.xz();
        away / away.length_squared()
    }
}
