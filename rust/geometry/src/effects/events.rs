//! Chooses which of the recent rare events get an effect, and hands each to its module.

use std::cmp::Reverse;

use foldhash::HashSet;
use glam::Vec2;
use history::{Entry, EntryKind, History};
use world::Position;

use super::{LARGE_EFFECT_REACH, deaths, egg_events, ejects, ritual_results};
use crate::{PictureInputs, Props, Terrain};

/// How long an effect lasts at normal speed.
const SECONDS: f64 = 1.2;
/// At a higher speed, an effect lasts more game time: by the speed to this power. It then takes
/// only a little less real time, and can still be seen.
const SPEED_EXPONENT: f64 = 0.75;
/// With more effects than this, the picture would turn to noise.
const MOST_SHOWN: usize = 48;
/// No more of the latest events than this are looked at, which bounds the work of a frame.
const MOST_LOOKED_AT: usize = 1024;

/// An event whose effect is under way.
#[derive(Clone, Copy)]
pub(super) struct RecentEvent {
    pub entry: Entry,
    pub tile: Position,
    /// It runs from 0 to 1. Only a death's goes on past 1, while its grave stands.
    pub age: f32,
}

impl RecentEvent {
    /// Returns the point on the ground at the middle of the event's tile.
    pub fn center(&self) -> Vec2 {
        Terrain::center_of(self.tile)
    }

    /// Returns whether the effect is still running, and not just leaving a grave.
    pub fn is_running(&self) -> bool {
        self.age < 1.0
    }
}

pub(super) fn add_recent_events(props: &mut Props, inputs: &PictureInputs<'_>, history: &History) {
    let mut events = visible_events(inputs, history);
    drop_repeats(&mut events);
    // If there are too many, running effects come before graves, and rarer kinds before more
    // common ones. `EntryKind` is declared from the most common to the rarest.
    events.sort_by_key(|event| Reverse((event.is_running(), event.entry.kind() as u8)));
    for event in events.iter().take(MOST_SHOWN) {
        add_effect(props, inputs, history, event);
    }
}

/// Returns the events whose effect can be seen now, the latest first.
fn visible_events(inputs: &PictureInputs<'_>, history: &History) -> Vec<RecentEvent> {
    let seconds = SECONDS * inputs.speed.max(1.0).powf(SPEED_EXPONENT);
    let last_line = inputs.world.now().line;
    let entries = history.rare_entries.between(0, last_line, MOST_LOOKED_AT);

    let mut events = Vec::new();
    for entry in entries.rev() {
        let age = inputs.progress(entry.tick, seconds);
        // What is told at tick 0 is the state that the viewer found, and did not just happen.
        if entry.tick <= 0.0 || age >= deaths::GRAVE_END_AGE {
            break;
        }
        let Some(tile) = entry.position() else {
            continue;
        };
        let event = RecentEvent { entry, tile, age };
        let has_effect = event.is_running() || entry.kind() == EntryKind::Died;
        if has_effect
            && !inputs.is_dimmed(entry.team())
            && inputs.may_be_on_screen(event.center(), LARGE_EFFECT_REACH)
        {
            events.push(event);
        }
    }
    events
}

/// Keeps only the first event of each kind on each tile, but every death, since each has a grave.
fn drop_repeats(events: &mut Vec<RecentEvent>) {
    let mut seen = HashSet::default();
    events.retain(|event| {
        let kind = event.entry.kind();
        kind == EntryKind::Died || seen.insert((kind as u8, event.tile))
    });
}

fn add_effect(
    props: &mut Props,
    inputs: &PictureInputs<'_>,
    history: &History,
    event: &RecentEvent,
) {
    match event.entry.kind() {
        EntryKind::RitualEnded => ritual_results::add_ritual_end(props, inputs, history, event),
        EntryKind::Leveled => ritual_results::add_new_level(props, inputs, event),
        EntryKind::Died => deaths::add_death(props, inputs, event),
        EntryKind::Ejected => ejects::add_eject(props, inputs, event),
        EntryKind::EggLaid => egg_events::add_laying(props, event),
        EntryKind::EggHatched => egg_events::add_hatching(props, inputs, event),
        EntryKind::EggDied => egg_events::add_egg_death(props, inputs, event),
        // These are drawn from the state of the game, or not at all.
        EntryKind::Took
        | EntryKind::Dropped
        | EntryKind::Broadcast
        | EntryKind::ServerText
        | EntryKind::Drawn
        | EntryKind::Joined
        | EntryKind::Forked
        | EntryKind::RitualStarted
        | EntryKind::GameOver => {}
    }
}
