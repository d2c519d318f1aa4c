//! Reads one line as a bot writes it to the overlay port.

use std::collections::BTreeMap;

use serde::Deserializer;
use serde::de::IgnoredAny;

use crate::Step;
use crate::json::{self, ChangeKey, Changes, Object, Origin, StepReader};

/// Reads a change, a list of changes, or an object with any of `changes`, `templates` and `sender`.
///
/// The error is for the bot's author to read.
pub fn parse_bot_line(line: &[u8]) -> Result<Step, String> {
    parse(line).map_err(|error| format!("{} at column {}", json::cause_of(&error), error.column()))
}

fn parse(line: &[u8]) -> serde_json::Result<Step> {
    let origin = Origin::User;
    let mut parser = serde_json::Deserializer::from_slice(line);
    let step = if is_whole_step(line)? {
        parser.deserialize_any(Object::<StepReader>::new(origin))?
    } else {
        Step {
            changes: parser.deserialize_any(Changes { origin })?,
            ..Step::default()
        }
    };
    parser.end()?;
    Ok(step)
}

/// Tells a step from bare changes by its keys, so that an error speaks of what the bot meant.
fn is_whole_step(line: &[u8]) -> serde_json::Result<bool> {
    if !line.trim_ascii_start().starts_with(b"{") {
        return Ok(false);
    }
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_slice(line)?;
    let has_key_of_change = fields.keys().any(|key| key.parse::<ChangeKey>().is_ok());
    Ok(fields.contains_key("changes") || !has_key_of_change)
}
