//! The event log, and an event as a row anywhere else.

use analysis::describe;
use history::{Entry, EntryKind, History, LineReader};
use protocol::{MAX_LINE_BYTES, printable};
use world::{Moment, Outcome, WorldState};

use super::links::time_of;
use super::rows::TIME_WIDTH;
use super::{Cell, Icon, Listing, Row, RowStyle, Tone};
use crate::{Command, Selection, ShownGame};

/// More than any panel is wide. Shaping the rest of a long broadcast would only cost time.
const SHOWN_CHARS: usize = 90;

pub fn log_search(game: &ShownGame) -> &str {
    &game.log.filter().text
}

/// Rows after the playhead are there to scroll to, faded.
pub fn log(game: &ShownGame) -> Listing<'_> {
    let (history, view) = (game.history(), &game.log);
    if view.is_empty() {
        return vec![Row::new([Cell::new("Nothing matches.").toned(Tone::Muted)])].into();
    }
    let (past, mut lines) = (
        view.rows_until(history, game.playback.now().line),
        history.world.lines(),
    );
    let row = move |index: usize| {
        let row = match (view.entry(history, index), view.line(index)) {
            (Some(entry), _) => event_row(game, &entry, &mut lines),
            (None, Some(line)) => raw_row(history, line, &mut lines),
            (None, None) => Row::default(),
        };
        row.styled(if index >= past {
            RowStyle::Future
        } else if index + 1 == past {
            RowStyle::Current
        } else {
            RowStyle::Plain
        })
    };
    Listing {
        len: view.len(),
        current: Some(past.saturating_sub(1)),
        row: Box::new(row),
    }
}

fn raw_row(history: &History, line: u32, lines: &mut LineReader<'_, WorldState>) -> Row {
    let text = lines.get(line).map_or(&[][..], |line| line.text);
    let number =
        Cell::figure(history.start.lines_before + u64::from(line), 62.0).toned(Tone::Muted);
    let row = Row::new([number, Cell::new(printable(text, SHOWN_CHARS))]);
    Row {
        whole: Some(printable(text, MAX_LINE_BYTES)),
        ..row.on_click(Command::Reveal {
            line,
            selection: None,
            inspect: false,
        })
    }
}

pub(super) fn time_cell(history: &History, moment: Moment) -> Cell {
    Cell::figure(time_of(history, moment), TIME_WIDTH).toned(Tone::Muted)
}

pub(super) fn event_row(
    game: &ShownGame,
    entry: &Entry,
    lines: &mut LineReader<'_, WorldState>,
) -> Row {
    let has_text = matches!(entry.kind(), EntryKind::Broadcast | EntryKind::ServerText);
    let (text, time) = (
        if has_text {
            History::text_of(entry, lines)
        } else {
            &[]
        },
        time_cell(game.history(), entry.moment()),
    );
    let index = game.history().index();
    let outcome = entry
        .ritual()
        .and_then(|ritual| index.ritual(ritual)?.outcome());
    let tone = match entry.kind() {
        EntryKind::RitualEnded if outcome == Some(Outcome::Succeeded) => Tone::Good,
        EntryKind::Leveled | EntryKind::GameOver => Tone::Good,
        EntryKind::RitualEnded | EntryKind::Died => Tone::Bad,
        EntryKind::Ejected | EntryKind::EggDied => Tone::Warning,
        _ => Tone::Normal,
    };
    let selection = match (entry.ritual(), entry.egg(), entry.life()) {
        _ if entry.kind() == EntryKind::Broadcast => Some(Selection::Broadcast(*entry)),
        (Some(ritual), ..) => Some(Selection::Ritual(ritual)),
        (None, None, Some(life)) => Some(Selection::Player(life)),
        _ => entry.position().map(Selection::Tile),
    };
    let what = Cell::new(describe(entry, &index, text, SHOWN_CHARS))
        .toned(tone)
        .with(Icon::Team(game.look(entry.team())));
    let row = Row::new([time, what]).on_click(Command::Reveal {
        line: entry.line,
        selection,
        inspect: tone == Tone::Bad || entry.kind() == EntryKind::Broadcast,
    });
    Row {
        whole: has_text.then(|| describe(entry, &index, text, MAX_LINE_BYTES)),
        ..row
    }
}
