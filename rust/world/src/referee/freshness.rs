//! Whether what was last told of a tile can still be trusted, given that top-ups may go untold.

use protocol::{Position, Stock};

use crate::WorldState;
use crate::rules::ACTION_TICKS;

/// The tick at which each tile was last told, by `MapSize::index`.
#[derive(Debug, Default)]
pub(super) struct Freshness(Vec<f32>);

impl Freshness {
    #[inline]
    pub fn note(&mut self, world: &WorldState, position: Position) {
        if let Some(size) = world.size().filter(|size| size.contains(position)) {
            self.0.resize(size.area(), f32::NEG_INFINITY);
            self.0[size.index(position)] = world.now().tick as f32;
        }
    }

    /// The tile, if it was told so lately that no bot can have seen a top-up there and acted on it.
    pub fn tile<'a>(&self, world: &'a WorldState, position: Position) -> Option<&'a Stock> {
        let stock = world.tile(position)?;
        let told_at = *self.0.get(world.size()?.index(position))?;
        // A look takes one action; half of one leaves room for the clock's jitter.
        (world.now().tick - f64::from(told_at) < f64::from(ACTION_TICKS) / 2.0).then_some(stock)
    }
}
