//! The start menu.

use app::panels;
use godot::classes::control::SizeFlags;
use godot::classes::{Control, MarginContainer};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::view::View;
use crate::widgets::RowList;

/// More recordings scroll.
const MOST_ROWS: usize = 6;

/// What shows while there is no game: the connect dialog, the demo and the recordings.
#[derive(GodotClass)]
#[class(tool, init, base = MarginContainer)]
pub struct StartMenu {
    #[init(node = "%Recordings")]
    recordings: OnReady<Gd<RowList>>,
    #[init(node = "%Library")]
    library: OnReady<Gd<Control>>,
    #[init(node = "Columns/Card")]
    card: OnReady<Gd<Control>>,
    base: Base<MarginContainer>,
}

#[godot_api]
impl StartMenu {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if app.shows_start_menu() {
            let recordings = panels::recordings(&app);
            self.recordings
                .bind_mut()
                .ask_room_for(recordings.len.min(MOST_ROWS));
            self.library.set_visible(recordings.len > 0);
            self.recordings.bind_mut().show_listing(recordings);

            let height = if panels::lists_standings(&app) {
                SizeFlags::FILL
            } else {
                SizeFlags::SHRINK_CENTER
            };
            self.card.set_v_size_flags(height);
        }
    }
}
