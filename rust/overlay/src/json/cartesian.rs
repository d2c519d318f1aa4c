//! Reads shapes in the form `{"Circle": {"x": 0, "y": 0.2, "r": 0.3}}`, in which y points up.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::field::{LENGTHS, PLACES};
use super::template::push_shape;
use super::value::shortened;
use super::{Any, Field, Object, ObjectReader, Origin};
use crate::{Color, Shape};

/// Reads an object whose keys are kinds of shape. A key may come twice, and the order is kept.
pub(super) fn read_shapes<'de, A: MapAccess<'de>>(
    mut object: A,
    origin: Origin,
) -> Result<Vec<Shape>, A::Error> {
    let mut shapes = Vec::new();
    while let Some(name) = object.next_key::<String>()? {
        let Ok(kind) = name.parse() else {
            return Err(A::Error::custom(format_args!(
                "unknown shape `{}`: `shapes` may have Circle and Rectangle",
                shortened(&name)
            )));
        };
        object.next_value_seed(Any(ShapesOfKind {
            kind,
            origin,
            shapes: &mut shapes,
        }))?;
    }
    Ok(shapes)
}

#[derive(Clone, Copy, EnumString, strum::Display)]
#[strum(ascii_case_insensitive)]
enum Kind {
    Circle,
    Rectangle,
}

/// Reads one shape of a kind, or a list of them, onto the end of `shapes`.
struct ShapesOfKind<'a> {
    kind: Kind,
    origin: Origin,
    shapes: &'a mut Vec<Shape>,
}

impl ShapesOfKind<'_> {
    fn one_shape(&self) -> Object<ShapeReader> {
        let reader = ShapeReader {
            kind: self.kind,
            x: None,
            y: None,
            radius: None,
            width: None,
            height: None,
            color: None,
        };
        Object {
            reader,
            origin: self.origin,
        }
    }
}

impl<'de> Visitor<'de> for ShapesOfKind<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a {} in braces, or a list of them", self.kind)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<(), A::Error> {
        let shape = self.one_shape().visit_map(object)?;
        push_shape(self.shapes, shape)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(shape) = list.next_element_seed(Any(self.one_shape()))? {
            push_shape::<A::Error>(self.shapes, shape)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum ShapeKey {
    X,
    Y,
    R,
    S1,
    S2,
    #[strum(to_string = "color", serialize = "colour")]
    Color,
}

struct ShapeReader {
    kind: Kind,
    x: Option<f32>,
    y: Option<f32>,
    radius: Option<f32>,
    width: Option<f32>,
    height: Option<f32>,
    color: Option<Color>,
}

impl ObjectReader for ShapeReader {
    type Key = ShapeKey;
    type Output = Shape;
    const NAME: &'static str = "a shape";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: ShapeKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        match (key, self.kind) {
            (ShapeKey::X, _) => self.x = field.number(PLACES)?,
            (ShapeKey::Y, _) => self.y = field.number(PLACES)?,
            (ShapeKey::Color, _) => self.color = field.color()?,
            (ShapeKey::R, Kind::Circle) => self.radius = field.number(LENGTHS)?,
            (ShapeKey::S1, Kind::Rectangle) => self.width = field.number(LENGTHS)?,
            (ShapeKey::S2, Kind::Rectangle) => self.height = field.number(LENGTHS)?,
            (ShapeKey::R | ShapeKey::S1 | ShapeKey::S2, kind) => {
                let name: &str = key.into();
                return Err(A::Error::custom(format_args!("a {kind} has no `{name}`")));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Shape, String> {
        let missing = |key: &str| format!("a {} is missing its `{key}`", self.kind);
        // On the grid, y points down.
        let at = [self.x.unwrap_or(0.0), -self.y.unwrap_or(0.0)];
        Ok(match self.kind {
            Kind::Circle => Shape::Circle {
                at,
                radius: self.radius.ok_or_else(|| missing("r"))?,
                color: self.color,
            },
            Kind::Rectangle => Shape::Rectangle {
                at,
                size: [
                    self.width.ok_or_else(|| missing("s1"))?,
                    self.height.ok_or_else(|| missing("s2"))?,
                ],
                color: self.color,
            },
        })
    }
}
