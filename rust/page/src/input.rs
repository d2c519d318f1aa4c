//! Turns keys, the pointer, touches and a gamepad into commands.

mod gamepad;
mod keyboard;
mod panel;
mod pointer;

pub use gamepad::poll_gamepad;
pub use keyboard::{Keyboard, give_up_focus, keys_of};
pub use panel::{Touch, listen_to_panel};
pub use pointer::listen_to_board;

// What a `MouseEvent` calls the buttons. A finger counts as the left one.
pub const LEFT_BUTTON: i16 = 0;
pub const RIGHT_BUTTON: i16 = 2;
