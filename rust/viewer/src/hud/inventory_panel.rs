//! The players tab.

use app::{Tab, panels};
use godot::classes::VBoxContainer;
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::view::View;
use crate::widgets::RowList;

/// The list of players, or all about the selected player, tile, ritual or broadcast.
#[derive(GodotClass)]
#[class(tool, init, base = VBoxContainer)]
pub struct InventoryPanel {
    #[init(node = "List")]
    list: OnReady<Gd<RowList>>,

    base: Base<VBoxContainer>,
}

#[godot_api]
impl InventoryPanel {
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
        let is_open = view.app().tab() == Some(Tab::Inspect);
        self.base_mut().set_visible(is_open);
    }

    #[func]
    fn _on_selection_changed(&mut self, _view: View) {
        self.list.bind_mut().scroll_to_top();
    }

    /// A click on a player shows the top of its page, even if it was selected already.
    #[func]
    fn _on_player_selected(&mut self, id: i64) {
        if id >= 0 {
            self.list.bind_mut().scroll_to_top();
        }
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        let Some(game) = super::game_in_tab(&app, Tab::Inspect) else {
            return;
        };
        self.list.bind_mut().show_listing(panels::inspector(game));
    }
}
