//! The part of the window that no panel covers.

use app::Command;
use geometry::Rect;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::vec2;

/// An empty control that takes the room the panels leave. While it is visible, the camera frames the board in it.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct BoardArea {
    /// What the app was last told, while the control is visible.
    told: Option<Command>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for BoardArea {
    fn process(&mut self, _delta: f64) {
        if !self.base().is_visible_in_tree() {
            self.told = None;
            return;
        }
        let rect = self.base().get_global_rect();
        let screen = Command::Screen {
            size: vec2(self.base().get_viewport_rect().size),
            free: Rect {
                min: vec2(rect.position),
                max: vec2(rect.end()),
            },
        };
        if self.told.as_ref() != Some(&screen) {
            self.signals()
                .measured()
                .emit(&ZappyCommand::of(screen.clone()));
            self.told = Some(screen);
        }
    }
}

#[godot_api]
impl BoardArea {
    /// The area has moved, or it or the window has another size.
    #[signal]
    fn measured(command: Gd<ZappyCommand>);
}
