//! The event log, and an event as a row anywhere else.

use std::cmp::Ordering;

use analysis::{describe, short};
use history::{Entry, EntryKind, History, Index, Texts};
use protocol::{MAX_LINE_BYTES, printable};
use words::tr;
use world::{Level, Moment, Outcome};

use super::links::{NAME_IN_LIST_EMS, name_within, time_of};
use super::rows::TIME_WIDTH;
use super::{Cell, Icon, Listing, Row, RowStyle, Tone};
use crate::{Command, Selection, ShownGame};

/// This is more characters than any panel is wide. Shaping the rest of a long broadcast would only cost time.
const SHOWN_CHARS: usize = 90;
/// The width in pixels of a raw line's number.
const LINE_NUMBER_WIDTH: f32 = 62.0;
/// The width in pixels of a count such as `×1.2k`.
const REPEATS_WIDTH: f32 = 44.0;

/// Gives the text that the log is being searched for.
pub fn log_search(game: &ShownGame) -> &str {
    &game.log.filter().text
}

/// Lists the events, or the raw lines, that pass the log's filter. Those after the playhead are faded.
pub fn log(game: &ShownGame) -> Listing<'_> {
    let history = game.history();
    let view = &game.log;
    if view.is_empty() {
        return vec![Row::new(
            [Cell::new(tr!("log-no-match")).toned(Tone::Muted)],
        )]
        .into();
    }
    let past_rows = view.rows_until(history, game.playback.now().line);
    let mut texts = history.texts();
    let row = move |index: usize| {
        let row = if let Some(entry) = view.entry(history, index) {
            let mut row = event_row(game, &entry, &mut texts);
            count_repeats(game, &mut row, &entry, view.repeats(index));
            row
        } else if let Some(line) = view.line(index) {
            raw_row(history, line, &mut texts)
        } else {
            Row::default()
        };
        row.styled(match (index + 1).cmp(&past_rows) {
            Ordering::Less => RowStyle::Plain,
            Ordering::Equal => RowStyle::Current,
            Ordering::Greater => RowStyle::Future,
        })
    };
    Listing {
        len: view.len(),
        current: Some(past_rows.saturating_sub(1)),
        row: Box::new(row),
    }
}

/// Makes an event's row stand for the later events that have been folded into it, too.
fn count_repeats(game: &ShownGame, row: &mut Row, entry: &Entry, repeats: u32) {
    if repeats == 0 {
        return;
    }
    let count = short((repeats + 1) as f32);
    let team = name_within(game, entry.team(), NAME_IN_LIST_EMS);
    let level = entry.level().map_or(0, Level::get);
    let words_for_all = match entry.kind() {
        EntryKind::Joined => tr!("log-players-joined", count = count, team = team),
        EntryKind::Leveled => tr!("log-players-rose", count = count, level = level),
        EntryKind::Died => tr!("log-players-died", count = count, level = level),
        // The other kinds fold for one player only, so their words still hold.
        _ => {
            let times = Cell::figure(format!("×{count}"), REPEATS_WIDTH);
            row.cells.push(times.toned(Tone::Muted));
            return;
        }
    };
    if let Some(what) = row.cells.last_mut() {
        what.text = words_for_all;
    }
}

fn raw_row(history: &History, line: u32, texts: &mut Texts<'_>) -> Row {
    let text = texts.server_line(line);
    let line_in_file = history.start.lines_before + u64::from(line);
    let number = Cell::figure(line_in_file, LINE_NUMBER_WIDTH).toned(Tone::Muted);
    let mut row = Row::new([number, Cell::new(printable(text, SHOWN_CHARS))]);
    row.whole = Some(printable(text, MAX_LINE_BYTES));
    row.on_click(Command::Reveal {
        line,
        selection: None,
        inspect: false,
    })
}

/// Makes the cell that says when something happened.
pub(super) fn time_cell(history: &History, moment: Moment) -> Cell {
    Cell::figure(time_of(history, moment), TIME_WIDTH).toned(Tone::Muted)
}

/// Makes the row that tells of an event. A click on it goes to its moment and its place.
pub(super) fn event_row(game: &ShownGame, entry: &Entry, texts: &mut Texts<'_>) -> Row {
    let has_text = entry.kind().has_text();
    let mut text: &[u8] = &[];
    if has_text {
        text = texts.of(entry);
    }
    let index = game.history().index();
    let tone = tone_of(entry, &index);
    let what = Cell::new(describe(entry, &index, text, SHOWN_CHARS))
        .toned(tone)
        .with(Icon::Team(game.look(entry.team())));
    let mut row = Row::new([time_cell(game.history(), entry.moment()), what]);
    if has_text {
        row.whole = Some(describe(entry, &index, text, MAX_LINE_BYTES));
    }
    row.on_click(Command::Reveal {
        line: entry.line,
        selection: subject_of(entry),
        // The inspector has more to say about a failure, and about who heard a broadcast.
        inspect: tone == Tone::Bad || entry.kind() == EntryKind::Broadcast,
    })
}

fn tone_of(entry: &Entry, index: &Index) -> Tone {
    let outcome = entry
        .ritual()
        .and_then(|ritual| index.ritual(ritual)?.outcome());
    match entry.kind() {
        EntryKind::RitualEnded if outcome == Some(Outcome::Succeeded) => Tone::Good,
        EntryKind::Leveled | EntryKind::GameOver => Tone::Good,
        EntryKind::RitualEnded | EntryKind::Died => Tone::Bad,
        EntryKind::Ejected | EntryKind::EggDied => Tone::Warning,
        _ => Tone::Normal,
    }
}

/// Picks what a click on an event selects.
fn subject_of(entry: &Entry) -> Option<Selection> {
    if entry.kind() == EntryKind::Broadcast {
        return Some(Selection::Broadcast(*entry));
    }
    if let Some(ritual) = entry.ritual() {
        return Some(Selection::Ritual(ritual));
    }
    // An egg's event names its parent too, but happens where the egg lies.
    if entry.egg().is_none()
        && let Some(life) = entry.life()
    {
        return Some(Selection::Player(life));
    }
    entry.position().map(Selection::Tile)
}
