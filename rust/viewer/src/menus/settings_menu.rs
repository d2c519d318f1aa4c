//! The settings menu.

use app::Changes;
use godot::classes::{Label, PanelContainer};
use godot::prelude::*;

use crate::frame::Frame;

/// The settings. Its buttons do the work; this writes the two figures between them.
#[derive(GodotClass)]
#[class(init, base = PanelContainer)]
pub struct SettingsMenu {
    #[init(node = "%Scale")]
    interface_scale: OnReady<Gd<Label>>,
    #[init(node = "%Volume")]
    volume: OnReady<Gd<Label>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl SettingsMenu {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::CONTROLS, |app| {
            self.interface_scale
                .set_text(&format!("{:.0}%", app.settings().interface_scale * 100.0));
            self.volume
                .set_text(&format!("{:.0}%", app.settings().volume * 100.0));
        });
    }
}
