//! The values that messages carry.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EggId(pub u32);

impl fmt::Display for EggId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A level from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Level(u8);

impl Level {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(8);
    pub const COUNT: usize = 8;

    #[inline]
    pub fn new(level: u32) -> Option<Self> {
        (1..=8).contains(&level).then_some(Self(level as u8))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=8).map(Self)
    }

    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// From 0, for tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub fn next(self) -> Option<Self> {
        Self::new(u32::from(self.0) + 1)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An orientation as the server numbers it, from 0 to 4. What it means is learnt from moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facing(u8);

impl Facing {
    pub const COUNT: usize = 5;

    #[inline]
    pub fn new(number: u32) -> Option<Self> {
        (number <= 4).then_some(Self(number as u8))
    }

    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Resource {
    Food,
    Linemate,
    Deraumere,
    Sibur,
    Mendiane,
    Phiras,
    Thystame,
}

impl Resource {
    /// In protocol order.
    pub const ALL: [Self; 7] = [
        Self::Food,
        Self::Linemate,
        Self::Deraumere,
        Self::Sibur,
        Self::Mendiane,
        Self::Phiras,
        Self::Thystame,
    ];

    pub fn stones() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip(1)
    }

    #[inline]
    pub fn new(index: u32) -> Option<Self> {
        Self::ALL.get(index as usize).copied()
    }
}

/// A count of each resource: a tile, an inventory or a ritual's needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stock(pub [u32; 7]);

impl Stock {
    pub fn iter(&self) -> impl Iterator<Item = (Resource, u32)> + use<> {
        Resource::ALL.into_iter().zip(self.0)
    }

    /// What this holds beyond `other`.
    pub fn beyond(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|kind| {
            self.0[kind].saturating_sub(other.0[kind])
        }))
    }

    #[inline]
    pub fn covers(&self, needs: &Self) -> bool {
        self.0
            .iter()
            .zip(needs.0)
            .all(|(&held, needed)| held >= needed)
    }
}

impl Index<Resource> for Stock {
    type Output = u32;

    #[inline]
    fn index(&self, resource: Resource) -> &u32 {
        &self.0[resource as usize]
    }
}

impl IndexMut<Resource> for Stock {
    #[inline]
    fn index_mut(&mut self, resource: Resource) -> &mut u32 {
        &mut self.0[resource as usize]
    }
}
