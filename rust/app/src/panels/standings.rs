//! The table of the results: one game's teams, or all the teams of a tournament.

use analysis::{fitted_name, standings};
use geometry::TeamLook;
use words::tr;

use super::links::team_cell;
use super::{Cell, Icon, Row, RowStyle, Tone};
use crate::{App, ShownGame};

/// The room for a team's name in a tournament's table, in ems.
const TOURNAMENT_NAME_EMS: f32 = 12.0;

// The columns' widths, in pixels.
const PLACE_WIDTH: f32 = 20.0;
const LEVEL_WIDTH: f32 = 40.0;
const FIGURE_WIDTH: f32 = 52.0;

/// Returns how many games a team has won on this server, while [wins are shown](App::shows_wins).
pub fn wins(app: &App, team_name: &str) -> Option<u32> {
    if !app.shows_wins() {
        return None;
    }
    Some(app.games.tournament.record_of(team_name).wins)
}

/// Lists the teams from the first to the last. In a tournament, these are all that have played.
pub fn final_standings(app: &App, game: &ShownGame) -> Vec<Row> {
    if app.shows_wins() || app.awaits_players() {
        tournament_standings(app, game)
    } else {
        game_standings(game)
    }
}

fn header(figures: Vec<Cell>) -> Row {
    let mut cells = vec![
        Cell::default().wide(PLACE_WIDTH),
        Cell::new(tr!("column-team")),
    ];
    cells.extend(figures);
    Row::new(cells).styled(RowStyle::Heading)
}

fn place_cell(place: usize) -> Cell {
    Cell::figure(place, PLACE_WIDTH).toned(Tone::Muted)
}

fn game_standings(game: &ShownGame) -> Vec<Row> {
    let mut rows = vec![header(vec![
        Cell::figure(tr!("score-level"), LEVEL_WIDTH),
        Cell::figure(tr!("column-players"), FIGURE_WIDTH),
        Cell::figure(tr!("column-progress"), FIGURE_WIDTH),
    ])];
    for (place, standing) in (1..).zip(standings(game.playback.world())) {
        let percent = (standing.progress() * 100.0).round() as u32;
        let mut row = Row::new([
            place_cell(place),
            team_cell(game, standing.team),
            Cell::figure(standing.best[0], LEVEL_WIDTH),
            Cell::figure(standing.players, FIGURE_WIDTH),
            Cell::figure(tr!("results-percent", percent = percent), FIGURE_WIDTH),
        ]);
        if game.playback.world().winner() == Some(standing.team) {
            row.style = RowStyle::Current;
        }
        rows.push(row);
    }
    rows
}

/// Equal records share a place. The teams of the game on show are highlighted.
fn tournament_standings(app: &App, game: &ShownGame) -> Vec<Row> {
    let tournament = &app.games.tournament;
    let contenders = game.playback.world().contenders();
    let playing: Vec<_> = contenders.map(|(_, team)| team.name.clone()).collect();
    let names = tournament.ranking(&playing);
    let is_everyone_playing = names.len() == playing.len();

    let mut rows = vec![header(vec![
        Cell::figure(tr!("column-played"), FIGURE_WIDTH),
        Cell::figure(tr!("column-wins"), FIGURE_WIDTH),
    ])];
    for name in &names {
        let record = tournament.record_of(name);
        let teams_ahead =
            names.partition_point(|other| tournament.record_of(other).rank() < record.rank());
        let fitted = fitted_name(name, names.iter().map(|name| &**name), TOURNAMENT_NAME_EMS);
        let mut row = Row::new([
            place_cell(teams_ahead + 1),
            Cell::new(fitted).with(Icon::Team(look_of(app, game, name))),
            Cell::figure(record.played, FIGURE_WIDTH),
            Cell::figure(record.wins, FIGURE_WIDTH).toned(Tone::Good),
        ]);
        if !is_everyone_playing && playing.contains(name) {
            row.style = RowStyle::Current;
        }
        rows.push(row);
    }
    rows
}

/// Returns a team's look in the game on show, or else the one that it had before.
fn look_of(app: &App, game: &ShownGame, name: &str) -> TeamLook {
    let index = game.history().index();
    if let Some(place) = index.teams.iter().position(|other| **other == *name)
        && let Some(look) = game.looks.get(place)
    {
        return *look;
    }
    let known = app
        .games
        .known_looks
        .iter()
        .find(|known| known.name == name);
    known.map_or(TeamLook::UNKNOWN, |known| known.look)
}
