//! Reads changes.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::anchor::AnyAnchor;
use super::field::{LENGTHS, PLACES};
use super::state::StateValues;
use super::value::Value;
use super::{Any, Field, Object, ObjectReader, Origin};
use crate::{Anchor, Change, Id, Kind, Scene, State, StateNames};

/// This is enough for one step to remove every renderable and to create as many.
const MOST_CHANGES: usize = 2 * Scene::MOST_RENDERABLES;

/// An angle may count up for the whole of a long game.
const DEGREES: RangeInclusive<f64> = -1e12..=1e12;

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub(crate) enum ChangeKey {
    Id,
    Anchor,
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
    State,
}

struct ChangeReader<'a> {
    state_names: &'a StateNames,
    id: Option<Id>,
    change: Change,
}

impl ObjectReader for ChangeReader<'_> {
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
            ChangeKey::Anchor => {
                let origin = field.origin;
                change.anchor = field.nested(AnyAnchor(origin))?;
            }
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
            ChangeKey::State => {
                change.state = State::merged(change.state.take(), field.nested(StateValues)?);
            }
        }
        Ok(())
    }

    fn is_attribute(&self, name: &str) -> bool {
        self.state_names.contains(name)
    }

    fn attributes(&mut self) -> Option<&mut State> {
        Some(self.change.state.get_or_insert_default())
    }

    fn finish(self) -> Result<Change, String> {
        let id = self
            .id
            .or_else(|| id_for_anchor(self.change.anchor?, &self.change));
        let id = id.ok_or("a change is missing its `id`")?;
        Ok(Change { id, ..self.change })
    }
}

/// A change with an anchor and no id replaces the last one with the same anchor and template.
fn id_for_anchor(anchor: Anchor, change: &Change) -> Option<Id> {
    if anchor == Anchor::Board {
        return None;
    }
    let template = change.asset_path.as_deref().unwrap_or_default();
    let name = format!("{template} {}", serde_json::json!(anchor));
    Some(Id::Name(name.into()))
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

/// Turns a template's attributes into the change with which its renderables start.
///
/// One that could be a field of a change, such as `"color": "red"`, starts that field. Any other,
/// such as `"type": "frigate"`, is state.
pub(super) fn of_attributes(attributes: &State) -> Change {
    let mut fields = serde_json::Map::new();
    let mut state = None::<State>;
    for (name, value) in attributes.iter() {
        let alone = serde_json::Map::from_iter([(name.clone(), value.clone())]);
        if is_starting_field(name) && of_fields(alone).is_some() {
            fields.insert(name.clone(), value.clone());
        } else {
            state.get_or_insert_default().set(name, value.clone());
        }
    }
    let change = of_fields(fields).unwrap_or_default();
    Change { state, ..change }
}

fn is_starting_field(name: &str) -> bool {
    match name.parse() {
        Ok(ChangeKey::Id | ChangeKey::Anchor | ChangeKey::AssetPath) => false,
        Ok(ChangeKey::Removed | ChangeKey::State) => false,
        Ok(_) => true,
        Err(_) => false,
    }
}

/// Reads the fields of a change that has no id. Returns `None` if one of them is wrong.
fn of_fields(fields: serde_json::Map<String, serde_json::Value>) -> Option<Change> {
    let changes = Changes {
        origin: Origin::User,
        state_names: &StateNames::new(),
    };
    let mut object = changes.one_change();
    object.reader.id = Some(Id::default());
    fields.deserialize_any(object).ok()
}

/// Reads one change, or a list of them.
pub(crate) struct Changes<'a> {
    pub origin: Origin,
    pub state_names: &'a StateNames,
}

impl<'a> Changes<'a> {
    fn one_change(&self) -> Object<ChangeReader<'a>> {
        let reader = ChangeReader {
            state_names: self.state_names,
            id: None,
            change: Change::default(),
        };
        Object {
            reader,
            origin: self.origin,
        }
    }
}

impl<'de> Visitor<'de> for Changes<'_> {
    type Value = Vec<Change>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`changes`: one change or a list of them")
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Vec<Change>, A::Error> {
        let change = self.one_change().visit_map(object)?;
        Ok(vec![change])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Change>, A::Error> {
        let mut changes = Vec::new();
        while let Some(change) = list.next_element_seed(Any(self.one_change()))? {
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
