//! Keeps track of what has changed since the last frame, so that a front redraws only that.

use history::Mode;

use crate::{Menu, Selection, Tab};

/// While a game runs, panels are refreshed this often, which is as fast as anyone reads.
const SECONDS_BETWEEN_PANEL_REFRESHES: f64 = 0.1;

bitflags::bitflags! {
    /// What differs from the last frame.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Changes: u16 {
        /// Another game is on the board, or it has other hills.
        const GAME = 1;
        /// The camera has moved.
        const CAMERA = 1 << 1;
        /// What lies on the tiles has changed.
        const TILES = 1 << 2;
        /// Something on the board looks different.
        const PICTURE = 1 << 3;
        /// The panels may have something else to say.
        const PANELS = 1 << 4;
        /// Something else is open, enabled or switched on.
        const CONTROLS = 1 << 5;
        /// The playhead was sent somewhere, and did not play its way there.
        const SEEK = 1 << 6;
        /// The colours laid over the ground have changed.
        const TINT = 1 << 7;
        /// Something else is selected, or nothing is any longer.
        const SELECTION = 1 << 8;
        /// Another tab of the side panel is open, or none.
        const TAB = 1 << 9;
        /// Another menu is on top, or none.
        const MENU = 1 << 10;
        /// One of the user's settings has changed.
        const SETTINGS = 1 << 11;

        /// The panels and the controls.
        const INTERFACE = Self::PANELS.bits() | Self::CONTROLS.bits();
        /// The camera, and so the picture.
        const VIEW = Self::CAMERA.bits() | Self::PICTURE.bits();
    }
}

/// What is compared from frame to frame, since it can change in many ways.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ControlInputs {
    pub is_loading: bool,
    pub shows_start_menu: bool,
    pub shows_results: bool,
    pub playhead_mode: Option<Mode>,
    pub selection: Option<Selection>,
    pub tab: Option<Tab>,
    pub menu: Option<Menu>,
}

/// Gathers the changes of one frame.
#[derive(Debug)]
pub(crate) struct ChangeTracker {
    changes: Changes,
    /// Whether the panels are behind, in a way that can wait for their next refresh.
    are_panels_stale: bool,
    /// When that next refresh may come, on the app's clock.
    panels_due_at: f64,
    last_controls: ControlInputs,
}

impl Default for ChangeTracker {
    fn default() -> Self {
        Self {
            // Nothing has been drawn yet.
            changes: Changes::all(),
            are_panels_stale: false,
            panels_due_at: 0.0,
            last_controls: ControlInputs::default(),
        }
    }
}

impl ChangeTracker {
    /// Notes changes that this very frame must show.
    pub fn add(&mut self, changes: Changes) {
        self.changes |= changes;
    }

    /// Returns whether any of these changes has been noted in this frame.
    pub fn has(&self, changes: Changes) -> bool {
        self.changes.intersects(changes)
    }

    /// Notes that the panels should be refreshed, but not sooner than anyone could read them.
    pub fn mark_panels_stale(&mut self) {
        self.are_panels_stale = true;
    }

    /// Refreshes stale panels in this frame, however recently they were refreshed before.
    pub fn hurry_panels(&mut self) {
        self.panels_due_at = 0.0;
    }

    /// Notes how the controls differ from those of the last frame.
    fn compare(&mut self, now: ControlInputs) {
        let before = std::mem::replace(&mut self.last_controls, now);
        if now != before {
            self.add(Changes::INTERFACE);
        }
        if now.selection != before.selection {
            self.add(Changes::SELECTION);
        }
        if now.tab != before.tab {
            self.add(Changes::TAB);
        }
        if now.menu != before.menu || now.shows_start_menu != before.shows_start_menu {
            self.add(Changes::MENU);
        }
    }

    /// Ends the frame, and returns all its changes.
    pub fn finish_frame(&mut self, controls: ControlInputs, clock: f64) -> Changes {
        self.compare(controls);
        let is_refresh_wanted = self.are_panels_stale || controls.is_loading;
        if is_refresh_wanted && clock >= self.panels_due_at {
            self.add(Changes::PANELS);
        }
        if self.has(Changes::PANELS) {
            self.are_panels_stale = false;
            self.panels_due_at = clock + SECONDS_BETWEEN_PANEL_REFRESHES;
        }
        std::mem::take(&mut self.changes)
    }
}
