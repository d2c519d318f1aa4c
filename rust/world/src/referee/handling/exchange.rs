//! One take or drop, as its three messages tell it. Where two of them agree, the third is at fault.

use protocol::Resource;

use crate::Code;
use crate::referee::change::Change;
use crate::referee::context::{Context, Notes};
use crate::referee::quote::{Quote, ShortQuote};

/// An inventory with this change may show nothing but time passing.
const HUNGER: Change = Change::Lost(Resource::Food);

/// What each message says that the player gained or lost.
#[derive(Debug)]
pub(super) struct Exchange {
    /// The `pgt` or the `pdr`.
    pub quote: ShortQuote,
    pub claimed: Change,
    /// The player had none of what it dropped, or the tile had none of the food that was taken.
    pub source_was_empty: bool,
    by_inventory: Change,
    by_tile: Change,
    /// The `pin` or the `bct` that does not show what was claimed.
    odd_update: Option<Quote>,
}

impl Exchange {
    /// Starts from what a `pgt` or a `pdr` claims, with neither the inventory nor the tile seen
    /// yet.
    #[inline]
    pub fn new(claimed: Change, quote: ShortQuote) -> Self {
        Self {
            quote,
            claimed,
            source_was_empty: false,
            by_inventory: Change::Unknown,
            by_tile: Change::Unknown,
            odd_update: None,
        }
    }

    /// Takes in the `pin` being applied.
    #[inline]
    pub fn see_inventory(&mut self, change: Change, context: &Context<'_>) {
        self.by_inventory = change;
        self.keep_if_odd(change, Code::InventoryUnchanged, context);
    }

    /// Takes in the `bct` being applied.
    #[inline]
    pub fn see_tile(&mut self, change: Change, context: &Context<'_>) {
        self.by_tile = change.reversed();
        self.keep_if_odd(self.by_tile, Code::TileUnchanged, context);
    }

    #[inline]
    fn keep_if_odd(&mut self, change: Change, if_unchanged: Code, context: &Context<'_>) {
        let is_unchanged = change == Change::Nothing && context.notes.is_possible(if_unchanged);
        if is_unchanged || change.is_other_resource(self.claimed) {
            self.odd_update = Some(context.quote());
        }
    }

    /// Clears the faults that agreeing messages rule out, and blames the message that disagrees. An
    /// update that was never seen is not blamed.
    #[inline]
    pub fn judge(&self, notes: &mut Notes) {
        let inventory_agrees = self.by_inventory == self.claimed;
        let tile_agrees = self.by_tile == self.claimed;
        if inventory_agrees {
            notes.disprove(Code::InventoryUnchanged);
        }
        if tile_agrees {
            notes.disprove(Code::TileUnchanged);
        }
        if inventory_agrees && tile_agrees {
            notes.disprove(Code::TakeAndDropSwapped);
        } else if inventory_agrees {
            self.judge_update(self.by_tile, Code::TileUnchanged, notes);
        } else if tile_agrees {
            self.judge_inventory(notes);
        } else {
            self.judge_claim(notes);
        }
    }

    /// The tile shows what was claimed, and the inventory does not.
    fn judge_inventory(&self, notes: &mut Notes) {
        let is_drop = matches!(self.claimed, Change::Lost(_));
        let lost_another = self.by_inventory.is_other_resource(self.claimed);
        if is_drop && self.source_was_empty && !lost_another {
            notes.suspect(Code::DropNotHeld, &self.quote.to_quote());
        } else if !self.hunger_explains_inventory() {
            self.judge_update(self.by_inventory, Code::InventoryUnchanged, notes);
        }
    }

    /// The other two messages agree, and this update shows `change`.
    fn judge_update(&self, change: Change, if_unchanged: Code, notes: &mut Notes) {
        let Some(update) = &self.odd_update else {
            return;
        };
        if change == Change::Nothing {
            notes.suspect(if_unchanged, update);
        } else if change.is_other_resource(self.claimed) {
            notes.suspect(Code::ResourceOrder, update);
        }
    }

    /// Neither update shows what was claimed.
    fn judge_claim(&self, notes: &mut Notes) {
        let shown = self.shown_by_updates(notes);
        if shown == self.claimed.reversed() {
            notes.suspect(Code::TakeAndDropSwapped, &self.quote.to_quote());
        } else if shown.is_other_resource(self.claimed) {
            notes.suspect(Code::WrongResource, &self.quote.to_quote());
        } else if self.is_idle() {
            self.quote.report(Code::IdleTake, &mut notes.findings);
            // This server tells failed attempts, so a drop that a top-up happens to match proves
            // nothing.
            notes.disprove(Code::DropNotHeld);
        }
    }

    /// What really changed hands, if both updates agree on it, or if the only one can have no other
    /// cause.
    fn shown_by_updates(&self, notes: &Notes) -> Change {
        // One update against the claim is word against word, so it counts only where the other is
        // never sent.
        let inventory_is_alone = notes.has_found(Code::UntoldTile);
        let tile_is_alone = notes.has_found(Code::UntoldInventory);
        match (self.by_inventory, self.by_tile) {
            (inventory, tile) if inventory == tile => inventory,
            (inventory, Change::Unknown) if inventory_is_alone && inventory != HUNGER => inventory,
            // A top-up can add to a tile, but nothing else takes from it.
            (Change::Unknown, taken @ Change::Gained(_)) if tile_is_alone => taken,
            _ => Change::Unknown,
        }
    }

    fn is_idle(&self) -> bool {
        let is_unchanged = self.by_inventory == Change::Nothing;
        is_unchanged && (self.source_was_empty || !self.hunger_explains_inventory())
    }

    /// Food that runs down untold can hide a take of food, or pass for a drop of it.
    fn hunger_explains_inventory(&self) -> bool {
        let hides_take = self.claimed == HUNGER.reversed() && self.by_inventory == Change::Nothing;
        hides_take || self.by_inventory == HUNGER
    }
}
