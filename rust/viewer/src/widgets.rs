//! The controls that panels are built from.

mod button_states;
mod chart_view;
mod command_button;
mod draw_list;
mod fitted_label;
mod ink;
mod layout;
mod models;
mod pointer;
mod renderer;
mod row_list;
mod row_painting;

use godot::classes::Control;
use godot::prelude::*;

pub use chart_view::ChartView;
pub use command_button::CommandButton;
pub use draw_list::{DrawList, StyledText};
pub use ink::Ink;
pub use layout::theme_constants;
pub(crate) use layout::theme_layout;
pub use pointer::{Hover, drag_of, is_left_release, press_of};
pub use renderer::Renderer;
pub use row_list::RowList;

/// Connects one of a control's signals to one of its own `#[func]` methods.
///
/// Unlike a connection to a closure, this one stays valid in the editor when the library is unloaded.
pub fn connect_own(control: &Gd<Control>, signal: &str, method: &str) {
    control.clone().connect(signal, &control.callable(method));
}
