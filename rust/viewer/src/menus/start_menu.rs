use app::{Changes, panels};
use godot::classes::MarginContainer;
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::Sheet;

/// What shows while there is no game: the connect dialog, the demo and the recordings.
#[derive(GodotClass)]
#[class(init, base = MarginContainer)]
pub struct StartMenu {
    #[init(node = "%Recordings")]
    recordings: OnReady<Gd<Sheet>>,
    base: Base<MarginContainer>,
}

#[godot_api]
impl StartMenu {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            if app.shows_start_menu() {
                self.recordings.bind_mut().show_listing(panels::recordings(app), false);
            }
        });
    }
}
