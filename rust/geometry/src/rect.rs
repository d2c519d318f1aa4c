//! Rectangles, on the screen or on the ground.

use glam::Vec2;

/// A rectangle whose sides lie along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The corner with the smallest coordinates. On the screen, that is the top left one.
    pub min: Vec2,
    /// The corner with the largest coordinates.
    pub max: Vec2,
}

impl Rect {
    /// Returns the rectangle of a given size that starts at the origin.
    #[inline]
    pub fn from_size(size: Vec2) -> Self {
        Self {
            min: Vec2::ZERO,
            max: size,
        }
    }

    /// Returns the smallest rectangle that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut min = Vec2::INFINITY;
        let mut max = Vec2::NEG_INFINITY;
        for point in points {
            min = min.min(point);
            max = max.max(point);
        }
        Self { min, max }
    }

    /// Returns the width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Returns the middle.
    pub fn center(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Returns the corners, starting at `min` and going clockwise as seen on the screen.
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            Vec2::new(self.max.x, self.min.y),
            self.max,
            Vec2::new(self.min.x, self.max.y),
        ]
    }

    /// Returns the rectangle with each side moved outwards by a margin.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Returns the smallest rectangle that holds this one and another.
    #[inline]
    pub fn joined(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Returns whether a point lies inside or on a side.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Returns whether the rectangle is within a margin of a point, along both axes.
    #[inline]
    pub fn is_within(self, margin: f32, point: Vec2) -> bool {
        self.grown(margin).contains(point)
    }

    /// Returns the point of the rectangle that is nearest to a given one.
    pub(crate) fn clamp(self, point: Vec2) -> Vec2 {
        point.clamp(self.min, self.max)
    }
}
