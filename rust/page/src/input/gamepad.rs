//! The gamepad, which a browser tells of only when asked. `app::gamepad` says what it does.

use app::App;
use app::gamepad::{Gamepad, MenuMove, PadButton, PadScreen, PadWish};
use geometry::Vec2;
use wasm_bindgen::JsCast;
use web_sys::GamepadButton;

use crate::{commands, dom};

/// The controls of the open dialog, and those of the start screen.
const DIALOG_CONTROLS: &str = "dialog[open] button:enabled";
const START_CONTROLS: &str = "#start button:enabled, #start a[href], #start [tabindex='0']";

// Where the standard layout has each stick's first axis.
const LEFT_STICK: u32 = 0;
const RIGHT_STICK: u32 = 2;

/// Reads the connected gamepads, and does what they ask in a frame of some length.
pub fn poll_gamepad(gamepad: &mut Gamepad, app: &App, seconds: f32) {
    let pads = connected_pads();
    for (index, button) in (0..).zip(PadButton::ALL) {
        gamepad.set_button(*button, pads.iter().any(|pad| is_down(pad, index)));
    }
    gamepad.left_stick = pads.iter().map(|pad| stick(pad, LEFT_STICK)).sum();
    gamepad.right_stick = pads.iter().map(|pad| stick(pad, RIGHT_STICK)).sum();

    for wish in gamepad.update(seconds, PadScreen::of(app)) {
        match wish {
            PadWish::Command(command) => commands::send(command),
            PadWish::Menu(movement) => move_in_menu(app, movement),
        }
    }
}

/// Returns the pads that have the standard layout. A joystick or a wheel would only drift.
fn connected_pads() -> Vec<web_sys::Gamepad> {
    // A browser may refuse gamepads to a page, such as one in a frame.
    let Ok(slots) = dom::window().navigator().get_gamepads() else {
        return Vec::new();
    };
    let mut pads = Vec::new();
    for slot in slots.iter().filter(|slot| slot.is_object()) {
        let pad: web_sys::Gamepad = slot.unchecked_into();
        if pad.mapping() == web_sys::GamepadMappingType::Standard {
            pads.push(pad);
        }
    }
    pads
}

fn is_down(pad: &web_sys::Gamepad, index: u32) -> bool {
    let button = pad.buttons().get(index);
    button.is_object() && button.unchecked_into::<GamepadButton>().pressed()
}

fn stick(pad: &web_sys::Gamepad, first_axis: u32) -> Vec2 {
    let axis = |index| pad.axes().get(index).as_f64().unwrap_or_default() as f32;
    Vec2::new(axis(first_axis), axis(first_axis + 1))
}

fn move_in_menu(app: &App, movement: MenuMove) {
    let selector = match app.menu() {
        Some(_) => DIALOG_CONTROLS,
        None => START_CONTROLS,
    };
    let mut controls = dom::all(selector);
    controls.retain(|control| control.offset_width() > 0);
    let active = dom::document().active_element();
    let focused = controls
        .iter()
        .position(|control| Some(&**control) == active.as_ref());

    let count = controls.len();
    let target = match (movement, focused) {
        (_, None) => 0,
        (MenuMove::Press, Some(index)) => {
            controls[index].click();
            return;
        }
        (MenuMove::NextControl | MenuMove::NextRow, Some(index)) => (index + 1) % count,
        (MenuMove::PreviousControl | MenuMove::PreviousRow, Some(index)) => {
            (index + count - 1) % count
        }
    };
    if let Some(control) = controls.get(target) {
        // A browser rings the focused control only for a keyboard, unless the page asks.
        dom::set_flag(control, "data-gamepad", true);
        // A control that refuses the focus is passed over by the next move.
        let _ = control.focus();
    }
}
