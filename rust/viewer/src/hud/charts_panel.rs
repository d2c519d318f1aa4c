//! The charts tab.

use app::{Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::{ChartView, RowList};

/// Charts over time, when each team reached each level, and the heat maps' switches.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
pub struct ChartsPanel {
    #[init(node = "Chart")]
    chart: OnReady<Gd<ChartView>>,
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl ChartsPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        super::in_tab(self.to_gd().upcast(), Tab::Charts, &frame, |app, game| {
            self.chart
                .bind_mut()
                .show_chart(panels::chart(game, app.settings().chart));
            self.list
                .bind_mut()
                .show_listing(panels::milestones(game).into());
        });
    }
}
