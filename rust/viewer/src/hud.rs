//! The panels round the board.

mod announcement_cards;
mod board_area;
mod bots_panel;
mod broadcast_log;
mod charts_panel;
mod drawings;
mod end_game_overlay;
mod findings_panel;
mod game_clock_panel;
mod inventory_panel;
mod layout;
mod minimap;
mod team_panel;
mod time_panel;
mod timeline;
mod timeline_bar;
mod world_status_panel;

use app::{App, ShownGame, Tab};

pub use board_area::BoardArea;
#[cfg(feature = "engine-tests")]
pub use {
    announcement_cards::AnnouncementCards, team_panel::TeamPanel, timeline_bar::TimelineBar,
    world_status_panel::WorldStatusPanel,
};

/// Returns the game that a tab's panel should describe. There is none while that tab is closed.
fn game_in_tab(app: &App, tab: Tab) -> Option<&ShownGame> {
    if app.tab() != Some(tab) {
        return None;
    }
    app.game()
}
