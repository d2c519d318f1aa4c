//! What has been drawn after some steps.

mod usage;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::renderable::Clock;
use crate::{Change, Id, Look, Renderable, Step, Template, Templates, Zones};
pub use usage::Overflow;
use usage::{SCENE_ROOM, SENDER_ROOM, Usage};

/// How many ticks a grid game's step lasts. A scene counts its time in ticks.
pub const STEP_TICKS: f64 = 7.0;

/// Renderables whose lifetime has run out are cleared away after this many creations.
const CREATED_BETWEEN_SWEEPS: u64 = 1024;

/// Roughly the memory of one key, with its hash and its slot in the table.
const KEY_BYTES: usize = size_of::<Key>() + 24;

/// Roughly the memory of one sender, beside its name and its templates.
const SENDER_BYTES: usize = 128;

/// The steps of a grid game have no sender.
type SenderName = Option<Arc<str>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Key {
    sender: SenderName,
    id: Id,
}

/// The renderables and templates that some steps have left.
///
/// A clone shares most of its memory with the original, which makes it a cheap keyframe.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    keys: Arc<indexmap::IndexSet<Key, foldhash::fast::RandomState>>,
    /// They lie in the order of `keys`.
    renderables: Vec<Renderable>,
    senders: BTreeMap<SenderName, Sender>,
    usage: Usage,
    /// How many renderables there have ever been.
    created: u64,
    /// No lifetime runs out before this time, so a sweep before it would find nothing.
    first_expiry: f64,
    overflow: Option<Overflow>,
}

#[derive(Clone, Debug, Default)]
struct Sender {
    templates: Arc<Templates>,
    usage: Usage,
}

impl Scene {
    /// The most renderables at once.
    pub const MOST_RENDERABLES: usize = 250_000;
    /// The most renderables at once of one named sender.
    pub const MOST_PER_SENDER: usize = 10_000;

    /// Applies a bot's step at the tick `time`. Its lifetimes count ticks.
    ///
    /// Whatever is past a limit is left out, and [`Self::overflow`] then names the limit.
    pub fn apply(&mut self, step: Step, time: f64) {
        let clock = Clock {
            now: time,
            ticks_per_lifetime: 1.0,
        };
        self.apply_and_report(step, clock, |_| {});
    }

    /// Applies the step of a grid game that has this `number`, from 0. Its lifetimes count steps.
    pub fn play_step(&mut self, step: Step, number: usize) {
        self.apply_and_report(step, Clock::at_step(number), |_| {});
    }

    /// Does what [`Self::play_step`] does, and grows `occupied` to hold all that it has changed.
    pub fn play_step_within(&mut self, step: Step, number: usize, occupied: &mut Zones) {
        self.apply_and_report(step, Clock::at_step(number), |changed| {
            occupied.hold(changed);
        });
    }

    /// Applies a step, and shows `on_change` each renderable as it is changed.
    fn apply_and_report(
        &mut self,
        step: Step,
        clock: Clock,
        mut on_change: impl FnMut(&Renderable),
    ) {
        if let Err(overflow) = self.add_sender(&step.sender) {
            self.overflow = Some(overflow);
            return;
        }
        if let Err(overflow) = self.define(&step.sender, step.templates) {
            self.overflow = Some(overflow);
        }
        for change in step.changes {
            match self.apply_change(&step.sender, change, clock) {
                Ok(Some(index)) => {
                    let renderable = &self.renderables[index];
                    self.first_expiry = self.first_expiry.min(renderable.expires_at);
                    on_change(renderable);
                }
                Ok(None) => {}
                Err(overflow) => self.overflow = Some(overflow),
            }
        }
    }

    /// Returns what is shown at `time`, from the bottom up.
    pub fn shown_at(&self, time: f64) -> Vec<&Renderable> {
        let mut shown = Vec::from_iter(&self.renderables);
        shown.retain(|renderable| renderable.is_shown_at(time));
        shown.sort_by_key(|renderable| {
            let look = &renderable.look;
            (look.layer, look.kind, look.order)
        });
        shown
    }

    /// Returns what a grid game shows once `count` steps have been played, from the bottom up.
    pub fn shown_after_steps(&self, count: usize) -> Vec<Renderable> {
        let last_step = Clock::at_step(count.saturating_sub(1));
        let shown = self.shown_at(last_step.now);
        shown.into_iter().cloned().collect()
    }

    /// Returns the text of one of a sender's renderables, if that is shown at `time`.
    pub fn shown_text(&self, sender: &Option<Arc<str>>, id: &Id, time: f64) -> Option<&str> {
        let key = Key {
            sender: sender.clone(),
            id: id.clone(),
        };
        let renderable = &self.renderables[self.keys.get_index_of(&key)?];
        if !renderable.is_shown_at(time) {
            return None;
        }
        renderable.look.text.as_deref()
    }

    /// Returns a renderable's template. It has none when its `assetPath` names an image.
    pub fn template_of(&self, renderable: &Renderable) -> Option<&Template> {
        self.template_named(&renderable.look.sender, &renderable.look.asset_path)
    }

    /// Returns the name of every bot that has drawn so far, in alphabetical order.
    pub fn senders(&self) -> impl Iterator<Item = &Arc<str>> {
        self.senders.keys().flatten()
    }

    /// Returns the limit for which something has been left out, if anything has.
    pub fn overflow(&self) -> Option<Overflow> {
        self.overflow
    }

    /// Returns the same as [`Self::overflow`], and forgets it.
    pub(crate) fn take_overflow(&mut self) -> Option<Overflow> {
        self.overflow.take()
    }

    /// Returns roughly the memory that this scene holds and `other` does not share.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let empty = Self::default();
        let other = other.unwrap_or(&empty);

        let mut bytes = size_of_val(&self.renderables[..]);
        for (index, own) in self.renderables.iter().enumerate() {
            let counterpart = other.renderables.get(index);
            if !counterpart.is_some_and(|theirs| Arc::ptr_eq(&own.look, &theirs.look)) {
                bytes += size_of::<Look>() + own.look.text_bytes();
            }
        }
        if !Arc::ptr_eq(&self.keys, &other.keys) {
            bytes += self.keys.len() * KEY_BYTES;
        }
        for (name, own) in &self.senders {
            bytes += SENDER_BYTES;
            let counterpart = other.senders.get(name);
            if !counterpart.is_some_and(|theirs| Arc::ptr_eq(&own.templates, &theirs.templates)) {
                bytes += own.templates.bytes();
            }
        }
        bytes
    }

    fn template_named(&self, sender: &SenderName, name: &str) -> Option<&Template> {
        self.senders.get(sender)?.templates.get(name)
    }

    fn add_sender(&mut self, name: &SenderName) -> Result<(), Overflow> {
        if self.senders.contains_key(name) {
            return Ok(());
        }
        let name_bytes = name.as_deref().map_or(0, str::len);
        let needed = Usage::of_text(SENDER_BYTES + name_bytes);
        self.usage = self.usage.exchanged(Usage::default(), needed, SCENE_ROOM)?;
        self.senders.insert(name.clone(), Sender::default());
        Ok(())
    }

    fn define(&mut self, sender: &SenderName, templates: Templates) -> Result<(), Overflow> {
        if templates.is_empty() {
            return Ok(());
        }
        let replaced = self.sender(sender).templates.bytes_of(templates.names());
        let added = templates.bytes();
        self.exchange(sender, Usage::of_text(replaced), Usage::of_text(added))?;
        Arc::make_mut(&mut self.sender(sender).templates).extend(templates);
        Ok(())
    }

    /// Returns where the changed renderable lies, unless the change has removed it.
    fn apply_change(
        &mut self,
        sender: &SenderName,
        change: Change,
        clock: Clock,
    ) -> Result<Option<usize>, Overflow> {
        let key = Key {
            sender: sender.clone(),
            id: change.id.clone(),
        };
        if let Some(index) = self.keys.get_index_of(&key) {
            if !change.removed && self.renderables[index].is_shown_at(clock.now) {
                self.update(index, change, clock)?;
                return Ok(Some(index));
            }
            // One whose lifetime has run out starts afresh, whether or not a sweep has come by.
            self.remove(index);
        }
        if change.removed {
            return Ok(None);
        }
        self.create(key, change, clock)?;
        Ok(Some(self.renderables.len() - 1))
    }

    fn update(&mut self, index: usize, change: Change, clock: Clock) -> Result<(), Overflow> {
        // Most changes are moves, which take no more room.
        if change.text.is_none() && change.asset_path.is_none() && change.state.is_none() {
            self.renderables[index].change(change, clock);
            return Ok(());
        }
        let mut changed = self.renderables[index].clone();
        if let Some(name) = &change.asset_path
            && *name != changed.look.asset_path
        {
            changed.take_template(self.template_named(&changed.look.sender, name));
        }
        changed.change(change, clock);
        let before = usage_of(&self.renderables[index]);
        self.exchange(&changed.look.sender, before, usage_of(&changed))?;
        self.renderables[index] = changed;
        Ok(())
    }

    fn create(&mut self, key: Key, change: Change, clock: Clock) -> Result<(), Overflow> {
        self.created += 1;
        if self.created.is_multiple_of(CREATED_BETWEEN_SWEEPS) {
            self.sweep(clock.now);
        }
        let name = change
            .asset_path
            .as_deref()
            .unwrap_or(Renderable::DEFAULT_TEMPLATE);
        let template = self.template_named(&key.sender, name);
        let renderable = Renderable::new(key.sender.clone(), template, change, self.created, clock);
        let needed = usage_of(&renderable);
        if self
            .exchange(&key.sender, Usage::default(), needed)
            .is_err()
        {
            // What is no longer shown must not count against a limit.
            self.sweep(clock.now);
            self.exchange(&key.sender, Usage::default(), needed)?;
        }
        self.renderables.push(renderable);
        Arc::make_mut(&mut self.keys).insert(key);
        Ok(())
    }

    /// Removes the renderables whose lifetime has run out.
    fn sweep(&mut self, time: f64) {
        if time < self.first_expiry {
            return;
        }
        self.first_expiry = f64::INFINITY;
        // Backwards, because a removal fills its gap with the last renderable.
        for index in (0..self.renderables.len()).rev() {
            let renderable = &self.renderables[index];
            if renderable.is_shown_at(time) {
                self.first_expiry = self.first_expiry.min(renderable.expires_at);
            } else {
                self.remove(index);
            }
        }
    }

    fn remove(&mut self, index: usize) {
        Arc::make_mut(&mut self.keys).swap_remove_index(index);
        let removed = self.renderables.swap_remove(index);
        let freed = usage_of(&removed);
        self.usage.release(freed);
        self.sender(&removed.look.sender).usage.release(freed);
    }

    /// Gives back the room `old` and takes the room `new`. If that does not fit, nothing changes.
    fn exchange(&mut self, name: &SenderName, old: Usage, new: Usage) -> Result<(), Overflow> {
        let scene_usage = self.usage.exchanged(old, new, SCENE_ROOM)?;
        let sender_room = if name.is_some() {
            SENDER_ROOM
        } else {
            SCENE_ROOM
        };
        let sender = self.sender(name);
        sender.usage = sender.usage.exchanged(old, new, sender_room)?;
        self.usage = scene_usage;
        Ok(())
    }

    fn sender(&mut self, name: &SenderName) -> &mut Sender {
        self.senders.entry(name.clone()).or_default()
    }
}

fn usage_of(renderable: &Renderable) -> Usage {
    Usage {
        renderables: 1,
        text_bytes: renderable.look.text_bytes(),
    }
}
