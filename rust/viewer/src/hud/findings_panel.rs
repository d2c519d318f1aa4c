use app::{Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::Sheet;

/// What the server does wrong, each finding a link to its line, and who draws on the board.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
pub struct FindingsPanel {
    #[init(node = "Sheet")]
    sheet: OnReady<Gd<Sheet>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl FindingsPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        super::in_tab(self.to_gd().upcast(), Tab::Server, &frame, |_, game| {
            self.sheet
                .bind_mut()
                .show_listing(panels::findings(game).into(), false);
        });
    }
}
