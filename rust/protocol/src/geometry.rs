//! Places and directions on a map that wraps at every edge.

use std::fmt;
use std::ops::{Add, Mul};

use serde::{Deserialize, Serialize};

/// A tile's coordinates, each counted from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Position {
    /// The tile's column.
    pub x: u16,
    /// The tile's row.
    pub y: u16,
}

impl Position {
    /// Makes a position from its coordinates.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The way from one tile to another, in tiles along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    /// How much the way adds to x.
    pub x: i32,
    /// How much the way adds to y.
    pub y: i32,
}

impl Offset {
    /// The way from a tile to itself.
    pub const ZERO: Self = Self::new(0, 0);

    /// Makes an offset from its lengths along the two axes.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Returns the dot product. With a [`Heading::step`], that is how far this way leads along
    /// that heading.
    #[inline]
    pub const fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

/// A direction along the map's axes. Servers disagree on which one is north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    /// Towards lower y, which on most servers is north.
    MinusY,
    /// Towards higher x, which is east.
    PlusX,
    /// Towards higher y, which on most servers is south.
    PlusY,
    /// Towards lower x, which is west.
    MinusX,
}

impl Heading {
    /// The four headings, clockwise as seen with y-1 at the top. `heading as usize` indexes this.
    pub const ALL: [Self; 4] = [Self::MinusY, Self::PlusX, Self::PlusY, Self::MinusX];

    /// Returns the way to the next tile in this direction.
    #[inline]
    pub const fn step(self) -> Offset {
        match self {
            Self::MinusY => Offset::new(0, -1),
            Self::PlusX => Offset::new(1, 0),
            Self::PlusY => Offset::new(0, 1),
            Self::MinusX => Offset::new(-1, 0),
        }
    }

    /// Returns the direction of a way that is one step long, or `None` for any other way.
    #[inline]
    pub fn of_step(step: Offset) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| heading.step() == step)
    }

    /// Returns the heading after a quarter turn clockwise, as seen with y-1 at the top.
    #[inline]
    pub const fn right(self) -> Self {
        match self {
            Self::MinusY => Self::PlusX,
            Self::PlusX => Self::PlusY,
            Self::PlusY => Self::MinusX,
            Self::MinusX => Self::MinusY,
        }
    }

    /// Returns the heading after half a turn.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.right().right()
    }

    /// Returns the heading after a quarter turn counter-clockwise.
    #[inline]
    pub const fn left(self) -> Self {
        self.opposite().right()
    }

    /// Returns whether a step in this direction changes y, and not x.
    #[inline]
    pub const fn is_along_y(self) -> bool {
        matches!(self, Self::MinusY | Self::PlusY)
    }
}

/// The map's sides, each from 1 to [`MapSize::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    width: u16,
    height: u16,
}

impl MapSize {
    /// The most tiles that a side may have.
    pub const MAX_SIDE: u16 = 1024;

    /// Makes a size, or returns `None` if a side is 0 or too long.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let allowed = 1..=u32::from(Self::MAX_SIDE);
        if !allowed.contains(&width) || !allowed.contains(&height) {
            return None;
        }
        Some(Self {
            width: width as u16,
            height: height as u16,
        })
    }

    /// Returns the number of tiles along x.
    #[inline]
    pub const fn width(self) -> u16 {
        self.width
    }

    /// Returns the number of tiles along y.
    #[inline]
    pub const fn height(self) -> u16 {
        self.height
    }

    /// Returns the number of tiles on the map.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Returns whether a position is on the map.
    #[inline]
    pub const fn contains(self, position: Position) -> bool {
        position.x < self.width && position.y < self.height
    }

    /// Returns a tile's place in a list of all tiles, row by row.
    #[inline]
    pub const fn index(self, position: Position) -> usize {
        position.y as usize * self.width as usize + position.x as usize
    }

    /// Goes through every tile, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Position { x, y }))
    }

    /// Returns the tile to which a way leads, round the edges.
    #[inline]
    pub fn offset(self, from: Position, way: Offset) -> Position {
        Position {
            x: wrap(i32::from(from.x) + way.x, self.width),
            y: wrap(i32::from(from.y) + way.y, self.height),
        }
    }

    /// Returns the shortest way from one tile to another, round the edges.
    #[inline]
    pub fn way(self, from: Position, to: Position) -> Offset {
        Offset {
            x: shortest_along_axis(from.x, to.x, self.width),
            y: shortest_along_axis(from.y, to.y, self.height),
        }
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
                    Offset::new(rest, along),
                    Offset::new(-along, rest),
                    Offset::new(-rest, -along),
                    Offset::new(along, -rest),
                ]
            })
        };
        let others = (1..=most_steps).flat_map(ring);
        std::iter::once(from).chain(others.map(move |way| self.offset(from, way)))
    }

    /// Returns how many steps a walk between two tiles takes.
    #[inline]
    pub fn distance(self, from: Position, to: Position) -> u32 {
        let way = self.way(from, to);
        way.x.unsigned_abs() + way.y.unsigned_abs()
    }
}

/// Brings a coordinate that has left one end of an axis back in at the other.
#[inline]
fn wrap(coordinate: i32, side: u16) -> u16 {
    coordinate.rem_euclid(i32::from(side)) as u16
}

/// Returns the shorter way along one axis. Of two equal ways, it is the one that crosses no edge.
#[inline]
fn shortest_along_axis(from: u16, to: u16, side: u16) -> i32 {
    let direct = i32::from(to) - i32::from(from);
    let side = i32::from(side);
    if direct.abs() * 2 > side {
        direct - direct.signum() * side
    } else {
        direct
    }
}
