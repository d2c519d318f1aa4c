//! Settings as JSON: reading them with errors that a user can act on, and merging two windows' changes.

use serde_json::Value;
use words::{Text, text, tr};

use super::{Settings, put_first};

/// A JSON object.
pub(super) type Object = serde_json::Map<String, Value>;

/// Reads the text of a settings file. The error says what is wrong with it.
pub(super) fn parse(text: &str) -> Result<Settings, Text> {
    let value = serde_json::from_str(text)
        .map_err(|error| text!("settings-not-json", error = error.to_string()))?;
    let Value::Object(object) = value else {
        return Err(text!("settings-not-object"));
    };
    // The library's own message names a Rust type and no key, so each key is tried alone.
    for (key, value) in &object {
        let alone = Object::from_iter([(key.clone(), value.clone())]);
        if from_object(alone).is_err() {
            return Err(text!(
                "settings-bad-value",
                key = key,
                allowed = allowed_values(key)
            ));
        }
    }
    let mut settings = from_object(object).map_err(Text::of)?;
    settings.keep_in_range();
    Ok(settings)
}

/// Applies to `stored` the changes that turned `before` into `after`, and no others.
pub(super) fn merge(
    stored: &Settings,
    before: &Settings,
    after: &Settings,
) -> serde_json::Result<Settings> {
    let old_values = to_object(before)?;
    let mut values = to_object(stored)?;
    for (key, value) in to_object(after)? {
        if old_values.get(&key) != Some(&value) {
            values.insert(key, value);
        }
    }
    let mut merged = from_object(values)?;
    // Both windows' servers are wanted, so this list is merged and not replaced.
    let watched = newly_watched(&before.recent_servers, &after.recent_servers);
    if !watched.is_empty() {
        merged.recent_servers = put_first(watched, &stored.recent_servers);
    }
    Ok(merged)
}

/// Finds the fewest servers that, put first in `before`, give `after`.
fn newly_watched<'a>(before: &[String], after: &'a [String]) -> &'a [String] {
    if before == after {
        return &[];
    }
    for count in 1..after.len() {
        if put_first(&after[..count], before) == after {
            return &after[..count];
        }
    }
    after
}

fn allowed_values(key: &str) -> String {
    match key {
        "version" => tr!("settings-whole-number"),
        "interface_scale" | "volume" => tr!("settings-number"),
        "language" => one_of(r#""en", "fr""#, "null"),
        "quality" => one_of(r#""low", "high""#, "null"),
        "tab" => one_of(r#""inspect", "log", "charts", "server""#, "null"),
        "chart" => one_of(r#""levels", "players", "food""#, r#""ground""#),
        "recent_servers" => tr!("settings-servers"),
        _ => one_of("true", "false"),
    }
}

fn one_of(first: &str, last: &str) -> String {
    tr!("settings-one-of", first = first, last = last)
}

fn to_object(settings: &Settings) -> serde_json::Result<Object> {
    serde_json::from_value(serde_json::to_value(settings)?)
}

fn from_object(object: Object) -> serde_json::Result<Settings> {
    serde_json::from_value(Value::Object(object))
}
