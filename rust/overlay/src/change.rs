//! Steps and changes, as JSON spells them.

use std::fmt;
use std::sync::Arc;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize};

use crate::{Color, Templates};

/// The farthest that anything may lie from the origin, and the largest size, in tiles.
const REACH: f32 = 100_000.0;

/// Changes that happen together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    #[serde(default, skip_serializing)]
    pub index: Option<i64>,
    /// Whose ids these are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sender: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "Templates::is_empty")]
    pub templates: Templates,
    #[serde(deserialize_with = "one_or_many")]
    pub changes: Vec<Change>,
}

/// A new id creates a renderable. A field left out keeps its value.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Change {
    pub id: Id,
    #[serde(default, deserialize_with = "pair")]
    pub position: Option<[f32; 2]>,
    #[serde(default, deserialize_with = "pair")]
    pub size: Option<[f32; 2]>,
    /// The tile on which a `line` ends.
    #[serde(default, deserialize_with = "pair")]
    pub to: Option<[f32; 2]>,
    pub layer: Option<i32>,
    #[serde(rename = "type")]
    pub kind: Option<Kind>,
    pub asset_path: Option<Arc<str>>,
    #[serde(alias = "colour")]
    pub color: Option<Color>,
    pub text: Option<Arc<str>>,
    /// Degrees, clockwise.
    pub rotation: Option<f32>,
    /// How long it stays after each change, in the game's own unit of time.
    pub lifetime: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Id {
    Number(i64),
    Name(Arc<str>),
}

impl Default for Id {
    fn default() -> Self {
        Self::Number(0)
    }
}

/// Within a layer, they are drawn in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Kind {
    Map,
    #[default]
    Object,
    Decoration,
}

// An untagged enum would do for these three, but its errors name neither the cause nor the line.

struct WordOrNumber;

impl Visitor<'_> for WordOrNumber {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a whole number")
    }

    fn visit_str<E>(self, name: &str) -> Result<Id, E> {
        Ok(Id::Name(name.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Id, E> {
        Ok(Id::Number(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Id, E> {
        number
            .try_into()
            .map(Id::Number)
            .map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordOrNumber)
    }
}

impl<'de> Deserialize<'de> for Kind {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spelling = Id::deserialize(deserializer)?;
        let kinds = [
            (0, "MAP", Self::Map),
            (1, "OBJECT", Self::Object),
            (2, "DECORATION", Self::Decoration),
        ];
        let known = kinds.into_iter().find(|(number, name, _)| match &spelling {
            Id::Number(spelt) => spelt == number,
            Id::Name(spelt) => spelt.eq_ignore_ascii_case(name),
        });
        known.map(|(.., kind)| kind).ok_or_else(|| {
            de::Error::custom("the type must be MAP, OBJECT or DECORATION, or 0, 1 or 2")
        })
    }
}

pub(crate) fn one_or_many<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Change>, D::Error> {
    struct Changes;

    impl<'de> Visitor<'de> for Changes {
        type Value = Vec<Change>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a change or a list of changes")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(list))
        }

        fn visit_map<A: de::MapAccess<'de>>(self, change: A) -> Result<Self::Value, A::Error> {
            Ok(vec![Change::deserialize(MapAccessDeserializer::new(
                change,
            ))?])
        }
    }

    deserializer.deserialize_any(Changes)
}

fn pair<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[f32; 2]>, D::Error> {
    match Option::<Vec<f32>>::deserialize(deserializer)?.as_deref() {
        None => Ok(None),
        Some(&[x, y]) if x.abs().max(y.abs()) <= REACH => Ok(Some([x, y])),
        Some([_, _]) => Err(de::Error::custom(format!(
            "positions and sizes go up to {REACH} tiles"
        ))),
        Some(other) => Err(de::Error::invalid_length(other.len(), &"two numbers")),
    }
}
