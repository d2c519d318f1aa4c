//! Settings as JSON: reading them with errors that a user can act on, and merging two windows' changes.

use serde_json::Value;

use super::{Settings, put_first};

/// A JSON object.
pub(super) type Object = serde_json::Map<String, Value>;

/// Reads the text of a settings file. The error says what is wrong with it.
pub(super) fn parse(text: &str) -> Result<Settings, String> {
    let value = serde_json::from_str(text).map_err(|error| format!("it is not JSON: {error}"))?;
    let Value::Object(object) = value else {
        return Err("it must be a JSON object, between { and }".to_owned());
    };
    // The library's own message names a Rust type and no key, so each key is tried alone.
    for (key, value) in &object {
        let alone = Object::from_iter([(key.clone(), value.clone())]);
        if from_object(alone).is_err() {
            return Err(format!("\"{key}\" must be {}", allowed_values(key)));
        }
    }
    let mut settings = from_object(object).map_err(|error| error.to_string())?;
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

fn allowed_values(key: &str) -> &'static str {
    match key {
        "version" => "a whole number",
        "interface_scale" | "volume" => "a number",
        "quality" => r#""low", "high" or null"#,
        "tab" => r#""inspect", "log", "charts", "server" or null"#,
        "chart" => r#""levels", "players", "food" or "ground""#,
        "recent_servers" => r#"a list such as ["localhost:4242"]"#,
        _ => "true or false",
    }
}

fn to_object(settings: &Settings) -> serde_json::Result<Object> {
    serde_json::from_value(serde_json::to_value(settings)?)
}

fn from_object(object: Object) -> serde_json::Result<Settings> {
    serde_json::from_value(Value::Object(object))
}
