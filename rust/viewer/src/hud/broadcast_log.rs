//! The log tab.

use app::{Changes, Command, Tab, WindowRequest, panels};
use godot::classes::{LineEdit, VBoxContainer};
use godot::prelude::*;

use crate::commands;
use crate::frame::Frame;
use crate::widgets::RowList;

/// The log of every event, broadcasts and server messages included, or of the server's raw lines.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
pub struct BroadcastLog {
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    #[init(node = "%Search")]
    search: OnReady<Gd<LineEdit>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl BroadcastLog {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        // A command has been given, such as a seek or another filter.
        let jump = frame.bind().changes.contains(Changes::CONTROLS);
        super::in_tab(self.to_gd().upcast(), Tab::Log, &frame, |_, game| {
            if jump {
                self.list.bind_mut().jump_to_current(panels::log(game));
            } else {
                self.list.bind_mut().show_listing(panels::log(game));
            }
            if !self.search.is_editing() && self.search.get_text() != panels::log_search(game) {
                self.search.set_text(panels::log_search(game));
            }
        });
        if frame
            .bind()
            .window_requests
            .contains(&WindowRequest::FocusSearch)
        {
            self.search.grab_focus();
            self.search.select_all();
        }
    }

    #[func]
    fn _on_search_changed(&self, text: GString) {
        commands::send(Command::LogSearch(text.to_string()));
    }
}
