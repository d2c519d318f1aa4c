//! The list of keys, and the tooltips that name a key.
//!
//! Only a front knows what the keys are called on the user's keyboard, so it is asked for that.

use words::tr;

use crate::{ACTIONS, Action, MESSAGES};

/// The keys that are listed under one heading.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyGroup {
    /// The heading.
    pub title: String,
    /// The rows under it.
    pub rows: Vec<KeyRow>,
}

/// One row of the list of keys.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyRow {
    /// What to press.
    pub keys: String,
    /// What that does.
    pub does: String,
}

/// Lists every key. `keys_of` names the keys of the action that has a given name.
pub fn key_groups(keys_of: impl Fn(&str) -> Vec<String>) -> Vec<KeyGroup> {
    let mut groups = Vec::new();
    for group in ACTIONS {
        let mut rows = Vec::new();
        let title = (group.title)();
        if title == tr!("keys-board") {
            rows = board_rows(&keys_of);
        }
        for action in group.actions {
            let keys = keys_of(action.name);
            if !keys.is_empty() {
                rows.push(row(&either_of(&keys), action.does()));
            }
        }
        // A front may have none of a group's keys.
        if !rows.is_empty() {
            groups.push(KeyGroup { title, rows });
        }
    }
    groups
}

/// Returns the tooltip of an action's button, given the names of its keys.
pub fn tooltip(action: &Action, keys: &[String]) -> String {
    let does = action.does();
    if keys.is_empty() || does.is_empty() {
        return does;
    }
    format!("{does}  ({})", either_of(keys))
}

fn either_of(keys: &[String]) -> String {
    let names: Vec<String> = keys.iter().map(|key| key_name(key)).collect();
    names.join(&tr!("keys-separator"))
}

/// Translates a key's English name, such as `Shift+Left`. Letters and signs stay as they are.
fn key_name(english: &str) -> String {
    let mut parts = Vec::new();
    for part in english.split('+') {
        let id = format!("key-{}", part.to_lowercase());
        if MESSAGES.has(&id) {
            parts.push(MESSAGES.say(&id, &[]));
        } else {
            parts.push(part.to_owned());
        }
    }
    parts.join("+")
}

fn row(keys: &str, does: String) -> KeyRow {
    KeyRow {
        keys: keys.to_owned(),
        does,
    }
}

fn board_rows(keys_of: &impl Fn(&str) -> Vec<String>) -> Vec<KeyRow> {
    // Names the first key of each action, such as `W A S D`.
    let first_keys = |actions: &[&str]| {
        let mut names = Vec::new();
        for action in actions {
            names.extend(keys_of(action).into_iter().next());
        }
        names.join(" ")
    };
    let pan_keys = first_keys(&["pan_up", "pan_left", "pan_down", "pan_right"]);
    vec![
        row(&pan_keys, tr!("keys-pan-with-arrows")),
        row(&first_keys(&["turn_left", "turn_right"]), tr!("keys-turn")),
        row(&tr!("keys-click"), tr!("keys-select")),
        row(&tr!("keys-drag"), tr!("keys-pan")),
        row(&tr!("keys-right-drag"), tr!("keys-turn")),
        row(&tr!("keys-wheel"), tr!("keys-zoom")),
        row(&tr!("keys-right-click"), tr!("keys-copy")),
        row(&tr!("keys-tab-enter"), tr!("keys-controls")),
    ]
}
