//! Places and directions on a map that wraps at every edge.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Position {
    pub x: u16,
    pub y: u16,
}

impl Position {
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A direction along the map's axes, clockwise from y-1. Servers disagree on which one is north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    MinusY,
    PlusX,
    PlusY,
    MinusX,
}

impl Heading {
    pub const ALL: [Self; 4] = [Self::MinusY, Self::PlusX, Self::PlusY, Self::MinusX];

    #[inline]
    pub const fn step(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The heading of a one-tile step.
    #[inline]
    pub fn of_step(step: (i32, i32)) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| heading.step() == step)
    }

    /// Returns the heading after a quarter turn clockwise, as seen with y-1 at the top.
    #[inline]
    pub const fn right(self) -> Self {
        self.turned(1)
    }

    /// Returns the heading after a quarter turn counter-clockwise.
    #[inline]
    pub const fn left(self) -> Self {
        self.turned(3)
    }

    /// Returns the heading after half a turn.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// Returns whether a step in this direction changes y, and not x.
    #[inline]
    pub const fn is_along_y(self) -> bool {
        matches!(self, Self::MinusY | Self::PlusY)
    }

    #[inline]
    pub const fn turned(self, quarters_clockwise: usize) -> Self {
        Self::ALL[(self as usize + quarters_clockwise) % 4]
    }
}

/// The map's sides, each from 1 to [`MapSize::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    width: u16,
    height: u16,
}

impl MapSize {
    pub const MAX_SIDE: u16 = 1024;

    pub fn new(width: u32, height: u32) -> Option<Self> {
        let side = |side| {
            u16::try_from(side)
                .ok()
                .filter(|side| (1..=Self::MAX_SIDE).contains(side))
        };
        Some(Self {
            width: side(width)?,
            height: side(height)?,
        })
    }

    #[inline]
    pub const fn width(self) -> u16 {
        self.width
    }

    #[inline]
    pub const fn height(self) -> u16 {
        self.height
    }

    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub const fn contains(self, position: Position) -> bool {
        position.x < self.width && position.y < self.height
    }

    /// Row-major: `y * width + x`.
    #[inline]
    pub const fn index(self, position: Position) -> usize {
        position.y as usize * self.width as usize + position.x as usize
    }

    /// Every tile, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Position { x, y }))
    }

    /// The tile `(dx, dy)` away, round the edges.
    #[inline]
    pub fn offset(self, from: Position, (dx, dy): (i32, i32)) -> Position {
        let wrap =
            |at: u16, by: i32, side: u16| (i32::from(at) + by).rem_euclid(side.into()) as u16;
        Position {
            x: wrap(from.x, dx, self.width),
            y: wrap(from.y, dy, self.height),
        }
    }

    /// The shortest way from one tile to another, round the edges.
    #[inline]
    pub fn way(self, from: Position, to: Position) -> (i32, i32) {
        let along = |from: u16, to: u16, side: u16| {
            let (straight, side) = (i32::from(to) - i32::from(from), i32::from(side));
            if straight.abs() * 2 > side {
                straight - straight.signum() * side
            } else {
                straight
            }
        };
        (
            along(from.x, to.x, self.width),
            along(from.y, to.y, self.height),
        )
    }

    /// Goes through a tile and those within `most_steps` of it, the nearest first.
    ///
    /// On a small map a tile may come twice.
    pub fn nearest_first(self, from: Position, most_steps: i32) -> impl Iterator<Item = Position> {
        let ring = |steps: i32| {
            // The tiles at one distance form a diamond. This goes along its four sides at once.
            (0..steps).flat_map(move |along| {
                let rest = steps - along;
                [
                    (rest, along),
                    (-along, rest),
                    (-rest, -along),
                    (along, -rest),
                ]
            })
        };
        let others = (1..=most_steps).flat_map(ring);
        std::iter::once(from).chain(others.map(move |step| self.offset(from, step)))
    }

    /// How many steps a walk between two tiles takes.
    #[inline]
    pub fn distance(self, from: Position, to: Position) -> u32 {
        let (dx, dy) = self.way(from, to);
        dx.unsigned_abs() + dy.unsigned_abs()
    }
}
