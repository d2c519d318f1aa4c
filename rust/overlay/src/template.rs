//! Named groups of shapes. Lengths are fractions of the object's size, measured from its centre.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::Color;

pub type Template = Arc<[Shape]>;

/// A shape without a `color` takes the object's, and a text without a `text` likewise.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "shape", rename_all = "lowercase", deny_unknown_fields)]
pub enum Shape {
    Circle {
        #[serde(default)]
        at: [f32; 2],
        radius: f32,
        #[serde(alias = "colour")]
        color: Option<Color>,
    },
    Rectangle {
        #[serde(default)]
        at: [f32; 2],
        size: [f32; 2],
        #[serde(alias = "colour")]
        color: Option<Color>,
    },
    Line {
        from: [f32; 2],
        to: [f32; 2],
        /// In tiles.
        width: Option<f32>,
        #[serde(alias = "colour")]
        color: Option<Color>,
    },
    Text {
        #[serde(default)]
        at: [f32; 2],
        text: Option<Arc<str>>,
        height: Option<f32>,
        #[serde(alias = "colour")]
        color: Option<Color>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Templates(BTreeMap<String, Template>);

static BUILT_IN: LazyLock<Templates> = LazyLock::new(|| {
    let templates = [
        (
            "dot",
            Shape::Circle {
                at: [0.0; 2],
                radius: 0.16,
                color: None,
            },
        ),
        (
            "tile",
            Shape::Rectangle {
                at: [0.0; 2],
                size: [1.0; 2],
                color: None,
            },
        ),
        (
            "line",
            Shape::Line {
                from: [-0.5, 0.0],
                to: [0.5, 0.0],
                width: None,
                color: None,
            },
        ),
        (
            "label",
            Shape::Text {
                at: [0.0; 2],
                text: None,
                height: None,
                color: None,
            },
        ),
    ];
    Templates(
        templates
            .into_iter()
            .map(|(name, shape)| (name.to_owned(), Template::from([shape])))
            .collect(),
    )
});

impl Templates {
    /// One of these, or else a built-in one.
    pub fn get(&self, name: &str) -> Option<&Template> {
        self.0.get(name).or_else(|| BUILT_IN.0.get(name))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn extend(&mut self, more: Self) {
        self.0.extend(more.0);
    }
}
