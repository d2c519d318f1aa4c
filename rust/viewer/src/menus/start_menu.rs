//! The start menu.

use app::{Changes, panels};
use godot::classes::{Control, MarginContainer};
use godot::prelude::*;

use crate::frame::Frame;
use crate::widgets::RowList;

/// More recordings scroll.
const MOST_ROWS: usize = 6;

/// What shows while there is no game: the connect dialog, the demo and the recordings.
#[derive(GodotClass)]
#[class(init, base = MarginContainer)]
pub struct StartMenu {
    #[init(node = "%Recordings")]
    recordings: OnReady<Gd<RowList>>,
    #[init(node = "%Library")]
    library: OnReady<Gd<Control>>,
    base: Base<MarginContainer>,
}

#[godot_api]
impl StartMenu {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            if app.shows_start_menu() {
                let recordings = panels::recordings(app);
                self.recordings
                    .bind_mut()
                    .ask_room_for(recordings.len.min(MOST_ROWS));
                self.library.set_visible(recordings.len > 0);
                self.recordings.bind_mut().show_listing(recordings);
            }
        });
    }
}
