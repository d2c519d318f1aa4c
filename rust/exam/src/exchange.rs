//! Chooses, from all that was said during a check, the few lines that prove its failure.

use protocol::{Message, Position, Quirks, Request};

use crate::{Area, Check, Direction, Entry, OBSERVER};

/// An exchange is cut to this many lines, from its end.
pub(crate) const MOST_EXCHANGE_LINES: usize = 24;

/// One line to the observer is shown at most this many times in a row.
const MOST_REPEATS: usize = 2;

/// Returns the entries that bear on a check.
pub(crate) fn proof_of(check: Check, mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.retain(|entry| bears_on(check, entry));
    if check.area() != Area::Observer {
        entries = with_only_the_tiles_asked_for(entries);
    }
    entries = without_long_repeats(entries);
    entries.split_off(entries.len().saturating_sub(MOST_EXCHANGE_LINES))
}

fn bears_on(check: Check, entry: &Entry) -> bool {
    if entry.who != OBSERVER || entry.direction == Direction::Note || check.concerns(&entry.text) {
        return true;
    }
    // A line that is no message may be the one that was waited for, and a refusal says why none came.
    let is_refusal = entry.text == b"suc" || entry.text == b"sbp";
    entry.is_observed() && (is_refusal || protocol::parse(&entry.text).is_err())
}

/// Puts the answer to each `bct` in the place of its request, and leaves out the tiles that were
/// pushed. Some servers push their whole map at each top-up.
fn with_only_the_tiles_asked_for(entries: Vec<Entry>) -> Vec<Entry> {
    let mut kept = Vec::new();
    let mut asked_for: Option<Position> = None;
    for entry in entries {
        if entry.who != OBSERVER {
            kept.push(entry);
        } else if let Some(tile) = tile_told(&entry) {
            if asked_for == Some(tile) {
                asked_for = None;
                kept.push(entry);
            }
        } else if let Some(Request::Tile(tile)) = Request::parse(&entry.text) {
            asked_for = Some(tile);
        } else {
            kept.push(entry);
        }
    }
    kept
}

/// Cuts each run of one line to the observer short, since some servers repeat one by the thousand.
fn without_long_repeats(entries: Vec<Entry>) -> Vec<Entry> {
    let mut kept = Vec::new();
    for run in entries
        .chunk_by(|one, next| one.is_observed() && next.is_observed() && one.text == next.text)
    {
        let (shown, left_out) = run.split_at(run.len().min(MOST_REPEATS));
        kept.extend_from_slice(shown);
        if let Some(last) = left_out.last() {
            kept.push(Entry {
                direction: Direction::Note,
                text: format!("gets that line {} more times", left_out.len()).into_bytes(),
                ..last.clone()
            });
        }
    }
    kept
}

fn tile_told(entry: &Entry) -> Option<Position> {
    match protocol::parse(&entry.text).ok()?.message {
        Message::Tile { position, .. } => Some(position),
        _ => None,
    }
}

/// Returns whether an entry is a line to the observer that is not a whole message and nothing more.
pub(crate) fn is_malformed(entry: &Entry) -> bool {
    let faults = Quirks::MISSING_FIELD | Quirks::EXTRA_FIELD;
    let is_sound = protocol::parse(&entry.text)
        .is_ok_and(|parsed| !parsed.quirks.intersects(faults) && parsed.glued.is_none());
    entry.is_observed() && !is_sound
}
