//! What has been drawn after some steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::{Change, Color, Id, Kind, Step, Template, Templates};

type Key = (Option<Arc<str>>, Id);

#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Renderable {
    pub id: Id,
    pub sender: Option<Arc<str>>,
    /// Its top left corner, in tiles.
    #[serde(serialize_with = "plain_pair")]
    pub position: [f32; 2],
    #[serde(serialize_with = "plain_pair")]
    pub size: [f32; 2],
    pub to: Option<[f32; 2]>,
    pub layer: i32,
    #[serde(rename = "type")]
    pub kind: Kind,
    pub asset_path: Arc<str>,
    pub color: Option<Color>,
    pub text: Option<Arc<str>>,
    pub rotation: f32,
    pub lifetime: Option<f64>,
    #[serde(skip)]
    pub changed_at: f64,
    /// The position and rotation that its latest move began from, and when.
    #[serde(skip)]
    pub moved: Option<([f32; 2], f32, f64)>,
    /// Its place in the order of creation, which breaks ties within a layer.
    #[serde(skip)]
    order: u64,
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
        self.lifetime.is_none_or(|lifetime| time < self.changed_at + lifetime)
    }

    fn new((sender, id): Key, order: u64) -> Self {
        Self {
            id,
            sender,
            position: [0.0; 2],
            size: [1.0; 2],
            to: None,
            layer: 0,
            kind: Kind::default(),
            asset_path: "dot".into(),
            color: None,
            text: None,
            rotation: 0.0,
            lifetime: None,
            changed_at: 0.0,
            moved: None,
            order,
        }
    }

    fn change(&mut self, change: Change, time: f64) {
        self.position = change.position.unwrap_or(self.position);
        self.size = change.size.unwrap_or(self.size);
        self.to = change.to.or(self.to);
        self.layer = change.layer.unwrap_or(self.layer);
        self.kind = change.kind.unwrap_or(self.kind);
        if let Some(asset_path) = change.asset_path {
            self.asset_path = asset_path;
        }
        self.color = change.color.or(self.color);
        self.text = change.text.or(self.text.take());
        self.rotation = change.rotation.filter(|degrees| degrees.is_finite()).unwrap_or(self.rotation);
        self.lifetime = change.lifetime.or(self.lifetime);
        self.changed_at = time;
    }
}

/// A clone shares its renderables with the original, which makes it a cheap keyframe.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    renderables: indexmap::IndexMap<Key, Arc<Renderable>, foldhash::fast::RandomState>,
    senders: BTreeMap<Option<Arc<str>>, Sender>,
    created: u64,
    overflowed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Sender {
    templates: Arc<Templates>,
    renderables: usize,
}

impl Scene {
    pub const MOST_RENDERABLES: usize = 250_000;
    /// So that one bot cannot crowd out the others.
    pub const MOST_PER_SENDER: usize = 10_000;
    const MOST_TEMPLATES: usize = 1000;
    const CREATED_BETWEEN_SWEEPS: u64 = 1024;

    /// `time` is in the unit that lifetimes are.
    pub fn apply(&mut self, step: Step, time: f64) {
        let templates = &mut self.senders.entry(step.sender.clone()).or_default().templates;
        if !step.templates.is_empty() && templates.len() < Self::MOST_TEMPLATES {
            Arc::make_mut(templates).extend(step.templates);
        }
        for change in step.changes {
            let key = (step.sender.clone(), change.id.clone());
            match self.renderables.get_mut(&key) {
                Some(known) if !change.removed && known.is_shown_at(time) => {
                    let known = Arc::make_mut(known);
                    let before = (known.position, known.rotation);
                    known.change(change, time);
                    if before != (known.position, known.rotation) {
                        known.moved = Some((before.0, before.1, time));
                    }
                }
                _ => {
                    if self.renderables.swap_remove(&key).is_some() {
                        self.sender(&key).renderables -= 1;
                    }
                    if !change.removed {
                        self.create(key, change, time);
                    }
                }
            }
        }
    }

    /// What is shown at `time`, from the bottom up.
    pub fn shown_at(&self, time: f64) -> Vec<&Renderable> {
        let mut shown: Vec<&Renderable> =
            self.renderables.values().map(|it| &**it).filter(|it| it.is_shown_at(time)).collect();
        shown.sort_by_key(|it| (it.layer, it.kind, it.order));
        shown
    }

    /// `None` when its `assetPath` is not a template, and so names an image.
    pub fn template_of(&self, renderable: &Renderable) -> Option<&Template> {
        self.senders.get(&renderable.sender)?.templates.get(&renderable.asset_path)
    }

    /// Everyone who has drawn so far, by name.
    pub fn senders(&self) -> impl Iterator<Item = &Arc<str>> {
        self.senders.keys().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.renderables.is_empty()
    }

    /// Whether something was left out for being past a limit.
    pub fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    /// Roughly the memory that this scene holds and `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let (own, others) =
            (self.renderables.values(), other.into_iter().flat_map(|it| it.renderables.values()));
        let shared = own.zip(others).filter(|(own, other)| Arc::ptr_eq(own, other)).count();
        self.renderables.len() * (size_of::<Key>() + 32)
            + (self.renderables.len() - shared) * size_of::<Renderable>()
    }

    fn create(&mut self, key: Key, change: Change, time: f64) {
        self.created += 1;
        if self.created.is_multiple_of(Self::CREATED_BETWEEN_SWEEPS) {
            self.sweep(time);
        }
        let crowded = key.0.is_some() && self.sender(&key).renderables == Self::MOST_PER_SENDER;
        if crowded || self.renderables.len() == Self::MOST_RENDERABLES {
            self.overflowed = true;
            return;
        }
        self.sender(&key).renderables += 1;
        let mut renderable = Renderable::new(key.clone(), self.created);
        renderable.change(change, time);
        self.renderables.insert(key, Arc::new(renderable));
    }

    fn sweep(&mut self, time: f64) {
        for ((sender, _), _) in self.renderables.extract_if(.., |_, renderable| !renderable.is_shown_at(time))
        {
            self.senders.entry(sender).or_default().renderables -= 1;
        }
    }

    fn sender(&mut self, (sender, _): &Key) -> &mut Sender {
        self.senders.entry(sender.clone()).or_default()
    }
}
