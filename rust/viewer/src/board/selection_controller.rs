//! The pointer on the board.

use app::{CameraMove, Command};
use godot::classes::notify::NodeNotification;
use godot::classes::{InputEvent, InputEventMouseButton, InputEventMouseMotion};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::vec2;
use crate::view::View;

/// What the left button is doing.
#[derive(Clone, Copy, Default)]
enum LeftButton {
    #[default]
    Up,
    /// It went down here, and the pointer has stayed close enough for a click.
    DownAt(Vector2),
    Dragging,
}

/// The left button on the board: a click selects, and a drag pans, since a trackpad has no middle button.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SelectionController {
    /// How many pixels a press may wander and still be a click.
    #[export]
    #[init(val = app::steering::CLICK_SLACK)]
    click_slack: f32,
    left_button: LeftButton,
    is_hovering: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for SelectionController {
    /// Every move first clears the hover. One that no panel takes then sets it again.
    fn input(&mut self, event: Gd<InputEvent>) {
        if event.is_class("InputEventMouseMotion") {
            self.end_hover();
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        match_class! { event,
            motion @ InputEventMouseMotion => self.handle_motion(&motion),
            button @ InputEventMouseButton => self.handle_button(&button),
        }
    }

    /// No move tells that the pointer has left the window, and no release that another window has taken over.
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::WM_MOUSE_EXIT => self.end_hover(),
            NodeNotification::WM_WINDOW_FOCUS_OUT => {
                self.end_hover();
                self.left_button = LeftButton::Up;
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SelectionController {
    /// A click on the board hit this player, or missed: then the id is -1.
    #[signal]
    fn player_selected(id: i64);

    /// The pointer has moved over the board, or has left it.
    #[signal]
    fn hovered(command: Gd<ZappyCommand>);

    /// The user has clicked on the board.
    #[signal]
    fn clicked(command: Gd<ZappyCommand>);

    /// The user has dragged the board.
    #[signal]
    fn dragged(command: Gd<ZappyCommand>);

    /// A menu covers the board, and takes the release of a button that is down.
    #[func]
    fn _on_menu_changed(&mut self, view: View) {
        if view.app().menu().is_some() {
            self.end_hover();
            self.left_button = LeftButton::Up;
        }
    }

    #[func]
    fn _on_board_clicked(&mut self, id: i64) {
        self.signals().player_selected().emit(id);
    }
}

impl SelectionController {
    fn end_hover(&mut self) {
        if self.is_hovering {
            self.is_hovering = false;
            let command = ZappyCommand::of(Command::Hover(None));
            self.signals().hovered().emit(&command);
        }
    }

    fn handle_motion(&mut self, motion: &Gd<InputEventMouseMotion>) {
        let at = motion.get_position();
        // During a drag, moves go on arriving from outside the window.
        if let Some(viewport) = self.base().get_viewport()
            && viewport.get_visible_rect().contains_point(at)
        {
            self.is_hovering = true;
            let command = ZappyCommand::of(Command::Hover(Some(vec2(at))));
            self.signals().hovered().emit(&command);
        }
        if motion.get_button_mask() != MouseButtonMask::LEFT {
            return;
        }
        if let LeftButton::DownAt(start) = self.left_button
            && start.distance_to(at) > self.click_slack
        {
            self.left_button = LeftButton::Dragging;
        }
        if let LeftButton::Dragging = self.left_button {
            let pan = CameraMove::Pan(vec2(motion.get_relative()));
            self.signals()
                .dragged()
                .emit(&ZappyCommand::of(Command::Camera(pan)));
        }
    }

    fn handle_button(&mut self, button: &Gd<InputEventMouseButton>) {
        if button.get_button_index() != MouseButton::LEFT {
            return;
        }
        if button.is_pressed() {
            self.left_button = LeftButton::DownAt(button.get_position());
        } else {
            if let LeftButton::DownAt(at) = self.left_button {
                let command = ZappyCommand::of(Command::Pick(vec2(at)));
                self.signals().clicked().emit(&command);
            }
            self.left_button = LeftButton::Up;
        }
        // The keys go back to the board.
        if let Some(mut viewport) = self.base().get_viewport() {
            viewport.gui_release_focus();
        }
    }
}
