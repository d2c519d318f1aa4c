use app::{Selection, Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::Sheet;

/// The list of players, or all about the selected player, tile, ritual or broadcast.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
pub struct InventoryPanel {
    #[init(node = "Sheet")]
    sheet: OnReady<Gd<Sheet>>,
    subject: Option<Selection>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl InventoryPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        super::in_tab(self.to_gd().upcast(), Tab::Inspect, &frame, |_, game| {
            let mut sheet = self.sheet.bind_mut();
            if std::mem::replace(&mut self.subject, game.selection) != game.selection {
                sheet.scroll_to_top();
            }
            sheet.show_listing(panels::inspector(game), false);
        });
    }
}
