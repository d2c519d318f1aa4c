//! The players tab.

use app::{Selection, Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::RowList;

/// The list of players, or all about the selected player, tile, ritual or broadcast.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
pub struct InventoryPanel {
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    /// The selection that the list was last filled for.
    subject: Option<Selection>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl InventoryPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        super::in_tab(self.to_gd().upcast(), Tab::Inspect, &frame, |_, game| {
            let mut list = self.list.bind_mut();
            if self.subject != game.selection {
                self.subject = game.selection;
                list.scroll_to_top();
            }
            list.show_listing(panels::inspector(game));
        });
    }
}
