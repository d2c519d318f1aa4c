//! Reads one line as a bot writes it to the overlay port.

use std::sync::Arc;

use serde::Deserialize;

use crate::change::one_or_many;
use crate::{Change, Step, Templates};

/// A line is a change, a list of changes, or an object with any of `changes`, `templates` and `sender`.
pub fn parse_bot_line(line: &[u8]) -> Result<Step, String> {
    #[derive(Deserialize)]
    struct Glance {
        id: Option<serde::de::IgnoredAny>,
    }

    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wrapped {
        index: Option<i64>,
        sender: Option<Arc<str>>,
        #[serde(default)]
        templates: Templates,
        #[serde(default, deserialize_with = "one_or_many")]
        changes: Vec<Change>,
    }

    let bare = |changes| Step {
        changes,
        ..Step::default()
    };
    let read = || {
        if line.trim_ascii_start().starts_with(b"[") {
            return serde_json::from_slice(line).map(bare);
        }
        if serde_json::from_slice::<Glance>(line)?.id.is_some() {
            return serde_json::from_slice(line).map(|change| bare(vec![change]));
        }
        match serde_json::from_slice(line) {
            Ok(Wrapped {
                index,
                sender,
                templates,
                changes,
            }) => Ok(Step {
                index,
                sender,
                templates,
                changes,
            }),
            // Most likely a change that forgot its id, which the other error says.
            Err(error) if error.to_string().contains("`sender`") => {
                serde_json::from_slice(line).map(|it| bare(vec![it]))
            }
            Err(error) => Err(error),
        }
    };
    read().map_err(|error| error.to_string().replace(" at line 1 column", " at column"))
}
