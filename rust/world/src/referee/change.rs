//! What a `pin` or a `bct` changes.

use protocol::{PlayerId, Position, Resource, Stock};

use crate::{Player, WorldState};

/// How a stock differs from what was told before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Nothing,
    /// It has one more of this, and the rest is the same.
    Gained(Resource),
    /// It has one less of this, and the rest is the same.
    Lost(Resource),
    /// It changed by more than one unit, or there is nothing to compare it with.
    Unknown,
}

impl Change {
    /// The change in the resources whose bits are set in `changed`.
    #[inline]
    fn among(changed: u8, before: &Stock, after: &Stock) -> Self {
        // With no bit set, the lowest one is past the last resource.
        let Some(resource) = Resource::new(changed.trailing_zeros()) else {
            return Self::Nothing;
        };
        // A power of two has one bit set, which means that exactly one resource has changed.
        if !changed.is_power_of_two() {
            return Self::Unknown;
        }
        match i64::from(after[resource]) - i64::from(before[resource]) {
            1 => Self::Gained(resource),
            -1 => Self::Lost(resource),
            _ => Self::Unknown,
        }
    }

    /// The same exchange, seen from the other side: what a tile loses, a player gains.
    #[inline]
    pub fn reversed(self) -> Self {
        match self {
            Self::Gained(resource) => Self::Lost(resource),
            Self::Lost(resource) => Self::Gained(resource),
            Self::Nothing | Self::Unknown => self,
        }
    }

    /// Whether this goes the same way as `expected`, but with another resource.
    #[inline]
    pub fn is_other_resource(self, expected: Self) -> bool {
        let same_way = matches!(
            (self, expected),
            (Self::Gained(_), Self::Gained(_)) | (Self::Lost(_), Self::Lost(_))
        );
        same_way && self != expected
    }
}

/// A `bct`, beside what the tile held before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ToldTile {
    pub line: u32,
    pub position: Position,
    pub before: Option<Stock>,
    pub stock: Stock,
}

impl ToldTile {
    /// Pairs a `bct` with the tile in `world`, to which the line must not have been applied yet.
    #[inline]
    pub fn new(world: &WorldState, position: Position, stock: Stock, line: u32) -> Self {
        Self {
            line,
            position,
            before: world.tile(position).copied(),
            stock,
        }
    }

    /// Returns what the tile gained or lost, which is unknown the first time that it is told.
    #[inline]
    pub fn change(&self) -> Change {
        match &self.before {
            Some(before) => Change::among(changed_bits(before, &self.stock), before, &self.stock),
            None => Change::Unknown,
        }
    }

    /// Whether the tile is known to have less of some stone than before.
    pub fn lost_stones(&self) -> bool {
        let Some(before) = &self.before else {
            return false;
        };
        Resource::stones().any(|stone| self.stock[stone] < before[stone])
    }
}

/// A `pin`, beside what the player held before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct ToldInventory {
    pub line: u32,
    pub player: PlayerId,
    pub position: Option<Position>,
    pub stock: Stock,
    pub change: Change,
}

impl ToldInventory {
    /// Compares a `pin` with `player`, to whom the line must not have been applied yet. If the line
    /// gives no position, the player's own is taken.
    #[inline]
    pub fn new(player: &Player, position: Option<Position>, stock: Stock, line: u32) -> Self {
        let change = match &player.inventory {
            Some(before) => inventory_change(before, &stock),
            None => Change::Unknown,
        };
        Self {
            line,
            player: player.id,
            position: position.or(player.position),
            stock,
            change,
        }
    }
}

/// Food runs down by itself, so it counts only when no stone has changed.
#[inline]
fn inventory_change(before: &Stock, after: &Stock) -> Change {
    const FOOD_BIT: u8 = 1 << Resource::Food as u8;
    let mut changed = changed_bits(before, after);
    if changed != FOOD_BIT {
        changed &= !FOOD_BIT;
    }
    Change::among(changed, before, after)
}

/// One bit for each resource whose count differs. Which ones do cannot be predicted, so this has no
/// branch.
#[inline]
fn changed_bits(before: &Stock, after: &Stock) -> u8 {
    let mut changed = 0;
    for resource in Resource::ALL {
        changed |= u8::from(before[resource] != after[resource]) << resource as u8;
    }
    changed
}
