//! One thing that has been drawn.

use std::sync::Arc;

use serde::Serialize;

use crate::{Change, Color, Id, Kind};

/// What changes all the time is kept apart from the rest, which keyframes then share.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Renderable {
    #[serde(flatten)]
    pub look: Arc<Look>,
    /// Its top left corner, in tiles.
    #[serde(serialize_with = "plain_pair")]
    pub position: [f32; 2],
    pub rotation: f32,
    /// The position and rotation that its latest move began from, and when.
    #[serde(skip)]
    pub moved: ([f32; 2], f32, f64),
    #[serde(skip)]
    changed_at: f64,
}

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub id: Id,
    pub sender: Option<Arc<str>>,
    #[serde(serialize_with = "plain_pair")]
    pub size: [f32; 2],
    pub to: Option<[f32; 2]>,
    pub layer: i32,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub asset_path: Arc<str>,
    pub color: Option<Color>,
    pub text: Option<Arc<str>>,
    pub lifetime: Option<f64>,
    /// Its place in the order of creation, which breaks ties within a layer.
    #[serde(skip)]
    pub(crate) order: u64,
}

/// Whole numbers are printed as they were typed, without a fraction.
fn plain_pair<S: serde::Serializer>(pair: &[f32; 2], serializer: S) -> Result<S::Ok, S::Error> {
    if pair.iter().all(|value| value.fract() == 0.0) {
        pair.map(|value| value as i32).serialize(serializer)
    } else {
        pair.serialize(serializer)
    }
}

impl Renderable {
    pub fn is_shown_at(&self, time: f64) -> bool {
        self.look
            .lifetime
            .is_none_or(|lifetime| time < self.changed_at + lifetime)
    }

    pub(crate) fn new(sender: Option<Arc<str>>, change: Change, order: u64, time: f64) -> Self {
        let (id, kind, asset_path) = (change.id.clone(), Kind::default(), "dot".into());
        let look = Look {
            id,
            sender,
            size: [1.0; 2],
            to: None,
            layer: 0,
            kind,
            asset_path,
            color: None,
            text: None,
            lifetime: None,
            order,
        };
        let mut new = Self {
            look: Arc::new(look),
            position: [0.0; 2],
            rotation: 0.0,
            moved: Default::default(),
            changed_at: time,
        };
        new.change(change, time);
        Self {
            moved: (new.position, new.rotation, time),
            ..new
        }
    }

    pub(crate) fn change(&mut self, change: Change, time: f64) {
        let Change {
            position,
            rotation,
            size,
            to,
            layer,
            kind,
            asset_path,
            color,
            text,
            lifetime,
            ..
        } = change;
        let placed = (
            position.unwrap_or(self.position),
            rotation
                .filter(|it| it.is_finite())
                .unwrap_or(self.rotation),
        );
        if placed != (self.position, self.rotation) {
            self.moved = (self.position, self.rotation, time);
        }
        ((self.position, self.rotation), self.changed_at) = (placed, time);
        if (size, to, layer, kind, &asset_path, color, &text, lifetime)
            == (None, None, None, None, &None, None, &None, None)
        {
            return;
        }
        let look = Arc::make_mut(&mut self.look);
        (look.size, look.to) = (size.unwrap_or(look.size), to.or(look.to));
        (look.layer, look.kind) = (layer.unwrap_or(look.layer), kind.unwrap_or(look.kind));
        (look.color, look.text, look.lifetime) = (
            color.or(look.color),
            text.or(look.text.take()),
            lifetime.or(look.lifetime),
        );
        if let Some(asset_path) = asset_path {
            look.asset_path = asset_path;
        }
    }
}
