//! The strip above the timeline, while `play` runs a game.

use app::panels;
use godot::classes::{Label, PanelContainer};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::text;
use crate::view::View;
use crate::widgets::Ink;

/// The controls of the game's own clock. Unlike the timeline's, they stop the game for every bot.
#[derive(GodotClass)]
#[class(tool, init, base = PanelContainer)]
pub struct GameClockPanel {
    #[init(node = "%State")]
    state: OnReady<Gd<Label>>,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl GameClockPanel {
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
        if let Some(caption) = panels::game_clock(&view.app()) {
            self.state.set_text(&text(&caption.text));
            self.state.set_self_modulate(self.ink.tone(caption.tone));
        }
    }
}
