//! The upper part of the server tab.

use app::{Command, Tab, panels};
use godot::classes::{Label, LineEdit, VBoxContainer};
use godot::prelude::*;

use crate::commands;
use crate::frame::Frame;

/// The server's time unit, and a way to change it while connected.
#[derive(GodotClass)]
#[class(init, base = VBoxContainer)]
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
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        super::in_tab(self.to_gd().upcast(), Tab::Server, &frame, |app, _| {
            let time_unit = panels::time_unit(app);
            self.value.set_text(&time_unit.value);
            self.hint.set_text(time_unit.hint);
            self.field.set_editable(app.can_set_time_unit());
        });
    }

    #[func]
    fn _on_submitted(&mut self, typed: GString) {
        commands::send(Command::SetTimeUnit(typed.to_string()));
        self.field.clear();
        self.field.release_focus();
    }
}
