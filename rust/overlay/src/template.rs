//! Named groups of shapes.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::ser::SerializeMap;
use serde::{Deserializer, Serialize, Serializer};

use crate::json::{Origin, TemplatesByName};
use crate::{Change, Color, GridGameError, State, StateNames};

/// The radius of the built-in `dot`, as a fraction of its size.
const DOT_RADIUS: f32 = 0.16;
const CENTER: [f32; 2] = [0.0; 2];

/// Roughly the memory of one template, beside its name and its shapes.
const ENTRY_BYTES: usize = 96 + size_of::<Template>();

/// What a kind of renderable is drawn with, and how it starts.
///
/// Its `Serialize` writes the form with `shapes`, which is stored only if a list would not do.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Template {
    /// Its shapes, from the bottom up.
    pub shapes: Vec<Shape>,
    /// What pointing at one of its renderables calls it.
    pub display_name: Option<Arc<str>>,
    /// Whether its renderables are drawn for one step only.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub display_once: bool,
    /// Its other attributes, as they were written.
    #[serde(flatten)]
    pub(crate) attributes: Option<State>,
    /// Those attributes as a change, with which each of its renderables starts.
    #[serde(skip)]
    pub(crate) start: Change,
}

impl Template {
    /// Makes a template that is nothing but its shapes.
    pub(crate) fn of_shapes(shapes: Vec<Shape>) -> Self {
        Self {
            shapes,
            ..Self::default()
        }
    }

    fn is_only_shapes(&self) -> bool {
        self.display_name.is_none() && !self.display_once && self.attributes.is_none()
    }

    fn bytes(&self) -> usize {
        let mut bytes = ENTRY_BYTES + size_of_val(&self.shapes[..]);
        bytes += self.display_name.as_deref().map_or(0, str::len);
        bytes += self.attributes.as_ref().map_or(0, State::bytes);
        for shape in &self.shapes {
            if let Shape::Text {
                text: Some(text), ..
            } = shape
            {
                bytes += text.len();
            }
        }
        bytes
    }
}

/// A part of a template. Its lengths are fractions of the renderable's size, measured from the
/// renderable's centre.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub enum Shape {
    /// A filled circle.
    Circle {
        /// Its centre.
        at: [f32; 2],
        /// Its radius, as a fraction of the renderable's shorter side.
        radius: f32,
        /// Its colour, in place of the renderable's.
        color: Option<Color>,
    },
    /// A filled rectangle.
    Rectangle {
        /// Its centre.
        at: [f32; 2],
        /// Its width and height.
        size: [f32; 2],
        /// Its colour, in place of the renderable's.
        color: Option<Color>,
    },
    /// A straight line.
    Line {
        /// Where it starts.
        from: [f32; 2],
        /// Where it ends.
        to: [f32; 2],
        /// Its width, in tiles.
        width: Option<f32>,
        /// Its colour, in place of the renderable's.
        color: Option<Color>,
    },
    /// One line of text.
    Text {
        /// Its centre.
        at: [f32; 2],
        /// Its words, in place of the renderable's.
        text: Option<Arc<str>>,
        /// The size of its letters.
        height: Option<f32>,
        /// Its colour, in place of the renderable's.
        color: Option<Color>,
    },
}

/// Templates by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Templates {
    by_name: BTreeMap<String, Arc<Template>>,
}

impl Serialize for Templates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(Some(self.by_name.len()))?;
        for (name, template) in &self.by_name {
            if template.is_only_shapes() {
                object.serialize_entry(name, &template.shapes)?;
            } else {
                object.serialize_entry(name, template)?;
            }
        }
        object.end()
    }
}

static BUILT_IN: LazyLock<Templates> = LazyLock::new(|| {
    let dot = Shape::Circle {
        at: CENTER,
        radius: DOT_RADIUS,
        color: None,
    };
    let tile = Shape::Rectangle {
        at: CENTER,
        size: [1.0; 2],
        color: None,
    };
    let line = Shape::Line {
        from: [-0.5, 0.0],
        to: [0.5, 0.0],
        width: None,
        color: None,
    };
    let label = Shape::Text {
        at: CENTER,
        text: None,
        height: None,
        color: None,
    };
    let mut templates = Templates::default();
    templates.insert("dot".to_owned(), Template::of_shapes(vec![dot]));
    templates.insert("tile".to_owned(), Template::of_shapes(vec![tile]));
    templates.insert("line".to_owned(), Template::of_shapes(vec![line]));
    templates.insert("label".to_owned(), Template::of_shapes(vec![label]));
    templates
});

impl Templates {
    /// Reads the text of a templates file: one object, with each template under its name.
    pub fn parse(json: &[u8]) -> Result<Self, GridGameError> {
        let mut parser = serde_json::Deserializer::from_slice(json);
        let origin = Origin::User;
        let templates = parser
            .deserialize_any(TemplatesByName { origin })
            .map_err(GridGameError::of_json)?;
        parser.end().map_err(GridGameError::of_json)?;
        Ok(templates)
    }

    /// Returns what a sender is told of an `assetPath` that names nothing.
    pub fn unknown_name(name: &str) -> String {
        format!("no template is named {name:?}: use dot, line, tile or label, or define it first")
    }

    /// Returns the template of that name among these, or else the built-in one.
    pub fn get(&self, name: &str) -> Option<&Template> {
        self.by_name
            .get(name)
            .or_else(|| BUILT_IN.by_name.get(name))
            .map(Arc::as_ref)
    }

    /// Returns the names of these templates, without the built-in ones.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    /// Returns whether there are none but the built-in ones.
    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty()
    }

    /// Adds templates. They replace those of the same name.
    pub fn extend(&mut self, more: Self) {
        self.by_name.extend(more.by_name);
    }

    /// Adds the template of this name from `others`, if they have one and these do not.
    pub fn borrow_from(&mut self, others: &Self, name: &str) {
        if let Some(template) = others.by_name.get(name)
            && !self.by_name.contains_key(name)
        {
            self.by_name.insert(name.to_owned(), Arc::clone(template));
        }
    }

    /// Adds the attributes of these templates to those that a change may set.
    pub fn declare_state(&self, names: &mut StateNames) {
        for template in self.by_name.values() {
            if let Some(state) = &template.start.state {
                names.extend(state.iter().map(|(name, _)| name.clone()));
            }
        }
    }

    /// Returns whether none of them does more than draw its shapes.
    pub(crate) fn are_only_shapes(&self) -> bool {
        self.by_name
            .values()
            .all(|template| template.is_only_shapes())
    }

    pub(crate) fn insert(&mut self, name: String, template: Template) {
        self.by_name.insert(name, Arc::new(template));
    }

    /// Returns roughly the memory of them all.
    pub(crate) fn bytes(&self) -> usize {
        self.bytes_of(self.names())
    }

    /// Returns roughly the memory taken by those of these templates that have one of the `names`.
    pub(crate) fn bytes_of<'a>(&self, names: impl Iterator<Item = &'a str>) -> usize {
        let mut bytes = 0;
        for name in names {
            if let Some(template) = self.by_name.get(name) {
                bytes += name.len() + template.bytes();
            }
        }
        bytes
    }
}
