//! The lower part of the server tab.

use app::{Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::view::View;
use crate::widgets::RowList;

/// What the server does wrong, each finding a link to its line, and who draws on the board.
#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct FindingsPanel {
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,
    base: Base<VBoxContainer>,
}

#[godot_api]
impl FindingsPanel {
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
        let Some(game) = super::game_in_tab(&app, Tab::Server) else {
            return;
        };
        self.list
            .bind_mut()
            .show_listing(panels::findings(game).into());
    }
}
