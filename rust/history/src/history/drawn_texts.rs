//! Turns the texts that bots draw into events, so that the log's search finds them.

use overlay::{Anchor, Change, Scene, Step};
use protocol::{PlayerId, Position};
use transcript::Scribe;
use world::{Moment, WorldState};

use crate::{Entry, EntryKind};

/// Returns an entry for each text that a step brings. `scene` is the state before that step.
pub(super) fn entries_of(
    step: &Step,
    scene: &Scene,
    world: &WorldState,
    at: Moment,
    scribe: &mut impl Scribe,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    for change in &step.changes {
        // Many bots send the same label again and again.
        let shown = scene.shown_text(&step.sender, &change.id, at.tick);
        let Some(text) = change.text.as_deref() else {
            continue;
        };
        if text.is_empty() || shown == Some(text) {
            continue;
        }

        let entry = Entry::new(EntryKind::Drawn, at);
        if let Some(Anchor::Player(id)) = change.anchor
            && let Some(player) = world.player(PlayerId(id))
        {
            let text = scribe.keep_text(text.as_bytes());
            entries.push(entry.with_player(player).with_subject(text));
            continue;
        }
        let sender = step.sender.as_deref().unwrap_or_default();
        let entry = entry.with_subject(scribe.keep_text(format!("{sender}: {text}").as_bytes()));
        entries.push(match tile_of(change, world) {
            Some(tile) => entry.with_position(tile),
            None => entry,
        });
    }
    entries
}

fn tile_of(change: &Change, world: &WorldState) -> Option<Position> {
    let [x, y] = change.position?;
    let tile = Position::new(x.round() as u16, y.round() as u16);
    world.size()?.contains(tile).then_some(tile)
}
