//! Reads steps, templates and configs from JSON.
//!
//! A derived `Deserialize` would name Rust's types in its errors, leave out the key at fault and
//! refuse `17.0` for 17. So each kind of object has an [`ObjectReader`], which is handed the
//! object's fields one by one, as the parser meets them. An error then carries its own line.

mod anchor;
mod cartesian;
mod change;
mod config;
mod field;
mod images;
mod state;
mod step;
mod template;
mod value;

use std::fmt;

use std::str::FromStr;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use strum::VariantArray;

pub(crate) use change::{ChangeKey, Changes};
pub(crate) use config::ConfigReader;
pub(crate) use field::Field;
pub(crate) use images::ImagesByName;
pub(crate) use step::{StepKey, StepReader};
pub(crate) use template::TemplatesByName;

use crate::State;

/// Who wrote the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A person or a bot wrote it, so every number is checked against its range.
    User,
    /// This program stored it. A recording must open whole, whatever was allowed when it was made.
    Stored,
}

/// An enum of the keys that one kind of object may have. `strum` derives all that it needs.
pub(crate) trait Key:
    Copy + PartialEq + FromStr + VariantArray + Into<&'static str>
{
}

impl<K: Copy + PartialEq + FromStr + VariantArray + Into<&'static str>> Key for K {}

/// Builds a value from the fields of one JSON object.
pub(crate) trait ObjectReader {
    /// The keys that the object may have. Any other is refused, unless it is an attribute.
    type Key: Key;
    /// What is built.
    type Output;
    /// What errors call the object, such as "a change".
    const NAME: &'static str;

    /// Takes in the value of one key.
    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: Self::Key,
        field: Field<'_, A>,
    ) -> Result<(), A::Error>;

    /// Returns whether a key that is not in [`Self::Key`] names an attribute of the game's own.
    fn is_attribute(&self, _name: &str) -> bool {
        false
    }

    /// Returns where the values of attributes go, if the object can have any.
    fn attributes(&mut self) -> Option<&mut State> {
        None
    }

    /// Returns what was built, or says what is missing.
    fn finish(self) -> Result<Self::Output, String>;
}

/// Runs an [`ObjectReader`] over the next value of a parser.
pub(crate) struct Object<R> {
    pub reader: R,
    pub origin: Origin,
}

impl<R: Default> Object<R> {
    /// Starts from the reader's default value. `origin` is handed on to each field that is read.
    pub fn new(origin: Origin) -> Self {
        Self {
            reader: R::default(),
            origin,
        }
    }
}

impl<'de, R: ObjectReader> Visitor<'de> for Object<R> {
    type Value = R::Output;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} in braces", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<R::Output, A::Error> {
        // Each key has one bit, by its place in its enum.
        let mut keys_seen = 0_u32;
        while let Some(found) = object.next_key_seed(Any(KeyOf(&self.reader)))? {
            let key = match found {
                FoundKey::Known(key) => key,
                FoundKey::Attribute(name) => {
                    let value = object.next_value()?;
                    if let Some(attributes) = self.reader.attributes() {
                        attributes.set(&name, value);
                    }
                    continue;
                }
            };
            let name: &str = key.into();
            let place = R::Key::VARIANTS.iter().position(|known| *known == key);
            let bit = 1 << place.unwrap_or_default();
            if keys_seen & bit != 0 {
                return Err(A::Error::custom(format_args!(
                    "{} has `{name}` twice",
                    R::NAME
                )));
            }
            keys_seen |= bit;
            self.reader
                .read(key, Field::new(name, &mut object, self.origin))?;
        }
        self.reader.finish().map_err(A::Error::custom)
    }
}

/// Reads an object that may be `null`, as if its key were left out.
struct ObjectOrNull<R>(Object<R>);

impl<'de, R: ObjectReader> Visitor<'de> for ObjectOrNull<R> {
    type Value = Option<R::Output>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.expecting(formatter)
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self::Value, A::Error> {
        self.0.visit_map(object).map(Some)
    }
}

/// Reads a key of the kind of object that `R` reads.
struct KeyOf<'a, R>(&'a R);

enum FoundKey<K> {
    Known(K),
    Attribute(String),
}

impl<R: ObjectReader> Visitor<'_> for KeyOf<'_, R> {
    type Value = FoundKey<R::Key>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Self::Value, E> {
        if let Ok(key) = name.parse() {
            return Ok(FoundKey::Known(key));
        }
        if self.0.is_attribute(name) {
            return Ok(FoundKey::Attribute(name.to_owned()));
        }
        let known: Vec<&str> = R::Key::VARIANTS.iter().map(|key| (*key).into()).collect();
        Err(E::custom(format_args!(
            "unknown key `{}`: {} may have {}",
            value::shortened(name),
            R::NAME,
            known.join(", ")
        )))
    }
}

/// Hands the parser's next value to a visitor, whatever kind of value it is.
pub(crate) struct Any<V>(pub V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<V::Value, D::Error> {
        parser.deserialize_any(self.0)
    }
}

/// Returns what went wrong in the words of JSON, without the place.
pub(crate) fn cause_of(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "the text ends before its JSON is complete".to_owned();
    }
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let cause = message.strip_suffix(&place).unwrap_or(&message);
    if cause == "expected value" {
        return "expected a JSON value, which cannot be NaN, Infinity, a comment or a bare word"
            .to_owned();
    }
    let Some(mismatch) = cause.strip_prefix("invalid type: ") else {
        return cause.to_owned();
    };
    // The mismatch reads "sequence, expected a change in braces".
    let Some((found, expected)) = mismatch.rsplit_once(", expected ") else {
        return cause.to_owned();
    };
    let found = match found.split(' ').next() {
        Some("sequence") => "a list",
        Some("map") => "an object",
        Some("string") => "a string",
        Some("boolean") => "true or false",
        Some("null") => "null",
        _ => "a number",
    };
    format!("expected {expected}, not {found}")
}
