//! Keeps the colours over the ground up to date, without letting a large map take every frame.

use geometry::{Camera, Heat, Tint};

use crate::changes::ChangeTracker;
use crate::{Changes, ShownGame};

/// The pause after a repaint, for each tile. It is many times what painting and uploading take.
const PAUSE_SECONDS_PER_TILE: f64 = 4e-7;

/// A heat map changes with every step, and is repainted no more often than this.
const HEAT_PAUSE_SECONDS: f64 = 0.1;

#[derive(Debug, Default)]
pub(super) struct TintSchedule {
    is_up_to_date: bool,
    /// The earliest time for the next repaint, on the app's clock.
    next_paint_at: f64,
}

impl ShownGame {
    /// Shows a heat map, or none. Asked for the one that is shown, it hides it.
    pub(crate) fn toggle_heat(&mut self, heat: Option<Heat>) {
        self.heat = if self.heat == heat { None } else { heat };
        // The user is waiting, so it is painted in this very frame.
        self.tint_schedule = TintSchedule::default();
    }

    /// Repaints the tint if it is out of date, due and visible.
    pub(crate) fn update_tint(&mut self, camera: &Camera, clock: f64, changes: &mut ChangeTracker) {
        let depends_on = if self.heat.is_some() {
            Changes::PICTURE
        } else {
            Changes::TILES
        };
        if changes.has(depends_on) {
            self.tint_schedule.is_up_to_date = false;
        }
        if self.tint_schedule.is_up_to_date || clock < self.tint_schedule.next_paint_at {
            return;
        }
        let Some(terrain) = &self.terrain else {
            return;
        };

        let world = self.playback.world();
        let mut pause = terrain.size.area() as f64 * PAUSE_SECONDS_PER_TILE;
        if let Some(heat) = self.heat {
            self.tint.paint_heat(heat, world, self.playback.history());
            pause = pause.max(HEAT_PAUSE_SECONDS);
        } else if let Some(tiles) = world.tiles()
            && Tint::strength(camera, terrain) > 0.0
        {
            self.tint.paint_resources(tiles);
        } else {
            // From close up, resources are drawn as models and the tint does not show.
            return;
        }

        self.tint_schedule = TintSchedule {
            is_up_to_date: true,
            next_paint_at: clock + pause,
        };
        changes.add(Changes::TINT);
        // The heat map's legend names its hottest value.
        changes.mark_panels_stale();
    }
}
