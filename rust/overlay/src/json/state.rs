//! Reads a change's `state`.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};

use crate::State;

/// Reads an object with any keys and any values.
pub(super) struct StateValues;

impl<'de> Visitor<'de> for StateValues {
    type Value = Option<State>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`state`: an object with a value for each name")
    }

    fn visit_unit<E: Error>(self) -> Result<Option<State>, E> {
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Option<State>, A::Error> {
        let mut state = State::default();
        while let Some(name) = object.next_key::<String>()? {
            state.set(&name, object.next_value()?);
        }
        Ok(Some(state))
    }
}
