//! The stones of one ritual: whether they were there, and whether they were used up.

use protocol::{Level, Resource, Stock};

use crate::referee::change::ToldTile;
use crate::referee::context::{Context, Notes};
use crate::rules::{RITUAL_TICKS, SiburRule};
use crate::{Code, Ritual, WorldState};

/// A `bct` this near a `pic` may show the stones being used up at the start, as some servers do.
const START_LINES: u32 = 2;

/// Later than this, the stones may be used up before the result is told.
const EARLY_TICKS: f64 = RITUAL_TICKS as f64 / 2.0;

/// What is known of the stones on a ritual's tile.
#[derive(Debug)]
pub(super) struct RitualStones {
    needs: Stock,
    /// The tile is known to have lacked some of them at the start.
    were_lacking: bool,
    /// Nothing has left the tile since the start, so what it lacks now it lacked then.
    is_untouched: bool,
}

impl RitualStones {
    /// Looks at the tile of a ritual that has just started.
    pub fn new(world: &WorldState, ritual: &Ritual, context: &Context<'_>) -> Self {
        let needs = least_needs(ritual.level);
        let notes = &*context.notes;
        let were_just_used = notes.last_tile.as_ref().is_some_and(|tile| {
            tile.position == ritual.position
                && context.is_within(START_LINES, tile.line)
                && tile.before.is_some_and(|before| before.covers(&needs))
                && tile.lost_stones()
        });
        let fresh_tile = notes.freshness.fresh_tile(world, ritual.position);
        let is_lacking = fresh_tile.is_some_and(|tile| !tile.covers(&needs));
        Self {
            needs,
            were_lacking: is_lacking && !were_just_used,
            // After a drop that was not told, a later `bct` has nothing to be compared with.
            is_untouched: notes.freshness.is_current(world, ritual.position) && !were_just_used,
        }
    }

    /// Notes that somebody took something from the tile.
    pub fn touch(&mut self) {
        self.is_untouched = false;
    }

    /// Takes in a `bct` of the ritual's tile, `elapsed` ticks after the start.
    pub fn see_tile(&mut self, tile: &ToldTile, elapsed: f64, notes: &mut Notes) {
        if tile.lost_stones() {
            if self.is_untouched {
                notes.disprove(Code::StonesKept);
            }
            self.is_untouched = false;
        }
        if self.is_untouched && elapsed < EARLY_TICKS && !tile.stock.covers(&self.needs) {
            self.were_lacking = true;
        }
    }

    /// Whether the ritual is known to have started without its stones.
    pub fn were_lacking(&self, notes: &Notes) -> bool {
        // Where `bct` holds something else, it says nothing of the stones.
        self.were_lacking && !notes.suspicions.is_suspected(Code::TileIsInventory)
    }

    /// Whether the first `bct` after a success shows all the stones still there.
    pub fn are_kept_in(&self, tile: &ToldTile) -> bool {
        let Some(before) = &tile.before else {
            return false;
        };
        let is_unchanged = Resource::stones().all(|stone| before[stone] == tile.stock[stone]);
        self.is_untouched && is_unchanged && before.covers(&self.needs)
    }
}

/// The stones that every right server asks for. The subject asks for a sibur at level 2, and the
/// references do not.
fn least_needs(level: Level) -> Stock {
    match SiburRule::NotNeeded.ritual_needs(level) {
        Some(needs) => needs.stones,
        None => Stock::default(),
    }
}
