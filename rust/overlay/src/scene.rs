//! What has been drawn after some steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Change, Id, Renderable, Step, Template, Templates};

type Key = (Option<Arc<str>>, Id);

/// A clone shares most of its memory with the original, which makes it a cheap keyframe.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    keys: Arc<indexmap::IndexSet<Key, foldhash::fast::RandomState>>,
    /// In the order of `keys`.
    renderables: Vec<Renderable>,
    senders: BTreeMap<Option<Arc<str>>, Sender>,
    created: u64,
    overflowed: bool,
}

#[derive(Clone, Debug, Default)]
struct Sender {
    templates: Arc<Templates>,
    renderables: usize,
}

impl Scene {
    pub const MOST_RENDERABLES: usize = 250_000;
    /// So that one bot cannot crowd out the others.
    pub const MOST_PER_SENDER: usize = 10_000;
    pub const MOST_TEMPLATES: usize = 1000;
    const CREATED_BETWEEN_SWEEPS: u64 = 1024;

    /// `time` is in the unit that lifetimes are.
    pub fn apply(&mut self, step: Step, time: f64) {
        let templates = &mut self.sender(&step.sender).templates;
        if !step.templates.is_empty() && templates.len() < Self::MOST_TEMPLATES {
            Arc::make_mut(templates).extend(step.templates);
        }
        for change in step.changes {
            let key = (step.sender.clone(), change.id.clone());
            match self.keys.get_index_of(&key) {
                Some(index) if !change.removed && self.renderables[index].is_shown_at(time) => {
                    self.renderables[index].change(change, time)
                }
                known => {
                    known.into_iter().for_each(|index| self.remove(index));
                    if !change.removed {
                        self.create(key, change, time);
                    }
                }
            }
        }
    }

    /// What is shown at `time`, from the bottom up.
    pub fn shown_at(&self, time: f64) -> Vec<&Renderable> {
        let mut shown: Vec<_> = self
            .renderables
            .iter()
            .filter(|it| it.is_shown_at(time))
            .collect();
        shown.sort_by_key(|it| (it.look.layer, it.look.kind, it.look.order));
        shown
    }

    /// `None` when its `assetPath` is not a template, and so names an image.
    pub fn template_of(&self, renderable: &Renderable) -> Option<&Template> {
        self.senders
            .get(&renderable.look.sender)?
            .templates
            .get(&renderable.look.asset_path)
    }

    /// Everyone who has drawn so far, by name.
    pub fn senders(&self) -> impl Iterator<Item = &Arc<str>> {
        self.senders.keys().flatten()
    }

    /// Whether something was left out for being past a limit.
    pub fn has_overflowed(&self) -> bool {
        self.overflowed
    }

    /// Roughly the memory that this scene holds and `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        const KEY_BYTES: usize = size_of::<Key>() + 24;
        let pairs = self
            .renderables
            .iter()
            .zip(other.into_iter().flat_map(|other| &other.renderables));
        let own_looks = self.renderables.len()
            - pairs
                .filter(|(own, other)| Arc::ptr_eq(&own.look, &other.look))
                .count();
        let own_keys = if other.is_some_and(|other| Arc::ptr_eq(&self.keys, &other.keys)) {
            0
        } else {
            self.keys.len()
        };
        size_of_val(&self.renderables[..])
            + own_looks * size_of::<crate::Look>()
            + own_keys * KEY_BYTES
    }

    fn create(&mut self, key: Key, change: Change, time: f64) {
        self.created += 1;
        if self.created.is_multiple_of(Self::CREATED_BETWEEN_SWEEPS) {
            let expired: Vec<_> = (0..self.renderables.len())
                .rev()
                .filter(|index| !self.renderables[*index].is_shown_at(time))
                .collect();
            expired.into_iter().for_each(|index| self.remove(index));
        }
        let crowded = key.0.is_some() && self.sender(&key.0).renderables == Self::MOST_PER_SENDER;
        if crowded || self.renderables.len() == Self::MOST_RENDERABLES {
            self.overflowed = true;
            return;
        }
        self.sender(&key.0).renderables += 1;
        self.renderables
            .push(Renderable::new(key.0.clone(), change, self.created, time));
        Arc::make_mut(&mut self.keys).insert(key);
    }

    fn remove(&mut self, index: usize) {
        Arc::make_mut(&mut self.keys).swap_remove_index(index);
        let removed = self.renderables.swap_remove(index);
        self.sender(&removed.look.sender).renderables -= 1;
    }

    fn sender(&mut self, name: &Option<Arc<str>>) -> &mut Sender {
        self.senders.entry(name.clone()).or_default()
    }
}
