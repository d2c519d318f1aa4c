//! Inventories against tiles: one sent in place of the other, or both changing with no take or
//! drop.

use protocol::{Resource, Stock};

use super::change::{Change, ToldInventory, ToldTile};
use super::context::{Context, Notes};
use super::quote::Quote;
use crate::{Code, WorldState};

/// Two stocks that differ by more units than this are not one stock before and after some top-ups
/// and a take.
const UNRELATED_UNITS: u64 = 4;

/// The latest `pin` and `bct`, for as long as a check may blame them.
#[derive(Debug, Default)]
pub(super) struct Stocks {
    last_pin: Quote,
    last_bct: Quote,
    /// The second line of the latest pair, which cannot start another.
    last_paired_line: u32,
}

impl Stocks {
    /// Checks whether a `pin` is a copy of its tile, and judges it with a `bct` of that tile on the
    /// line before.
    #[inline]
    pub fn inventory(
        &mut self,
        world: &WorldState,
        inventory: &ToldInventory,
        context: &mut Context<'_>,
    ) {
        if context.notes.is_possible(Code::InventoryIsTile) {
            compare_with_ground(world, inventory, context);
        }
        if untold_exchange(inventory, context.notes).is_some() {
            self.last_pin.overwrite(context.line, context.text);
        }
        if let Some(tile) = &context.notes.last_tile
            && are_a_pair(inventory, tile)
        {
            let tile = *tile;
            self.judge_pair(inventory, &tile, context.notes);
        }
    }

    /// Judges a `bct` together with the `pin` on the line before, if that player is on this tile.
    #[inline]
    pub fn tile(&mut self, tile: &ToldTile, context: &mut Context<'_>) {
        if context.notes.is_possible(Code::TileIsInventory) {
            self.last_bct.overwrite(context.line, context.text);
        }
        if let Some(inventory) = &context.notes.last_inventory
            && are_a_pair(inventory, tile)
        {
            let inventory = *inventory;
            self.judge_pair(&inventory, tile, context.notes);
        }
    }

    #[inline]
    fn judge_pair(&mut self, inventory: &ToldInventory, tile: &ToldTile, notes: &mut Notes) {
        if inventory.line.min(tile.line) == self.last_paired_line {
            return;
        }
        self.last_paired_line = inventory.line.max(tile.line);
        if let Some(code) = untold_exchange(inventory, notes) {
            notes.suspect(code, &self.last_pin);
        }
        if !notes.is_possible(Code::TileIsInventory) {
            return;
        }
        // Of two equal stocks, the copy is the one that does not follow from its own past.
        let inventory_follows = inventory.change != Change::Unknown;
        let tile_leapt = tile
            .before
            .is_some_and(|before| units_between(&before, &tile.stock) > UNRELATED_UNITS);
        let show_a_take = matches!(inventory.change, Change::Gained(_))
            && tile.change().reversed() == inventory.change;
        if show_a_take {
            notes.disprove(Code::TileIsInventory);
        } else if inventory.stock == tile.stock && inventory_follows && tile_leapt {
            notes.suspect(Code::TileIsInventory, &self.last_bct);
        }
    }
}

/// Whether a `pin` and a `bct` are about one tile, on lines next to each other.
#[inline]
fn are_a_pair(inventory: &ToldInventory, tile: &ToldTile) -> bool {
    inventory.line.abs_diff(tile.line) == 1 && inventory.position == Some(tile.position)
}

/// The fault, if this inventory shows a take or a drop from a server that has never told one.
#[inline]
fn untold_exchange(inventory: &ToldInventory, notes: &Notes) -> Option<Code> {
    let code = match inventory.change {
        Change::Gained(_) => Code::UntoldTake,
        Change::Lost(Resource::Food) | Change::Nothing | Change::Unknown => return None,
        Change::Lost(_) => Code::UntoldDrop,
    };
    if notes.is_possible(code) {
        Some(code)
    } else {
        None
    }
}

fn compare_with_ground(world: &WorldState, inventory: &ToldInventory, context: &mut Context<'_>) {
    let Some(ground) = inventory.position.and_then(|position| world.tile(position)) else {
        return;
    };
    let difference = units_between(ground, &inventory.stock);
    let inventory_leapt = inventory.change == Change::Unknown;
    if difference > UNRELATED_UNITS {
        context.notes.disprove(Code::InventoryIsTile);
    } else if difference == 0 && inventory_leapt && *ground != Stock::default() {
        context.suspect(Code::InventoryIsTile);
    }
}

/// How many units must be added or removed to make one stock of the other.
fn units_between(first: &Stock, second: &Stock) -> u64 {
    let difference = |resource| u64::from(first[resource].abs_diff(second[resource]));
    Resource::ALL.into_iter().map(difference).sum()
}
