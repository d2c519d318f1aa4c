//! The controls that panels are built from.

mod chart_view;
mod command_button;
mod ink;
mod models;
mod pen;
mod sheet;

pub use chart_view::ChartView;
pub use command_button::CommandButton;
pub use ink::Ink;
pub use pen::{Easel, Pen, Writing};
pub use sheet::Sheet;

use godot::classes::{InputEvent, InputEventMouse, InputEventMouseButton};
use godot::global::{MouseButton, MouseButtonMask};
use godot::prelude::*;

/// Where a button has just gone down.
pub fn press_of(event: &Gd<InputEvent>, button: MouseButton) -> Option<Vector2> {
    let event = event.clone().try_cast::<InputEventMouseButton>().ok()?;
    (event.is_pressed() && event.get_button_index() == button).then(|| event.get_position())
}

/// Where the pointer is while the left button is down.
pub fn drag_of(event: &Gd<InputEvent>) -> Option<Vector2> {
    let held = event
        .clone()
        .try_cast::<InputEventMouse>()
        .ok()
        .filter(|it| it.get_button_mask().is_set(MouseButtonMask::LEFT));
    // On X11 a quick click's press already has the mask of its release.
    held.map(|event| event.get_position())
        .or_else(|| press_of(event, MouseButton::LEFT))
}
