//! Reads the InputMap, and names its keys as a browser does.

use std::path::Path;

use page_assets::{Key, KeyName};

use crate::Result;
use crate::godot_file::{GodotFile, between};

/// The engine's codes for keys that type nothing count on from this.
const SPECIAL: u32 = 1 << 22;
const F1: u32 = SPECIAL + 28;
const F12: u32 = F1 + 11;

/// A key that is no letter, digit or function key.
struct OtherKey {
    engine_code: u32,
    place: &'static str,
    label: &'static str,
}

const fn other(engine_code: u32, place: &'static str, label: &'static str) -> OtherKey {
    OtherKey {
        engine_code,
        place,
        label,
    }
}

const OTHER_KEYS: &[OtherKey] = &[
    other(' ' as u32, "Space", "Space"),
    other('\'' as u32, "Quote", "'"),
    other(',' as u32, "Comma", "Comma"),
    other('-' as u32, "Minus", "-"),
    other('.' as u32, "Period", "Period"),
    other('/' as u32, "Slash", "/"),
    other(';' as u32, "Semicolon", "Semicolon"),
    other('=' as u32, "Equal", "="),
    other('[' as u32, "BracketLeft", "["),
    other('\\' as u32, "Backslash", "\\"),
    other(']' as u32, "BracketRight", "]"),
    other('`' as u32, "Backquote", "`"),
    other(SPECIAL + 1, "Escape", "Escape"),
    other(SPECIAL + 2, "Tab", "Tab"),
    other(SPECIAL + 4, "Backspace", "Backspace"),
    other(SPECIAL + 5, "Enter", "Enter"),
    other(SPECIAL + 7, "Insert", "Insert"),
    other(SPECIAL + 8, "Delete", "Delete"),
    other(SPECIAL + 13, "Home", "Home"),
    other(SPECIAL + 14, "End", "End"),
    other(SPECIAL + 15, "ArrowLeft", "Left"),
    other(SPECIAL + 16, "ArrowUp", "Up"),
    other(SPECIAL + 17, "ArrowRight", "Right"),
    other(SPECIAL + 18, "ArrowDown", "Down"),
    other(SPECIAL + 19, "PageUp", "PgUp"),
    other(SPECIAL + 20, "PageDown", "PgDown"),
    other(SPECIAL + 131, "NumpadSubtract", "Num-"),
    other(SPECIAL + 133, "NumpadAdd", "Num+"),
];

/// Returns every key of the project's InputMap.
pub fn read(project_file: &Path) -> Result<Vec<Key>> {
    let project = GodotFile::read(project_file)?;
    let mut keys = Vec::new();
    for action in &project.section("input")?.properties {
        for event in action.value.split("Object(") {
            if !event.starts_with("InputEventKey") {
                continue;
            }
            let Some(key) = key_of(&action.name, event) else {
                let name = &action.name;
                return Err(format!("a key of {name} is missing from {}", file!()).into());
            };
            keys.push(key);
        }
    }
    Ok(keys)
}

fn key_of(action: &str, event: &str) -> Option<Key> {
    let field = |name: &str| between(event, &format!("\"{name}\":"), ",");
    let is_set = |name: &str| field(name) == Some("true");
    let named = |key: KeyName, label: String| Key {
        action: action.to_owned(),
        key,
        label,
        shift: is_set("shift_pressed"),
        ctrl: is_set("ctrl_pressed") || is_set("command_or_control_autoremap"),
    };

    let place: u32 = field("physical_keycode")?.parse().ok()?;
    // A shortcut such as Ctrl+F is bound to its letter, and not to a place.
    if place == 0 {
        let letter = char::from_u32(field("keycode")?.parse().ok()?)?;
        return Some(named(
            KeyName::Letter(letter.to_ascii_lowercase()),
            letter.to_string(),
        ));
    }
    if (F1..=F12).contains(&place) {
        let name = format!("F{}", place - F1 + 1);
        return Some(named(KeyName::Place(name.clone()), name));
    }
    if let Some(other) = OTHER_KEYS.iter().find(|other| other.engine_code == place) {
        return Some(named(
            KeyName::Place(other.place.into()),
            other.label.into(),
        ));
    }
    let character = char::from_u32(place)?;
    let kind = match character {
        'A'..='Z' => "Key",
        '0'..='9' => "Digit",
        _ => return None,
    };
    Some(named(
        KeyName::Place(format!("{kind}{character}")),
        character.to_string(),
    ))
}
