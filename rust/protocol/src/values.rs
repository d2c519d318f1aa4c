//! The values that messages carry.

use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};

use serde::{Deserialize, Serialize};

/// The number that a server gives a player. It is displayed as `#7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// The number that a server gives an egg. It is displayed as `#7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EggId(pub u32);

impl fmt::Display for EggId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// A player's level, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Level(u8);

impl Level {
    /// Every player hatches at this level.
    pub const FIRST: Self = Self(1);
    /// A team wins by bringing enough players to this level.
    pub const LAST: Self = Self(8);
    /// How many levels there are.
    pub const COUNT: usize = Self::LAST.0 as usize;

    const NUMBERS: RangeInclusive<u32> = Self::FIRST.0 as u32..=Self::LAST.0 as u32;

    /// Returns the level with this number, if there is one.
    #[inline]
    pub fn new(level: u32) -> Option<Self> {
        if Self::NUMBERS.contains(&level) {
            Some(Self(level as u8))
        } else {
            None
        }
    }

    /// Goes through the levels, from the first to the last.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (Self::FIRST.0..=Self::LAST.0).map(Self)
    }

    /// Returns the level's number.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// Returns the level's place in a table, which counts from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// Returns the level above, unless this is the last.
    pub fn next(self) -> Option<Self> {
        Self::new(u32::from(self.0) + 1)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player's orientation, as the server numbers it.
///
/// The protocol counts from 1 to 4, but some servers count from 0 to 3, in an order of their own.
/// Which [`Heading`](crate::Heading) a number means is learnt from the way that players walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facing(u8);

impl Facing {
    /// How many numbers there are, from 0 to 4.
    pub const COUNT: usize = 5;

    /// Returns the orientation with this number, if there is one.
    #[inline]
    pub fn new(number: u32) -> Option<Self> {
        if number < Self::COUNT as u32 {
            Some(Self(number as u8))
        } else {
            None
        }
    }

    /// Returns the server's number.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0
    }
}

/// Something that lies on tiles and can be carried: food, or one of the six stones.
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
    /// Food keeps a player alive. It is number 0 in the protocol.
    Food,
    /// Linemate is number 1, and the commonest stone.
    Linemate,
    /// Deraumere is number 2.
    Deraumere,
    /// Sibur is number 3.
    Sibur,
    /// Mendiane is number 4.
    Mendiane,
    /// Phiras is number 5.
    Phiras,
    /// Thystame is number 6, and the rarest stone.
    Thystame,
}

/// How many resources there are.
const RESOURCE_COUNT: usize = 7;

impl Resource {
    /// Every resource, in the protocol's order.
    pub const ALL: [Self; RESOURCE_COUNT] = [
        Self::Food,
        Self::Linemate,
        Self::Deraumere,
        Self::Sibur,
        Self::Mendiane,
        Self::Phiras,
        Self::Thystame,
    ];

    /// Goes through the resources that rituals need, which are all but food.
    pub fn stones() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip(1)
    }

    /// Returns the resource that has this number in the protocol, if there is one.
    #[inline]
    pub fn new(index: u32) -> Option<Self> {
        Self::ALL.get(index as usize).copied()
    }
}

/// A count of each resource, for a tile, an inventory or a ritual's needs.
///
/// It is indexed by resource, as in `stock[Resource::Food]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stock(pub [u32; RESOURCE_COUNT]);

impl Stock {
    /// Goes through the resources in the protocol's order, each with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Resource, u32)> + use<> {
        Resource::ALL.into_iter().zip(self.0)
    }

    /// Returns how much more of each resource this holds than `other`, or 0 where it holds less.
    pub fn beyond(&self, other: &Self) -> Self {
        let mut surplus = Self::default();
        for resource in Resource::ALL {
            surplus[resource] = self[resource].saturating_sub(other[resource]);
        }
        surplus
    }

    /// Returns the smaller count of each resource.
    pub fn least_of_each(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].min(other.0[kind])))
    }

    /// Returns the larger count of each resource.
    pub fn most_of_each(self, other: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind].max(other.0[kind])))
    }

    /// Returns whether this holds at least as much of each resource as `needs`.
    #[inline]
    pub fn covers(&self, needs: &Self) -> bool {
        let mut counts = self.0.iter().zip(needs.0);
        counts.all(|(&held, needed)| held >= needed)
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
