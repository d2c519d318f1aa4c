//! The plainer lists: players, findings, recordings and the final standings.

use insight::{cause_of_death, clock, standings};
use protocol::printable;
use replay::{Marker, MarkerKind, Markers};
use world::{Resource, Severity};

use super::inspector::player_link;
use super::{Cell, Listing, Row, RowStyle, Tone};
use crate::library::Recording;
use crate::{App, Command, Game};

/// The log finds earlier ones.
const MOST_DEAD: usize = 2000;

/// The living in order of joining, then the dead, the latest first.
pub fn players(game: &Game) -> Listing<'_> {
    let mut living: Vec<_> = game.viewing.world().players().filter(|it| game.is_in_focus(it.team)).collect();
    living.sort_by_key(|player| player.life);
    let index = game.history().index();
    let (deaths, _) = Markers::split_after(&index.markers.deaths, game.viewing.now().line);
    let in_focus = |death: &&Marker| matches!(death.kind, MarkerKind::Death(life) if game.is_in_focus(index.life(life).and_then(|it| it.team)));
    let deaths: Vec<Marker> = deaths.iter().rev().filter(in_focus).take(MOST_DEAD).copied().collect();
    drop(index);
    let dead = deaths.len();
    let len = 1 + living.len() + if dead > 0 { dead + 1 } else { 0 };
    let row = move |index: usize| {
        let figure = |value: Option<u32>| {
            Cell::figure(value.map_or_else(|| "?".to_owned(), |it| it.to_string()), 44.0)
        };
        if index == 0 {
            let title = Cell::new(format!("{} alive", living.len()));
            return Row::new([title, Cell::figure("Level", 44.0), Cell::figure("Food", 44.0)])
                .styled(RowStyle::Heading);
        }
        if let Some(player) = living.get(index - 1) {
            let (mut row, food) =
                (player_link(game, player.life), player.inventory.map(|it| it[Resource::Food]));
            let hunger = if food.is_some_and(|food| food <= 1) { Tone::Bad } else { Tone::Normal };
            row.cells
                .extend([figure(player.level.map(|level| level.get().into())), figure(food).toned(hunger)]);
            return row;
        }
        let Some(back) = index.checked_sub(living.len() + 2) else {
            return Row::heading(&if dead < MOST_DEAD {
                format!("{dead} dead")
            } else {
                format!("The latest {dead} dead")
            });
        };
        let marker = deaths[back];
        let MarkerKind::Death(life) = marker.kind else { return Row::default() };
        let mut row = player_link(game, life);
        let cause = cause_of_death(&game.history().index(), Some(life));
        row.cells.extend([
            Cell::figure(cause, 92.0).toned(Tone::Muted),
            super::log::time_cell(game.history(), marker.at),
        ]);
        row
    };
    Listing { len, current: None, row: Box::new(row) }
}

/// Who draws on the board, and what the server does wrong.
pub fn findings(game: &Game) -> Vec<Row> {
    let mut rows = Vec::new();
    for sender in game.viewing.scene().senders() {
        rows.extend(rows.is_empty().then(|| Row::heading("Drawings by")));
        let switch = if game.hidden_senders.contains(sender) {
            Cell::figure("hidden", 56.0).toned(Tone::Muted)
        } else {
            Cell::figure("shown", 56.0).toned(Tone::Link)
        };
        rows.push(
            Row::new([Cell::new(printable(sender.as_bytes(), 60)), switch])
                .on_click(Command::ToggleSender(sender.clone())),
        );
    }
    let (findings, lines_before) =
        (game.history().index().findings.clone(), game.history().start.lines_before);
    rows.push(Row::heading("Findings"));
    if findings.sorted().is_empty() {
        rows.push(Row::new([Cell::new("Nothing wrong with this server so far.").toned(Tone::Good)]));
    }
    for finding in findings.sorted() {
        let (code, first) = (finding.code, rows.len());
        let tone = if code.severity() == Severity::Error { Tone::Bad } else { Tone::Warning };
        let title = Cell::new(format!("{}: {code}", code.severity())).toned(tone);
        rows.push(
            Row::new([title, Cell::figure(format!("×{}", finding.count), 64.0)]).styled(RowStyle::Current),
        );
        rows.extend(Row::paragraph(&sentence(code.fault()), Tone::Normal));
        rows.push(Row::new([Cell::new(format!(
            "Line {}: {}",
            lines_before + u64::from(finding.line),
            finding.text
        ))
        .toned(Tone::Link)]));
        rows.extend(Row::paragraph(
            &sentence(&format!("the reference server {}", code.reference())),
            Tone::Muted,
        ));
        rows[first..].iter_mut().for_each(|row| row.command = Some(Command::RevealRaw(finding.line)));
    }
    rows
}

fn sentence(phrase: &str) -> String {
    let (first, rest) = phrase.split_at(1);
    format!("{}{rest}.", first.to_uppercase()).replace('`', "")
}

pub fn recordings(app: &App) -> Listing<'_> {
    let Some(library) = &app.library else { return Vec::new().into() };
    let len = library.with_recordings(<[_]>::len);
    let row = move |index: usize| {
        let Some(Recording { path, contents }) = library.with_recordings(|all| all.get(index).cloned())
        else {
            return Row::default();
        };
        let name = |text: &str| printable(text.as_bytes(), 40);
        let file = name(&path.file_stem().unwrap_or_default().to_string_lossy());
        let row = match contents {
            Some(Ok((header, summary))) => {
                let local = |header: replay::file::Header| {
                    header.started.to_zoned_datetime(jiff::tz::TimeZone::system())
                };
                let date = header.map_or(file, |header| local(header).strftime("%d %b %H:%M").to_string());
                let teams = match &summary.teams[..] {
                    [one, other] => format!("{} v {}", name(one), name(other)),
                    [only] => name(only),
                    teams => format!("{} teams", teams.len()),
                };
                let winner = summary.winner.map_or(Cell::new("no winner").toned(Tone::Muted), |it| {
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
            true => row.styled(RowStyle::Current).on_click(Command::OpenRecording),
            false => row.on_click(Command::PickRecording(path)),
        }
    };
    Listing { len, current: None, row: Box::new(row) }
}

/// Where a tally is kept, it takes the place of the progress.
pub fn final_standings(app: &App, game: &Game) -> Vec<Row> {
    let heading = Row::new([
        Cell::new("").wide(16.0),
        Cell::new("Team"),
        Cell::figure("Level", 48.0),
        Cell::figure("Players", 56.0),
        Cell::figure(if app.shows_tally() { "Wins" } else { "Progress" }, 56.0),
    ]);
    let teams = standings(game.viewing.world()).into_iter().zip(1..).map(|(standing, place)| {
        let name = super::inspector::team_cell(game, standing.team);
        let score = match super::tally(app, &game.viewing.world().team(standing.team).name) {
            Some(wins) => Cell::figure(wins, 56.0).toned(Tone::Good),
            None => Cell::figure(format!("{:.0}%", standing.progress() * 100.0), 56.0),
        };
        let row = Row::new([
            Cell::figure(place, 16.0).toned(Tone::Muted),
            name,
            Cell::figure(standing.best[0], 48.0),
            Cell::figure(standing.players, 56.0),
            score,
        ]);
        row.styled(if place == 1 { RowStyle::Current } else { RowStyle::Plain })
    });
    std::iter::once(heading.styled(RowStyle::Heading)).chain(teams).collect()
}
