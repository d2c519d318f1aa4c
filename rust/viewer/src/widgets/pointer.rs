//! What mouse events say about the pointer. Positions are measured from the control's top left corner.

use godot::classes::{InputEvent, InputEventMouse, InputEventMouseButton};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

/// Finds where a button has just gone down.
pub fn press_of(event: &Gd<InputEvent>, button: MouseButton) -> Option<Vector2> {
    let event = event.clone().try_cast::<InputEventMouseButton>().ok()?;
    if !event.is_pressed() || event.get_button_index() != button {
        return None;
    }
    Some(event.get_position())
}

/// Says whether the left button has just come up.
pub fn is_left_release(event: &Gd<InputEvent>) -> bool {
    let Ok(event) = event.clone().try_cast::<InputEventMouseButton>() else {
        return false;
    };
    !event.is_pressed() && event.get_button_index() == MouseButton::LEFT
}

/// Finds where the pointer is while the left button is down.
pub fn drag_of(event: &Gd<InputEvent>) -> Option<Vector2> {
    let mouse = event.clone().try_cast::<InputEventMouse>().ok()?;
    if mouse.get_button_mask().is_set(MouseButtonMask::LEFT) {
        return Some(mouse.get_position());
    }
    // The mask lists the buttons that are down. On X11, the press of a quick click can come with
    // a mask in which the button is already up, so the press itself is checked too.
    press_of(event, MouseButton::LEFT)
}

/// Where the pointer points at a control.
///
/// During a drag the engine emits `mouse_exited` as the pointer leaves, goes on sending its moves,
/// and emits nothing at the release. So that signal alone cannot tell when pointing has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hover {
    /// The pointer is over the control.
    Inside(Vector2),
    /// A drag that began on the control has left it and goes on.
    DraggedOutside(Vector2),
    /// The pointer has nothing more to do with the control.
    Gone,
}

impl Hover {
    /// Reads an event that reached a control of this size. Only mouse events say anything.
    pub fn of(event: &Gd<InputEvent>, size: Vector2) -> Option<Self> {
        let mouse = event.clone().try_cast::<InputEventMouse>().ok()?;
        let at = mouse.get_position();
        if Rect2::new(Vector2::ZERO, size).contains_point(at) {
            Some(Self::Inside(at))
        } else if drag_of(event).is_some() && !is_left_release(event) {
            Some(Self::DraggedOutside(at))
        } else {
            Some(Self::Gone)
        }
    }

    /// Gives the pointer's position, unless it is gone.
    pub fn position(self) -> Option<Vector2> {
        match self {
            Self::Inside(at) | Self::DraggedOutside(at) => Some(at),
            Self::Gone => None,
        }
    }
}
