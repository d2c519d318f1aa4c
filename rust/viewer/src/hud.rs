//! The panels round the board.

mod board_area;
mod broadcast_log;
mod charts_panel;
mod drawings;
mod end_game_overlay;
mod findings_panel;
mod inventory_panel;
mod layout;
mod minimap;
mod team_panel;
mod time_panel;
mod timeline;
mod timeline_bar;
mod world_status_panel;

use app::{App, Changes, ShownGame, Tab};
use godot::classes::Control;
use godot::prelude::*;

use crate::frame::Frame;
#[cfg(feature = "engine-tests")]
pub use {team_panel::TeamPanel, timeline_bar::TimelineBar, world_status_panel::WorldStatusPanel};

/// Shows a tab's panel while that tab is open, and calls `fill` when what it says may have changed.
/// A closed panel costs nothing more than this.
fn in_tab(
    mut panel: Gd<Control>,
    tab: Tab,
    frame: &Gd<Frame>,
    fill: impl FnOnce(&App, &ShownGame),
) {
    Frame::on(frame, Changes::PANELS, |app| {
        let is_open = app.tab() == Some(tab);
        panel.set_visible(is_open);
        if is_open && let Some(game) = app.game() {
            fill(app, game);
        }
    });
}
