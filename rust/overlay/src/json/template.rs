//! Reads templates and their shapes.

use std::fmt;
use std::sync::Arc;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::field::{LENGTHS, PLACES};
use super::value::Value;
use super::{Any, Field, Object, ObjectReader, Origin, cartesian, change};
use crate::{Color, Shape, State, Template, Templates};

/// The most templates in one `templates`, and the most shapes in one template.
const MOST_ITEMS: usize = 100_000;

/// Reads an object whose keys are the names of templates.
pub(crate) struct TemplatesByName {
    pub origin: Origin,
}

impl<'de> Visitor<'de> for TemplatesByName {
    type Value = Templates;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`templates`: an object with a template for each name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Templates, A::Error> {
        let mut templates = Templates::default();
        while let Some(name) = object.next_key()? {
            if templates.names().len() == MOST_ITEMS {
                return Err(A::Error::custom(format_args!(
                    "there may be up to {MOST_ITEMS} templates"
                )));
            }
            let template = EitherForm {
                origin: self.origin,
            };
            templates.insert(name, object.next_value_seed(Any(template))?);
        }
        Ok(templates)
    }
}

/// Reads one template: a list of shapes, or an object with `shapes` and attributes.
struct EitherForm {
    origin: Origin,
}

impl<'de> Visitor<'de> for EitherForm {
    type Value = Template;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a template: a list of shapes, or an object with `shapes`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Template, A::Error> {
        let origin = self.origin;
        Shapes { origin }.visit_seq(list).map(Template::of_shapes)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Template, A::Error> {
        Object::<TemplateReader>::new(self.origin).visit_map(object)
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
enum TemplateKey {
    #[strum(to_string = "shapes")]
    Shapes,
    #[strum(to_string = "display_name", serialize = "displayName")]
    DisplayName,
    #[strum(to_string = "display_once", serialize = "displayOnce")]
    DisplayOnce,
}

#[derive(Default)]
struct TemplateReader {
    template: Template,
    has_shapes: bool,
}

impl ObjectReader for TemplateReader {
    type Key = TemplateKey;
    type Output = Template;
    const NAME: &'static str = "a template";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: TemplateKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let origin = field.origin;
        match key {
            TemplateKey::Shapes => {
                self.has_shapes = true;
                self.template.shapes = field.nested(Shapes { origin })?;
            }
            TemplateKey::DisplayName => self.template.display_name = field.text()?,
            TemplateKey::DisplayOnce => self.template.display_once = field.flag()?.unwrap_or(false),
        }
        Ok(())
    }

    fn is_attribute(&self, _name: &str) -> bool {
        true
    }

    fn attributes(&mut self) -> Option<&mut State> {
        Some(self.template.attributes.get_or_insert_default())
    }

    fn finish(mut self) -> Result<Template, String> {
        if !self.has_shapes {
            return Err("a template in braces is missing its `shapes`".to_owned());
        }
        if let Some(attributes) = &self.template.attributes {
            self.template.start = change::of_attributes(attributes);
        }
        Ok(self.template)
    }
}

/// Reads a template's shapes: a list, or an object in the [`cartesian`] form.
struct Shapes {
    origin: Origin,
}

impl<'de> Visitor<'de> for Shapes {
    type Value = Vec<Shape>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("`shapes`: an object with Circle and Rectangle, or a list of shapes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Shape>, A::Error> {
        let mut shapes = Vec::new();
        while let Some(shape) =
            list.next_element_seed(Any(Object::<ShapeReader>::new(self.origin)))?
        {
            push_shape::<A::Error>(&mut shapes, shape)?;
        }
        Ok(shapes)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Vec<Shape>, A::Error> {
        cartesian::read_shapes(object, self.origin)
    }
}

/// Adds a shape to those of a template, unless it has too many.
pub(super) fn push_shape<E: Error>(shapes: &mut Vec<Shape>, shape: Shape) -> Result<(), E> {
    if shapes.len() == MOST_ITEMS {
        return Err(E::custom(format_args!(
            "a template may have up to {MOST_ITEMS} shapes"
        )));
    }
    shapes.push(shape);
    Ok(())
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
enum ShapeKey {
    Shape,
    At,
    Radius,
    Size,
    From,
    To,
    Width,
    Text,
    Height,
    #[strum(to_string = "color", serialize = "colour")]
    Color,
}

#[derive(Clone, Copy, EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum ShapeKind {
    Circle,
    Rectangle,
    Line,
    Text,
}

impl ShapeKind {
    fn from_value(value: Value<'_>) -> Option<Self> {
        match value {
            Value::Text(name) => name.parse().ok(),
            _ => None,
        }
    }

    fn may_have(self, key: ShapeKey) -> bool {
        let own_keys: &[ShapeKey] = match self {
            Self::Circle => &[ShapeKey::At, ShapeKey::Radius],
            Self::Rectangle => &[ShapeKey::At, ShapeKey::Size],
            Self::Line => &[ShapeKey::From, ShapeKey::To, ShapeKey::Width],
            Self::Text => &[ShapeKey::At, ShapeKey::Text, ShapeKey::Height],
        };
        matches!(key, ShapeKey::Shape | ShapeKey::Color) || own_keys.contains(&key)
    }
}

/// Gathers the keys of every kind of shape, because the one that names the kind may come last.
#[derive(Default)]
struct ShapeReader {
    keys: Vec<ShapeKey>,
    kind: Option<ShapeKind>,
    at: Option<[f32; 2]>,
    radius: Option<f32>,
    size: Option<[f32; 2]>,
    from: Option<[f32; 2]>,
    to: Option<[f32; 2]>,
    width: Option<f32>,
    text: Option<Arc<str>>,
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
        self.keys.push(key);
        match key {
            ShapeKey::Shape => {
                self.kind =
                    field.value("circle, rectangle, line or text", ShapeKind::from_value)?;
            }
            ShapeKey::At => self.at = field.pair(PLACES)?,
            ShapeKey::Radius => self.radius = field.number(LENGTHS)?,
            ShapeKey::Size => self.size = field.pair(LENGTHS)?,
            ShapeKey::From => self.from = field.pair(PLACES)?,
            ShapeKey::To => self.to = field.pair(PLACES)?,
            ShapeKey::Width => self.width = field.number(LENGTHS)?,
            ShapeKey::Text => self.text = field.text()?,
            ShapeKey::Height => self.height = field.number(LENGTHS)?,
            ShapeKey::Color => self.color = field.color()?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Shape, String> {
        let kind = self
            .kind
            .ok_or("a shape is missing its `shape`: circle, rectangle, line or text")?;
        for key in self.keys {
            if !kind.may_have(key) {
                let name: &str = key.into();
                return Err(format!("a {kind} has no `{name}`"));
            }
        }
        let missing = |key: &str| format!("a {kind} is missing its `{key}`");
        let at = self.at.unwrap_or_default();
        let color = self.color;
        Ok(match kind {
            ShapeKind::Circle => Shape::Circle {
                at,
                radius: self.radius.ok_or_else(|| missing("radius"))?,
                color,
            },
            ShapeKind::Rectangle => Shape::Rectangle {
                at,
                size: self.size.ok_or_else(|| missing("size"))?,
                color,
            },
            ShapeKind::Line => Shape::Line {
                from: self.from.ok_or_else(|| missing("from"))?,
                to: self.to.ok_or_else(|| missing("to"))?,
                width: self.width,
                color,
            },
            ShapeKind::Text => Shape::Text {
                at,
                text: self.text,
                height: self.height,
                color,
            },
        })
    }
}
