//! Reads changes.

use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::field::{LENGTHS, PLACES};
use super::value::Value;
use super::{Any, Field, Object, ObjectReader, Origin};
use crate::{Change, Id, Kind, Scene};

/// This is enough for one step to remove every renderable and to create as many.
const MOST_CHANGES: usize = 2 * Scene::MOST_RENDERABLES;

/// An angle may count up for the whole of a long game.
const DEGREES: RangeInclusive<f64> = -1e12..=1e12;

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum ChangeKey {
    Id,
    Position,
    Size,
    To,
    Layer,
    Type,
    AssetPath,
    #[strum(to_string = "color", serialize = "colour")]
    Color,
    Text,
    Rotation,
    Lifetime,
    Removed,
}

#[derive(Default)]
struct ChangeReader {
    id: Option<Id>,
    change: Change,
}

impl ObjectReader for ChangeReader {
    type Key = ChangeKey;
    type Output = Change;
    const NAME: &'static str = "a change";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: ChangeKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let change = &mut self.change;
        match key {
            ChangeKey::Id => self.id = field.value("a string or a whole number", id)?,
            ChangeKey::Position => change.position = field.pair(PLACES)?,
            ChangeKey::Size => change.size = field.pair(LENGTHS)?,
            ChangeKey::To => change.to = field.pair(PLACES)?,
            ChangeKey::Layer => change.layer = field.whole_number(i32::MIN..=i32::MAX)?,
            ChangeKey::Type => {
                change.kind = field.value("MAP, OBJECT or DECORATION, or 0, 1 or 2", kind)?;
            }
            ChangeKey::AssetPath => change.asset_path = field.text()?,
            ChangeKey::Color => change.color = field.color()?,
            ChangeKey::Text => change.text = field.text()?,
            ChangeKey::Rotation => change.rotation = field.number(DEGREES)?,
            ChangeKey::Lifetime => {
                let origin = field.origin;
                change.lifetime =
                    field.value("a number from 0 up", |value| lifetime(value, origin))?;
            }
            ChangeKey::Removed => change.removed = field.flag()?.unwrap_or(false),
        }
        Ok(())
    }

    fn finish(self) -> Result<Change, String> {
        let id = self.id.ok_or("a change is missing its `id`")?;
        Ok(Change { id, ..self.change })
    }
}

fn id(value: Value<'_>) -> Option<Id> {
    match value {
        Value::Text(name) => Some(Id::Name(name.into())),
        _ => value.whole_number().map(Id::Number),
    }
}

fn kind(value: Value<'_>) -> Option<Kind> {
    match value {
        Value::Text(name) => name.parse().ok(),
        _ => Kind::from_repr(value.whole_number()?.try_into().ok()?),
    }
}

fn lifetime(value: Value<'_>, origin: Origin) -> Option<f64> {
    let lifetime = value.number()?;
    let is_allowed = lifetime >= 0.0 || origin == Origin::Stored;
    is_allowed.then_some(lifetime)
}

/// Reads one change, or a list of them.
pub(crate) struct Changes {
    pub origin: Origin,
}

impl<'de> Visitor<'de> for Changes {
    type Value = Vec<Change>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`changes`: one change or a list of them")
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Vec<Change>, A::Error> {
        let change = Object::<ChangeReader>::new(self.origin).visit_map(object)?;
        Ok(vec![change])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Change>, A::Error> {
        let mut changes = Vec::new();
        while let Some(change) =
            list.next_element_seed(Any(Object::<ChangeReader>::new(self.origin)))?
        {
            if changes.len() == MOST_CHANGES {
                return Err(A::Error::custom(format_args!(
                    "a step may have up to {MOST_CHANGES} changes, and a game {} renderables at once",
                    Scene::MOST_RENDERABLES
                )));
            }
            changes.push(change);
        }
        Ok(changes)
    }
}
