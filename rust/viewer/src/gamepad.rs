//! The gamepad. `app::gamepad` says what its sticks and buttons do.

use app::gamepad::{Gamepad, MenuMove, PadButton, PadScreen, PadWish};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    Input, InputEvent, InputEventAction, InputEventJoypadButton, InputEventJoypadMotion,
};
use godot::global::{JoyAxis, JoyButton};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::view::View;

/// A trigger counts as a pressed button once it is pulled this far.
const PULL_OF_PRESS: f32 = 0.5;

/// Turns a gamepad's sticks and buttons into commands, and into steps through a menu.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct GamepadCommands {
    gamepad: Gamepad,
    screen: PadScreen,
    /// A gamepad's events reach every window, even while the user is in another program.
    is_user_away: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for GamepadCommands {
    fn ready(&mut self) {
        Input::singleton()
            .signals()
            .joy_connection_changed()
            .connect_other(&*self, |this: &mut Self, _device, _is_connected| {
                this.let_go();
            });
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        if let Ok(button) = event.clone().try_cast::<InputEventJoypadButton>() {
            if let Some(pad_button) = pad_button_of(button.get_button_index()) {
                self.gamepad.set_button(pad_button, button.is_pressed());
            }
        } else if let Ok(motion) = event.try_cast::<InputEventJoypadMotion>() {
            self.move_axis(motion.get_axis(), motion.get_axis_value());
        } else {
            return;
        }
        // The engine has uses of its own for a gamepad, which would move the focus a second time.
        if let Some(mut viewport) = self.base().get_viewport() {
            viewport.set_input_as_handled();
        }
    }

    fn process(&mut self, delta: f64) {
        if self.is_user_away {
            self.let_go();
        }
        for wish in self.gamepad.update(delta as f32, self.screen) {
            match wish {
                PadWish::Command(command) => {
                    self.signals().commanded().emit(&ZappyCommand::of(command));
                }
                PadWish::Menu(movement) => move_in_menu(movement),
            }
        }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::WM_WINDOW_FOCUS_OUT => self.is_user_away = true,
            NodeNotification::WM_WINDOW_FOCUS_IN => self.is_user_away = false,
            _ => {}
        }
    }
}

#[godot_api]
impl GamepadCommands {
    /// The user has moved a stick or pressed a button.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_menu_changed(&mut self, view: View) {
        self.screen = PadScreen::of(&view.app());
    }
}

impl GamepadCommands {
    /// Forgets what is held, for when no event will tell of its release.
    fn let_go(&mut self) {
        self.gamepad = Gamepad::default();
    }

    fn move_axis(&mut self, axis: JoyAxis, value: f32) {
        let gamepad = &mut self.gamepad;
        match axis {
            JoyAxis::LEFT_X => gamepad.left_stick.x = value,
            JoyAxis::LEFT_Y => gamepad.left_stick.y = value,
            JoyAxis::RIGHT_X => gamepad.right_stick.x = value,
            JoyAxis::RIGHT_Y => gamepad.right_stick.y = value,
            JoyAxis::TRIGGER_LEFT => {
                gamepad.set_button(PadButton::LeftTrigger, value > PULL_OF_PRESS);
            }
            JoyAxis::TRIGGER_RIGHT => {
                gamepad.set_button(PadButton::RightTrigger, value > PULL_OF_PRESS);
            }
            _ => {}
        }
    }
}

fn pad_button_of(button: JoyButton) -> Option<PadButton> {
    Some(match button {
        JoyButton::A => PadButton::South,
        JoyButton::B => PadButton::East,
        JoyButton::X => PadButton::West,
        JoyButton::Y => PadButton::North,
        JoyButton::LEFT_SHOULDER => PadButton::LeftShoulder,
        JoyButton::RIGHT_SHOULDER => PadButton::RightShoulder,
        JoyButton::BACK => PadButton::Select,
        JoyButton::START => PadButton::Start,
        JoyButton::LEFT_STICK => PadButton::LeftStick,
        JoyButton::RIGHT_STICK => PadButton::RightStick,
        JoyButton::DPAD_UP => PadButton::Up,
        JoyButton::DPAD_DOWN => PadButton::Down,
        JoyButton::DPAD_LEFT => PadButton::Left,
        JoyButton::DPAD_RIGHT => PadButton::Right,
        _ => return None,
    })
}

/// Taps the engine's action for a move, as Tab, an arrow or Enter would.
fn move_in_menu(movement: MenuMove) {
    let action = match movement {
        MenuMove::PreviousControl => "ui_focus_prev",
        MenuMove::NextControl => "ui_focus_next",
        MenuMove::PreviousRow => "ui_up",
        MenuMove::NextRow => "ui_down",
        MenuMove::Press => "ui_accept",
    };
    for is_pressed in [true, false] {
        let mut event = InputEventAction::new_gd();
        event.set_action(action);
        event.set_pressed(is_pressed);
        // The event comes by `GamepadCommands::input`, which must not run while `process` does.
        Input::singleton().call_deferred("parse_input_event", &[event.to_variant()]);
    }
}
