//! The list of keys, and the tooltips that name a key.
//!
//! Only a front knows what the keys are called on the user's keyboard, so it is asked for that.

use crate::{ACTIONS, Action};

/// The group of actions that the camera's and the mouse's rows are listed with.
const BOARD_GROUP: &str = "Board";

/// The keys that are listed under one heading.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyGroup {
    /// The heading.
    pub title: &'static str,
    /// The rows under it.
    pub rows: Vec<KeyRow>,
}

/// One row of the list of keys.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyRow {
    /// What to press.
    pub keys: String,
    /// What that does.
    pub does: &'static str,
}

/// Lists every key. `keys_of` names the keys of the action that has a given name.
pub fn key_groups(keys_of: impl Fn(&str) -> Vec<String>) -> Vec<KeyGroup> {
    let mut groups = Vec::new();
    for group in ACTIONS {
        let mut rows = Vec::new();
        if group.title == BOARD_GROUP {
            rows = board_rows(&keys_of);
        }
        for action in group.actions {
            let keys = keys_of(action.name);
            if !keys.is_empty() {
                rows.push(row(&keys.join(" or "), action.does));
            }
        }
        // A front may have none of a group's keys.
        if !rows.is_empty() {
            groups.push(KeyGroup {
                title: group.title,
                rows,
            });
        }
    }
    groups
}

/// Returns the tooltip of an action's button, given the names of its keys.
pub fn tooltip(action: &Action, keys: &[String]) -> String {
    if keys.is_empty() || action.does.is_empty() {
        return action.does.to_owned();
    }
    format!("{}  ({})", action.does, keys.join(" or "))
}

fn row(keys: &str, does: &'static str) -> KeyRow {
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
        row(&pan_keys, "Pan; the arrows too"),
        row(&first_keys(&["turn_left", "turn_right"]), "Turn"),
        row("Click", "Select a player or a tile"),
        row("Drag", "Pan"),
        row("Right drag", "Turn"),
        row("Wheel", "Zoom to the pointer"),
        row("Right click", "Copy a row of any list"),
        row("Tab, Enter", "Go through the controls"),
    ]
}
