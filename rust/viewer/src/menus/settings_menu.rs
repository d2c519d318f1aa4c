//! The settings menu.

use godot::classes::{Label, PanelContainer};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::view::View;

/// The settings. Its buttons do the work; this writes the two figures between them.
#[derive(GodotClass)]
#[class(tool, init, base = PanelContainer)]
pub struct SettingsMenu {
    #[init(node = "%Scale")]
    interface_scale: OnReady<Gd<Label>>,
    #[init(node = "%Volume")]
    volume: OnReady<Gd<Label>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl SettingsMenu {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_settings_changed(&mut self, view: View) {
        let app = view.app();
        self.interface_scale
            .set_text(&format!("{:.0}%", app.settings().interface_scale * 100.0));
        self.volume
            .set_text(&format!("{:.0}%", app.settings().volume * 100.0));
    }
}
