//! The start menu's list of recordings.

mod series_rows;
mod sizes;

use analysis::clock;

use history::Summary;
use protocol::printable;
use words::tr;

use super::banner::notice;
use super::{Cell, Listing, Row, RowStyle, Tone};
use crate::recordings::RecordingList;
use crate::{App, Command, RecordingContents};
pub use sizes::{deletion_question, recordings_total};

const NAME_CHARS: usize = 40;
const DATE_WIDTH: f32 = 92.0;
const OUTCOME_WIDTH: f32 = 120.0;
const LENGTH_WIDTH: f32 = 50.0;

/// Lists the recordings, the latest first.
///
/// The start menu has no banner, so a notice such as "Saved" comes above them. So do a
/// folder's standings.
pub fn recordings(app: &App) -> Listing<'_> {
    let mut first_rows = match notice(app) {
        Some(text) => Row::paragraph(&text, Tone::Warning),
        None => Vec::new(),
    };
    let Some(list) = &app.recordings else {
        return first_rows.into();
    };
    if let Some(standings) = &list.standings {
        first_rows.extend(series_rows::standings(standings));
    }
    Listing {
        len: first_rows.len() + list.recordings.len(),
        current: None,
        row: Box::new(move |index| match first_rows.get(index) {
            Some(row) => row.clone(),
            None => recording_row(list, index - first_rows.len()),
        }),
    }
}

/// Returns whether the list opens with a folder's standings, and so needs more room than usual.
pub fn lists_standings(app: &App) -> bool {
    let Some(list) = &app.recordings else {
        return false;
    };
    list.standings
        .as_ref()
        .is_some_and(series::Summary::is_worth_showing)
}

fn recording_row(list: &RecordingList, place: usize) -> Row {
    let recording = &list.recordings[place];
    let file_stem = recording.file.path.file_stem().unwrap_or_default();
    let file_name = shown_name(&file_stem.to_string_lossy());
    let row = match &recording.contents {
        Some(Ok(RecordingContents::Ranked(game))) => series_rows::game(&file_name, game),
        Some(Ok(RecordingContents::Dated { started, summary })) => {
            let date =
                started.map(|started| started.strftime(&tr!("recordings-date-format")).to_string());
            Row::new([
                Cell::new(date.unwrap_or(file_name)).wide(DATE_WIDTH),
                Cell::new(teams(summary)),
                outcome(summary).wide(OUTCOME_WIDTH),
                Cell::figure(clock(summary.seconds), LENGTH_WIDTH),
            ])
        }
        Some(Err(cause)) => Row::new([Cell::new(file_name), Cell::new(cause).toned(Tone::Bad)]),
        None => Row::new([Cell::new(file_name).toned(Tone::Muted)]),
    };
    // The first click picks a row, and the second opens it.
    if list.picked() == Some(&recording.file.path) {
        row.styled(RowStyle::Current)
            .on_click(Command::OpenRecording)
    } else {
        row.on_click(Command::PickRecording(recording.file.path.clone()))
    }
}

fn teams(summary: &Summary) -> String {
    if summary.is_grid_game {
        return tr!("recordings-grid-game");
    }
    match &summary.teams[..] {
        [one, other] => tr!(
            "recordings-two-teams",
            first = shown_name(one),
            second = shown_name(other)
        ),
        [only] => shown_name(only),
        teams => tr!("recordings-teams", count = teams.len()),
    }
}

/// Names the winner, or else says why there is none.
fn outcome(summary: &Summary) -> Cell {
    if let Some(winner) = &summary.winner {
        return Cell::new(tr!("recordings-winner", team = shown_name(winner))).toned(Tone::Good);
    }
    match summary.ending {
        Some(ending) if ending.is_failure() => Cell::new(ending.label()).toned(Tone::Warning),
        Some(ending) => Cell::new(ending.label()).toned(Tone::Muted),
        None => Cell::new(tr!("recordings-no-winner")).toned(Tone::Muted),
    }
}

fn shown_name(name: &str) -> String {
    printable(name.as_bytes(), NAME_CHARS)
}
