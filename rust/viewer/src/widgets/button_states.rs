//! Keeps the command buttons up to date.

use godot::prelude::*;

use super::CommandButton;
use crate::view::View;

/// Makes every [CommandButton] in the window show whether its command is on offer, possible and switched on.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ButtonStates {
    base: Base<Node>,
}

#[godot_api]
impl ButtonStates {
    #[func]
    fn _on_controls_changed(&self, view: View) {
        let app = view.app();
        let buttons = self
            .base()
            .get_tree()
            .get_nodes_in_group(CommandButton::GROUP);
        for button in buttons.iter_shared() {
            button.cast::<CommandButton>().bind_mut().reflect(&app);
        }
    }
}
