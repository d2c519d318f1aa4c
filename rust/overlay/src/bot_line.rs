//! Reads one line as a bot writes it to the overlay port.

use std::collections::BTreeMap;

use serde::Deserializer;
use serde::de::IgnoredAny;

use crate::json::{self, ChangeKey, Changes, Object, ObjectReader, Origin, StepReader};
use crate::state::StateNames;
use crate::{Change, Step};

/// Reads a change, a list of changes, or an object with any of `changes`, `templates` and `sender`.
///
/// The error is for the bot's author to read.
pub fn parse_bot_line(line: &[u8]) -> Result<Step, String> {
    parse_bot_line_after(line, &StateNames::new())
}

/// Does the same for a bot whose earlier templates have declared these attributes.
pub fn parse_bot_line_after(line: &[u8], state_names: &StateNames) -> Result<Step, String> {
    parse_line(line, StepReader::new(state_names), state_names)
}

/// Reads a line that holds bare changes, or else an object for `reader`.
pub(crate) fn parse_line<R>(
    line: &[u8],
    reader: R,
    state_names: &StateNames,
) -> Result<R::Output, String>
where
    R: ObjectReader<Output: From<Vec<Change>>>,
{
    parse(line, reader, state_names)
        .map_err(|error| format!("{} at column {}", json::cause_of(&error), error.column()))
}

fn parse<R>(line: &[u8], reader: R, state_names: &StateNames) -> serde_json::Result<R::Output>
where
    R: ObjectReader<Output: From<Vec<Change>>>,
{
    let origin = Origin::User;
    let mut parser = serde_json::Deserializer::from_slice(line);
    let parsed = if is_whole_step(line)? {
        parser.deserialize_any(Object { reader, origin })?
    } else {
        let changes = Changes {
            origin,
            state_names,
        };
        parser.deserialize_any(changes)?.into()
    };
    parser.end()?;
    Ok(parsed)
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
