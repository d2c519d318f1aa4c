//! The attributes that a game gives a renderable, beside those that decide how it is drawn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

/// Roughly the memory of one value, beside its text.
const VALUE_BYTES: usize = 64;

/// Named values, such as a ship's `speed`. The viewer shows them and gives them no meaning.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    /// The renderables of one template share these until a change sets one.
    values: Arc<BTreeMap<String, Value>>,
    bytes: usize,
}

/// The attributes that templates have declared. A change may set these as if they were fields.
pub type StateNames = BTreeSet<String>;

impl State {
    /// Goes through the names and their values, in alphabetical order.
    pub fn iter(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.values.iter()
    }

    /// Sets a value. As with any field, `null` keeps the value that is there.
    pub(crate) fn set(&mut self, name: &str, value: Value) {
        if value.is_null() && self.values.contains_key(name) {
            return;
        }
        self.bytes += name.len() + bytes_of(&value);
        if let Some(old) = Arc::make_mut(&mut self.values).insert(name.to_owned(), value) {
            self.bytes -= name.len() + bytes_of(&old);
        }
    }

    /// Returns `below` with the values of `above` set over it.
    pub(crate) fn merged(below: Option<Self>, above: Option<Self>) -> Option<Self> {
        let Some(mut merged) = below else {
            return above;
        };
        if let Some(above) = above {
            for (name, value) in above.iter() {
                merged.set(name, value.clone());
            }
        }
        Some(merged)
    }

    /// Returns roughly its memory.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.values.serialize(serializer)
    }
}

fn bytes_of(value: &Value) -> usize {
    let contents = match value {
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(bytes_of).sum(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, field)| name.len() + bytes_of(field))
            .sum(),
    };
    VALUE_BYTES + contents
}
