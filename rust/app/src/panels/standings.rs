//! The end screen's table, and the games that each team has won.

use analysis::{Standing, standings};

use super::links::team_cell;
use super::{Cell, Row, RowStyle, Tone};
use crate::{App, ShownGame};

// The columns' widths, in pixels.
const PLACE_WIDTH: f32 = 16.0;
const LEVEL_WIDTH: f32 = 48.0;
const FIGURE_WIDTH: f32 = 56.0;

/// Returns how many games a team has won on this server, while [wins are shown](App::shows_wins).
pub fn wins(app: &App, team_name: &str) -> Option<u32> {
    if !app.shows_wins() {
        return None;
    }
    Some(app.games.wins.get(team_name).copied().unwrap_or(0))
}

/// Lists the teams from the first to the last. In a series, wins take the place of progress.
pub fn final_standings(app: &App, game: &ShownGame) -> Vec<Row> {
    let score_title = if app.shows_wins() { "Wins" } else { "Progress" };
    let header = Row::new([
        Cell::default().wide(PLACE_WIDTH),
        Cell::new("Team"),
        Cell::figure("Level", LEVEL_WIDTH),
        Cell::figure("Players", FIGURE_WIDTH),
        Cell::figure(score_title, FIGURE_WIDTH),
    ]);

    let mut rows = vec![header.styled(RowStyle::Heading)];
    for (place, standing) in (1..).zip(standings(game.playback.world())) {
        let row = Row::new([
            Cell::figure(place, PLACE_WIDTH).toned(Tone::Muted),
            team_cell(game, standing.team),
            Cell::figure(standing.best[0], LEVEL_WIDTH),
            Cell::figure(standing.players, FIGURE_WIDTH),
            score_cell(app, game, &standing),
        ]);
        let style = if place == 1 {
            RowStyle::Current
        } else {
            RowStyle::Plain
        };
        rows.push(row.styled(style));
    }
    rows
}

fn score_cell(app: &App, game: &ShownGame, standing: &Standing) -> Cell {
    let team = game.playback.world().team(standing.team);
    if let Some(wins) = wins(app, &team.name) {
        return Cell::figure(wins, FIGURE_WIDTH).toned(Tone::Good);
    }
    let percent = standing.progress() * 100.0;
    Cell::figure(format!("{percent:.0}%"), FIGURE_WIDTH)
}
