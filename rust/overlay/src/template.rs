//! Named groups of shapes.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Serialize;

use crate::Color;

/// The radius of the built-in `dot`, as a fraction of its size.
const DOT_RADIUS: f32 = 0.16;
const CENTER: [f32; 2] = [0.0; 2];

/// Roughly the memory of one template, beside its name and its shapes.
const ENTRY_BYTES: usize = 96;

/// The shapes that a renderable is drawn with, from the bottom up.
pub type Template = Arc<[Shape]>;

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
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Templates {
    by_name: BTreeMap<String, Template>,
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
    templates.insert("dot".to_owned(), Template::from([dot]));
    templates.insert("tile".to_owned(), Template::from([tile]));
    templates.insert("line".to_owned(), Template::from([line]));
    templates.insert("label".to_owned(), Template::from([label]));
    templates
});

impl Templates {
    /// Returns the template of that name among these, or else the built-in one.
    pub fn get(&self, name: &str) -> Option<&Template> {
        self.by_name
            .get(name)
            .or_else(|| BUILT_IN.by_name.get(name))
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

    pub(crate) fn insert(&mut self, name: String, template: Template) {
        self.by_name.insert(name, template);
    }

    /// Returns roughly the memory taken by those of these templates that have one of the `names`.
    pub(crate) fn bytes_of<'a>(&self, names: impl Iterator<Item = &'a str>) -> usize {
        let mut bytes = 0;
        for name in names {
            let Some(template) = self.by_name.get(name) else {
                continue;
            };
            bytes += ENTRY_BYTES + name.len() + size_of_val(&template[..]);
            for shape in template.iter() {
                if let Shape::Text {
                    text: Some(text), ..
                } = shape
                {
                    bytes += text.len();
                }
            }
        }
        bytes
    }
}
