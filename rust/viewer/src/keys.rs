use app::{ACTIONS, Action, CameraMove, Command};
use godot::classes::{DisplayServer, InputEvent, InputEventKey, InputMap, Os};
use godot::global::Key;
use godot::prelude::*;
use history::Transport;

use crate::commands;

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
            commands::send(action.command.clone());
        }
    }
}

/// The action that a key press means.
pub fn action_of(event: &Gd<InputEvent>) -> Option<&'static Action> {
    let key = event.clone().try_cast::<InputEventKey>().ok()?;
    // The one key that goes by what it types, since every layout has it somewhere else.
    if key.is_pressed() && !key.is_echo() && key.get_unicode() == u32::from('?') {
        return Action::named("help");
    }
    let mut bound = ACTIONS
        .iter()
        .flat_map(|(_, actions)| *actions)
        .filter(|action| InputMap::singleton().has_action(action.name));
    bound.find(|action| {
        event
            .is_action_pressed_ex(action.name)
            .allow_echo(repeats(&action.command))
            .exact_match(true)
            .done()
    })
}

fn repeats(command: &Command) -> bool {
    use Transport::{Marker, Skip, StepAction, StepEvent};
    matches!(
        command,
        Command::Transport(StepEvent(_) | StepAction(_) | Skip(_) | Marker(_))
            | Command::Camera(CameraMove::Zoom { .. })
    )
}

/// An action's keys, as this user's keyboard labels them.
pub fn keys_of(action: &str) -> Vec<String> {
    if !InputMap::singleton().has_action(action) {
        return Vec::new();
    }
    let name = |key: Gd<InputEventKey>| {
        let (display, physical) = (DisplayServer::singleton(), key.get_physical_keycode());
        let has_layout = physical != Key::NONE && display.get_name() != "headless";
        let label = if has_layout {
            label_of(physical)
        } else {
            Key::from_ord(physical.ord() | key.get_keycode().ord())
        };
        // The digit row types digits only with Shift on AZERTY, and is still known by them.
        let is_digit = (Key::KEY_0.ord()..=Key::KEY_9.ord()).contains(&physical.ord());
        let label = if is_digit || [Key::KP_ADD, Key::KP_SUBTRACT].contains(&physical) {
            physical
        } else {
            label
        };
        // These marks are too small to tell apart, and go by their names.
        let typed = u32::try_from(label.ord())
            .ok()
            .and_then(char::from_u32)
            .filter(|it| *it > ' ' && !",.;:".contains(*it));
        let modifiers = [
            (key.is_ctrl_pressed(), "Ctrl+"),
            (key.is_shift_pressed(), "Shift+"),
        ];
        let prefix: String = modifiers
            .into_iter()
            .filter_map(|(held, name)| held.then_some(name))
            .collect();
        prefix
            + &typed.map_or_else(
                || {
                    Os::singleton()
                        .get_keycode_string(label)
                        .to_string()
                        .replace("Kp Add", "Num+")
                        .replace("Kp Subtract", "Num-")
                        .replace("Page", "Pg")
                },
                String::from,
            )
    };
    let events = InputMap::singleton().action_get_events(action);
    let names = events
        .iter_shared()
        .filter_map(|event| event.try_cast().ok())
        .map(name);
    (action == "help")
        .then(|| "?".to_owned())
        .into_iter()
        .chain(names)
        .collect()
}

fn label_of(physical: Key) -> Key {
    let display = DisplayServer::singleton();
    // On X11 the engine answers for the keypad's comma. The key beside it tells QWERTY from AZERTY.
    if physical == Key::COMMA && display.get_name() == "X11" {
        return if label_of(Key::PERIOD) == Key::COLON {
            Key::SEMICOLON
        } else {
            Key::COMMA
        };
    }
    display.keyboard_get_label_from_physical(physical)
}
