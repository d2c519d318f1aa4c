//! The keyboard: which action a key press means, and what each action's keys are called.

mod layout;
mod names;

use app::steering::repeats;
use app::{ACTIONS, Action};
use godot::classes::{InputEvent, InputEventKey, InputMap};
use godot::global::Key;
use godot::prelude::*;

use crate::commands::ZappyCommand;

pub use layout::KeyboardLayout;
pub use names::keys_of;

/// The action that typing `?` means, wherever the layout has that character.
const HELP_ACTION: &str = "help";

/// Turns the InputMap's actions into the commands of the same name. It hears only what no menu or text field took.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct KeyCommands {
    base: Base<Node>,
}

#[godot_api]
impl INode for KeyCommands {
    // Not `unhandled_key_input`, which every node hears before any menu's `unhandled_input`.
    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if let Some(action) = action_of(&event) {
            let command = ZappyCommand::of(action.command.clone());
            self.signals().key_pressed().emit(&command);
        }
    }
}

#[godot_api]
impl KeyCommands {
    /// The user has pressed an action's key.
    #[signal]
    fn key_pressed(command: Gd<ZappyCommand>);
}

/// Finds the action that a key press means.
pub fn action_of(event: &Gd<InputEvent>) -> Option<&'static Action> {
    let key = event.clone().try_cast::<InputEventKey>().ok()?;
    action_of_character(&key).or_else(|| action_of_key(&key))
}

/// The list of keys shows `?` and the digits on every layout, so typing them must work on every layout.
/// AZERTY, for one, needs Shift for a digit.
fn action_of_character(key: &Gd<InputEventKey>) -> Option<&'static Action> {
    let is_typing = key.is_pressed() && !key.is_echo() && !key.is_command_or_control_pressed();
    if !is_typing || key.is_alt_pressed() {
        return None;
    }
    let character = char::from_u32(key.get_unicode())?;
    if character == '?' {
        return Action::named(HELP_ACTION);
    }
    if !character.is_ascii_digit() {
        return None;
    }
    // The engine's code for a digit's key is that of its character.
    let mut digit_key = InputEventKey::new_gd();
    digit_key.set_physical_keycode(Key::from_ord(character as i32));
    digit_key.set_pressed(true);
    action_of_key(&digit_key)
}

fn action_of_key(key: &Gd<InputEventKey>) -> Option<&'static Action> {
    let input_map = InputMap::singleton();
    let mut actions = ACTIONS.iter().flat_map(|group| group.actions);
    actions.find(|action| {
        input_map.has_action(action.name)
            && key
                .is_action_pressed_ex(action.name)
                .allow_echo(repeats(&action.command))
                .exact_match(true)
                .done()
    })
}
