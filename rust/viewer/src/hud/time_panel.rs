//! The upper part of the server tab.

use app::{Command, Tab, panels};
use godot::classes::{Label, LineEdit, VBoxContainer};
use godot::prelude::*;

use crate::commands::{self, ZappyCommand};
use crate::view::View;

/// The server's time unit, and a way to change it while connected.
#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct TimePanel {
    #[init(node = "%Value")]
    value: OnReady<Gd<Label>>,
    #[init(node = "%Hint")]
    hint: OnReady<Gd<Label>>,
    #[init(node = "%Field")]
    field: OnReady<Gd<LineEdit>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl TimePanel {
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
        if app.tab() != Some(Tab::Server) {
            return;
        }
        let time_unit = panels::time_unit(&app);
        self.value.set_text(&time_unit.value);
        self.hint.set_text(&time_unit.hint);
        self.field.set_editable(app.can_set_time_unit());
    }

    #[func]
    fn _on_submitted(&mut self, typed: GString) {
        commands::send(&self.base(), Command::SetTimeUnit(typed.to_string()));
        self.field.clear();
        self.field.release_focus();
    }
}
