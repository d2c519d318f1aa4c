//! What is printed on the key at each place of the user's keyboard.
//!
//! The engine names a place by the key that QWERTY has there. On X11 it cannot tell the label of
//! every place: it has none for an accent key, such as `^` on AZERTY, and it takes the comma for
//! the keypad's. So there the display server is asked.

use std::collections::HashMap;

use godot::classes::DisplayServer;
use godot::global::Key;
use godot::prelude::*;
use x11rb::protocol::xproto::ConnectionExt;
use xkeysym::Keysym;

/// The keys that type characters, in rows. Each row has X11's code for its first key, and counts up from there.
const ROWS: [(u8, &str); 4] = [
    (10, "1234567890-="),
    (24, "QWERTYUIOP[]"),
    (38, "ASDFGHJKL;'`"),
    (51, "\\ZXCVBNM,./"),
];
/// X11 lists each key's symbols without and with Shift, for the user's first two layouts.
const SYMBOLS_PER_LAYOUT: usize = 2;
const LISTED_LAYOUTS: usize = 2;

/// The labels of the keyboard layout that is in use.
#[derive(Default)]
pub struct KeyboardLayout {
    /// The labels that X11 has told, by place.
    labels: HashMap<Key, Key>,
    /// Whether the engine can be asked for the other places.
    has_keyboard: bool,
}

impl KeyboardLayout {
    /// Reads the layout. The user can switch to another at any time, so the result is not for keeping.
    pub fn current() -> Self {
        let display = DisplayServer::singleton();
        let mut layout = Self {
            labels: HashMap::new(),
            has_keyboard: display.get_name() != "headless",
        };
        if display.get_name() == "X11" {
            let index = usize::try_from(display.keyboard_get_current_layout()).unwrap_or(0);
            // If X11 does not answer, the engine's labels are the next best.
            layout.labels = labels_from_x11(index).unwrap_or_default();
        }
        layout
    }

    /// Finds the label of the key at a place.
    pub fn label_at(&self, place: Key) -> Key {
        if let Some(label) = self.labels.get(&place) {
            return *label;
        }
        let types_a_character = ROWS
            .iter()
            .any(|(_, row)| row.chars().any(|qwerty| key_for(qwerty) == place));
        if !types_a_character || !self.has_keyboard {
            return place;
        }
        DisplayServer::singleton().keyboard_get_label_from_physical(place)
    }
}

fn labels_from_x11(layout_index: usize) -> Option<HashMap<Key, Key>> {
    if layout_index >= LISTED_LAYOUTS {
        return None;
    }
    let (connection, _screen) = x11rb::connect(None).ok()?;
    let mut labels = HashMap::new();
    for (first_code, row) in ROWS {
        let request = connection.get_keyboard_mapping(first_code, row.len() as u8);
        let mapping = request.ok()?.reply().ok()?;
        let symbols_per_key = usize::from(mapping.keysyms_per_keycode).max(1);
        for (qwerty, symbols) in row.chars().zip(mapping.keysyms.chunks(symbols_per_key)) {
            let symbol = symbols.get(layout_index * SYMBOLS_PER_LAYOUT)?;
            if let Some(character) = character_of(Keysym::new(*symbol)) {
                labels.insert(key_for(qwerty), key_for(character));
            }
        }
    }
    Some(labels)
}

fn character_of(symbol: Keysym) -> Option<char> {
    // An accent key types nothing until the next key is pressed, but has its accent printed on it.
    match symbol {
        Keysym::NoSymbol => None,
        Keysym::dead_circumflex => Some('^'),
        Keysym::dead_acute => Some('´'),
        Keysym::dead_grave => Some('`'),
        Keysym::dead_diaeresis => Some('¨'),
        Keysym::dead_tilde => Some('~'),
        Keysym::dead_caron => Some('ˇ'),
        Keysym::dead_cedilla => Some('¸'),
        Keysym::dead_abovering => Some('°'),
        _ => symbol.key_char(),
    }
}

/// Gives the engine's code for the key that shows a character, which is that of its capital.
fn key_for(character: char) -> Key {
    let capitals: Vec<char> = character.to_uppercase().collect();
    match capitals[..] {
        [capital] => Key::from_ord(capital as i32),
        // The capital of ß is SS, which no key shows.
        _ => Key::from_ord(character as i32),
    }
}
