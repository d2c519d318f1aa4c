//! The clicks and keys that go to the program of a live grid game.

use app::{Command, is_viewers_key};
use godot::classes::notify::NodeNotification;
use godot::classes::{
    InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion,
    InputEventWithModifiers, Os,
};
use godot::global::MouseButton;
use godot::prelude::*;
use overlay::{Button, KeyAction, KeyStroke, Modifiers};

use crate::commands::ZappyCommand;
use crate::convert::vec2;
use crate::view::View;

/// A button that has gone down on the board, and has not been dragged since.
#[derive(Clone, Copy)]
struct Press {
    button: Button,
    at: Vector2,
}

/// Passes clicks on the board, and keys, to the program of a live grid game that has asked for them.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct GameInput {
    /// How many pixels a press may wander and still be a click.
    #[export]
    #[init(val = 5.0)]
    click_slack: f32,
    is_grid_game: bool,
    do_keys_go_to_game: bool,
    press: Option<Press>,
    base: Base<Node>,
}

#[godot_api]
impl INode for GameInput {
    /// Keys are taken here, before a button that has the focus can take Space, Tab or an arrow.
    fn input(&mut self, event: Gd<InputEvent>) {
        if !self.is_grid_game {
            return;
        }
        match_class! { event,
            key @ InputEventKey => self.handle_key(&key),
            motion @ InputEventMouseMotion => self.handle_motion(&motion),
        }
    }

    /// Clicks are taken here, once no panel has wanted them.
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.is_grid_game
            && let Ok(button) = event.try_cast::<InputEventMouseButton>()
        {
            self.handle_button(&button);
        }
    }

    /// No release comes for a key or a button that is let go in another window.
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::WM_WINDOW_FOCUS_OUT && self.is_grid_game {
            self.press = None;
            self.tell(Command::ReleaseGameKeys);
        }
    }
}

#[godot_api]
impl GameInput {
    /// The user has clicked the board of a grid game, or has pressed or released a key in it.
    #[signal]
    fn played(command: Gd<ZappyCommand>);

    #[func]
    fn _on_controls_changed(&mut self, view: View) {
        let app = view.app();
        self.is_grid_game = app.game().is_some() && !app.shows_zappy();
        self.do_keys_go_to_game = app.do_keys_go_to_game();
    }
}

impl GameInput {
    fn tell(&mut self, command: Command) {
        self.signals().played().emit(&ZappyCommand::of(command));
    }

    fn handle_key(&mut self, key: &Gd<InputEventKey>) {
        let name = Os::singleton().get_keycode_string(key.get_keycode());
        let mut stroke = KeyStroke {
            action: KeyAction::Release,
            key: name.to_string().to_lowercase(),
            modifiers: modifiers_of(key),
        };
        // A release is left for the viewer too, which may have had the key's press.
        if key.is_pressed() {
            stroke.action = KeyAction::Press;
            if !self.do_keys_go_to_game || is_viewers_key(&stroke) {
                return;
            }
            if let Some(mut viewport) = self.base().get_viewport() {
                viewport.set_input_as_handled();
            }
        }
        if !key.is_echo() {
            self.tell(Command::GameKey(stroke));
        }
    }

    fn handle_motion(&mut self, motion: &Gd<InputEventMouseMotion>) {
        if let Some(press) = self.press
            && press.at.distance_to(motion.get_position()) > self.click_slack
        {
            self.press = None;
        }
    }

    fn handle_button(&mut self, event: &Gd<InputEventMouseButton>) {
        let button = match event.get_button_index() {
            MouseButton::LEFT => Button::Left,
            MouseButton::MIDDLE => Button::Middle,
            MouseButton::RIGHT => Button::Right,
            _ => return,
        };
        if event.is_pressed() {
            let at = event.get_position();
            self.press = Some(Press { button, at });
        } else if let Some(press) = self.press.take_if(|press| press.button == button) {
            self.tell(Command::GameClick {
                pixel: vec2(press.at),
                button,
                modifiers: modifiers_of(event),
            });
        }
    }
}

fn modifiers_of(event: &InputEventWithModifiers) -> Modifiers {
    Modifiers {
        shift: event.is_shift_pressed(),
        ctrl: event.is_ctrl_pressed(),
        alt: event.is_alt_pressed(),
        meta: event.is_meta_pressed(),
    }
}
