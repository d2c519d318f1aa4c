//! The log tab.

use app::{Command, Tab, panels};
use godot::classes::{LineEdit, VBoxContainer};
use godot::prelude::*;

use crate::commands::{self, ZappyCommand};
use crate::view::View;
use crate::widgets::RowList;

/// The log of every event, broadcasts and server messages included, or of the server's raw lines.
#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct BroadcastLog {
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    #[init(node = "%Search")]
    search: OnReady<Gd<LineEdit>>,
    /// Whether the next refresh brings the row at the playhead into view.
    should_jump: bool,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl BroadcastLog {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_tab_changed(&mut self, view: View) {
        let is_open = view.app().tab() == Some(Tab::Log);
        self.base_mut().set_visible(is_open);
    }

    /// A command has been given, such as a seek or another filter.
    #[func]
    fn _on_controls_changed(&mut self, _view: View) {
        self.should_jump = true;
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let should_jump = std::mem::take(&mut self.should_jump);
        let app = view.app();
        let Some(game) = super::game_in_tab(&app, Tab::Log) else {
            return;
        };
        if should_jump {
            self.list.bind_mut().jump_to_current(panels::log(game));
        } else {
            self.list.bind_mut().show_listing(panels::log(game));
        }
        if !self.search.is_editing() && self.search.get_text() != panels::log_search(game) {
            self.search.set_text(panels::log_search(game));
        }
    }

    #[func]
    fn _on_search_requested(&mut self) {
        self.search.grab_focus();
        self.search.select_all();
    }

    #[func]
    fn _on_search_changed(&self, text: GString) {
        commands::send(&self.base(), Command::LogSearch(text.to_string()));
    }
}
