//! The names of an action's keys, for the list of keys and for tooltips.

use godot::classes::{InputEventKey, InputMap, Os};
use godot::global::Key;
use godot::prelude::*;

use super::{HELP_ACTION, KeyboardLayout};

/// These marks are too small to tell apart, so they go by their names.
const SMALL_MARKS: &str = ",.;:";

/// Names an action's keys as a keyboard labels them, such as `Shift+N`.
pub fn keys_of(action: &str, layout: &KeyboardLayout) -> Vec<String> {
    let mut input_map = InputMap::singleton();
    let mut names = Vec::new();
    if !input_map.has_action(action) {
        return names;
    }
    if action == HELP_ACTION {
        names.push("?".to_owned());
    }
    for event in input_map.action_get_events(action).iter_shared() {
        if let Ok(key) = event.try_cast::<InputEventKey>() {
            names.push(name_with_modifiers(&key, layout));
        }
    }
    names
}

fn name_with_modifiers(key: &Gd<InputEventKey>, layout: &KeyboardLayout) -> String {
    let mut name = String::new();
    if key.is_ctrl_pressed() {
        name.push_str("Ctrl+");
    }
    if key.is_shift_pressed() {
        name.push_str("Shift+");
    }
    name + &name_of(label_of(key, layout))
}

fn label_of(key: &Gd<InputEventKey>, layout: &KeyboardLayout) -> Key {
    let place = key.get_physical_keycode();
    // A shortcut such as Ctrl+Q is bound to its letter, and not to a place.
    if place == Key::NONE {
        return key.get_keycode();
    }
    // The top row is known by its digits even where they need Shift.
    let is_digit = (Key::KEY_0.ord()..=Key::KEY_9.ord()).contains(&place.ord());
    if is_digit {
        return place;
    }
    layout.label_at(place)
}

fn name_of(label: Key) -> String {
    // The code of a key that types a character is that character's. Other keys lie beyond Unicode.
    if let Some(character) = char::from_u32(label.ord().unsigned_abs())
        && character > ' '
        && !SMALL_MARKS.contains(character)
    {
        return character.to_string();
    }
    match label {
        Key::KP_ADD => "Num+".to_owned(),
        Key::KP_SUBTRACT => "Num-".to_owned(),
        Key::PAGEUP => "PgUp".to_owned(),
        Key::PAGEDOWN => "PgDown".to_owned(),
        _ => Os::singleton().get_keycode_string(label).to_string(),
    }
}
