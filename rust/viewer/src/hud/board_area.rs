use app::Command;
use geometry::Rect;
use godot::classes::{Control, IControl};
use godot::prelude::*;

use crate::commands;
use crate::convert::vec2;

/// An empty control that takes the room the panels leave. While it is visible, the camera frames the board in it.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct BoardArea {
    told: Option<(Vector2, Rect2)>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for BoardArea {
    fn process(&mut self, _delta: f64) {
        let area = self.base().is_visible_in_tree().then(|| {
            (
                self.base().get_viewport_rect().size,
                self.base().get_global_rect(),
            )
        });
        if let Some((size, rect)) = area.filter(|_| self.told != area) {
            commands::send(Command::Screen {
                size: vec2(size),
                free: Rect {
                    min: vec2(rect.position),
                    max: vec2(rect.end()),
                },
            });
        }
        self.told = area;
    }
}
