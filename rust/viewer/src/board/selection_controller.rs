use app::{CameraMove, Command, Request};
use godot::classes::{InputEvent, InputEventMouseButton, InputEventMouseMotion};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

use crate::commands;
use crate::convert::vec2;
use crate::frame::Frame;

/// The left button on the board: a click selects, and a drag pans, since a trackpad has no middle button.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SelectionController {
    /// How many pixels a press may wander and still be a click.
    #[export]
    #[init(val = 5.0)]
    click_slack: f32,
    pressed_at: Option<Vector2>,
    dragging: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for SelectionController {
    /// Every move first clears the hover. One that no panel takes then sets it again.
    fn input(&mut self, event: Gd<InputEvent>) {
        if event.is_class("InputEventMouseMotion") {
            commands::send(Command::Hover(None));
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        match_class! { event,
            motion @ InputEventMouseMotion => {
                commands::send(Command::Hover(Some(vec2(motion.get_position()))));
                let pressed_at = self.pressed_at.filter(|_| motion.get_button_mask() == MouseButtonMask::LEFT);
                self.dragging = pressed_at.is_some_and(|at| self.dragging || at.distance_to(motion.get_position()) > self.click_slack);
                if self.dragging {
                    commands::send(Command::Camera(CameraMove::Pan(vec2(motion.get_relative()))));
                }
            },
            button @ InputEventMouseButton => if button.get_button_index() == MouseButton::LEFT {
                let pressed_at = std::mem::replace(&mut self.pressed_at, button.is_pressed().then(|| button.get_position()));
                if let Some(at) = pressed_at.filter(|_| !button.is_pressed() && !self.dragging) {
                    commands::send(Command::Pick(vec2(at)));
                }
                self.dragging = false;
                self.base().get_viewport().into_iter().for_each(|mut viewport| viewport.gui_release_focus());
            },
        }
    }
}

#[godot_api]
impl SelectionController {
    /// A click on the board hit this player, or missed: then the id is -1.
    #[signal]
    fn player_selected(id: i64);

    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        for request in &frame.bind().requests {
            if let Request::Picked(id) = request {
                self.signals()
                    .player_selected()
                    .emit(id.map_or(-1, |id| i64::from(id.0)));
            }
        }
    }
}
