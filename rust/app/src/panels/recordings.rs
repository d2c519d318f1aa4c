//! The start menu's list of recordings.

use analysis::clock;
use protocol::printable;

use super::{Cell, Listing, Row, RowStyle, Tone};
use crate::library::Recording;
use crate::{App, Command};

pub fn recordings(app: &App) -> Listing<'_> {
    let Some(library) = &app.library else {
        return Vec::new().into();
    };
    let len = library.with_recordings(<[_]>::len);
    let row = move |index: usize| {
        let Some(Recording { path, contents }) =
            library.with_recordings(|all| all.get(index).cloned())
        else {
            return Row::default();
        };
        let name = |text: &str| printable(text.as_bytes(), 40);
        let file = name(&path.file_stem().unwrap_or_default().to_string_lossy());
        let row = match contents {
            Some(Ok((header, summary))) => {
                let local = |header: files::Header| {
                    header
                        .started
                        .to_zoned_datetime(jiff::tz::TimeZone::system())
                };
                let date = header.map_or(file, |header| {
                    local(header).strftime("%d %b %H:%M").to_string()
                });
                let teams = match &summary.teams[..] {
                    [one, other] => format!("{} v {}", name(one), name(other)),
                    [only] => name(only),
                    teams => format!("{} teams", teams.len()),
                };
                let winner = summary
                    .winner
                    .map_or(Cell::new("no winner").toned(Tone::Muted), |it| {
                        Cell::new(format!("{} won", name(&it))).toned(Tone::Good)
                    });
                Row::new([
                    Cell::new(date).wide(92.0),
                    Cell::new(teams),
                    winner.wide(112.0),
                    Cell::figure(clock(summary.seconds), 50.0),
                ])
            }
            Some(Err(cause)) => Row::new([Cell::new(file), Cell::new(cause).toned(Tone::Bad)]),
            None => Row::new([Cell::new(file).toned(Tone::Muted)]),
        };
        match library.picked.as_ref() == Some(&path) {
            true => row
                .styled(RowStyle::Current)
                .on_click(Command::OpenRecording),
            false => row.on_click(Command::PickRecording(path)),
        }
    };
    Listing {
        len,
        current: None,
        row: Box::new(row),
    }
}
