//! The menu that Esc opens.

use godot::classes::PanelContainer;
use godot::prelude::*;

use crate::commands::ZappyCommand;

/// The menu that Esc opens during a game. Its buttons do the work.
#[derive(GodotClass)]
#[class(tool, init, base = PanelContainer)]
pub struct PauseMenu {
    base: Base<PanelContainer>,
}

#[godot_api]
impl PauseMenu {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }
}
