//! The lower part of the server tab.

use app::{Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::RowList;

/// What the server does wrong, each finding a link to its line, and who draws on the board.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
pub struct FindingsPanel {
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl FindingsPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        super::in_tab(self.to_gd().upcast(), Tab::Server, &frame, |_, game| {
            self.list
                .bind_mut()
                .show_listing(panels::findings(game).into());
        });
    }
}
