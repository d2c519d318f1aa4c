//! The charts tab.

use app::{Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::view::View;
use crate::widgets::{ChartView, RowList};

/// Charts over time, when each team reached each level, and the heat maps' switches.
#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct ChartsPanel {
    #[init(node = "Chart")]
    chart: OnReady<Gd<ChartView>>,
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl ChartsPanel {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_tab_changed(&mut self, view: View) {
        let is_open = view.app().tab() == Some(Tab::Charts);
        self.base_mut().set_visible(is_open);
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        let Some(game) = super::game_in_tab(&app, Tab::Charts) else {
            return;
        };
        self.chart
            .bind_mut()
            .show_chart(panels::chart(game, app.settings().chart));
        self.list
            .bind_mut()
            .show_listing(panels::milestones(game).into());
    }
}
