//! Whether what was last told of a tile can still be trusted, given that top-ups may go untold.

use protocol::{Position, Stock};

use crate::WorldState;
use crate::rules::ACTION_TICKS;

/// Stands for the tick of a tile that was never told, or that has changed since it was.
const OUTDATED: f32 = f32::NEG_INFINITY;

/// A look takes one action. Half of one leaves room for the clock's jitter.
const FRESH_TICKS: f64 = ACTION_TICKS as f64 / 2.0;

/// When each tile was last told.
#[derive(Debug, Default)]
pub(super) struct Freshness {
    /// Ticks, by `MapSize::index`.
    told_at: Vec<f32>,
}

impl Freshness {
    /// Notes that a tile has just been told.
    #[inline]
    pub fn note(&mut self, world: &WorldState, position: Position) {
        self.set(world, position, world.now().tick as f32);
    }

    /// Notes that something has happened on a tile which its next `bct` will show.
    #[inline]
    pub fn outdate(&mut self, world: &WorldState, position: Position) {
        self.set(world, position, OUTDATED);
    }

    /// Whether nothing but a top-up can have changed the tile since it was told.
    #[inline]
    pub fn is_current(&self, world: &WorldState, position: Position) -> bool {
        self.get(world, position) != OUTDATED
    }

    /// The tile, if it was told so lately that no bot can have seen a top-up there and acted on it.
    #[inline]
    pub fn fresh_tile<'a>(&self, world: &'a WorldState, position: Position) -> Option<&'a Stock> {
        let age = world.now().tick - f64::from(self.get(world, position));
        if age < FRESH_TICKS {
            world.tile(position)
        } else {
            None
        }
    }

    #[inline]
    fn get(&self, world: &WorldState, position: Position) -> f32 {
        if let Some(size) = world.size()
            && size.contains(position)
            && let Some(tick) = self.told_at.get(size.index(position))
        {
            *tick
        } else {
            OUTDATED
        }
    }

    #[inline]
    fn set(&mut self, world: &WorldState, position: Position, tick: f32) {
        if let Some(size) = world.size()
            && size.contains(position)
        {
            if self.told_at.is_empty() {
                self.told_at = vec![OUTDATED; size.area()];
            }
            self.told_at[size.index(position)] = tick;
        }
    }
}
