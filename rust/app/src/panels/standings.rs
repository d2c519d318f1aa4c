//! The end screen's table.

use analysis::standings;

use super::links::team_cell;
use super::{Cell, Row, RowStyle, Tone};
use crate::{App, ShownGame};

/// Where a tally is kept, it takes the place of the progress.
pub fn final_standings(app: &App, game: &ShownGame) -> Vec<Row> {
    let heading = Row::new([
        Cell::new("").wide(16.0),
        Cell::new("Team"),
        Cell::figure("Level", 48.0),
        Cell::figure("Players", 56.0),
        Cell::figure(
            if app.shows_tally() {
                "Wins"
            } else {
                "Progress"
            },
            56.0,
        ),
    ]);
    let teams = standings(game.playback.world())
        .into_iter()
        .zip(1..)
        .map(|(standing, place)| {
            let name = team_cell(game, standing.team);
            let score = match super::tally(app, &game.playback.world().team(standing.team).name) {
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
            row.styled(if place == 1 {
                RowStyle::Current
            } else {
                RowStyle::Plain
            })
        });
    std::iter::once(heading.styled(RowStyle::Heading))
        .chain(teams)
        .collect()
}
