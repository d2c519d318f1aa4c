//! The start menu's rows for a folder of games, such as a series writes.

use analysis::clock;
use series::{PlayedGame, Summary, shown};
use words::tr;

use super::LENGTH_WIDTH;
use crate::panels::{Cell, Row, Tone};

const RESULTS_WIDTH: f32 = 88.0;
const INTERVAL_WIDTH: f32 = 124.0;
const RATING_WIDTH: f32 = 52.0;
const FILE_WIDTH: f32 = 156.0;

/// Returns the verdict and a row for each team, down to the heading of the games.
pub(super) fn standings(summary: &Summary) -> Vec<Row> {
    if !summary.is_worth_showing() {
        return Vec::new();
    }
    let tone = match summary.best {
        Some(_) => Tone::Good,
        None => Tone::Warning,
    };
    let mut rows = vec![
        Row::heading(&summary.title()),
        Row::text_in(summary.word_verdict(), tone),
    ];

    let headings = team_cells([
        tr!("folder-team"),
        tr!("folder-results"),
        tr!("folder-interval"),
        tr!("folder-rating"),
    ]);
    rows.push(Row::new(headings.map(|cell| cell.toned(Tone::Muted))));
    for team in &summary.teams {
        rows.push(Row::new(team_cells([
            shown(&team.name),
            format!("{}-{}-{}", team.wins, team.draws, team.losses),
            team.interval.to_string(),
            team.shown_rating(),
        ])));
    }
    rows.push(Row::heading(&tr!("folder-games")));
    rows
}

/// Returns the row of one game.
pub(super) fn game(file_name: &str, game: &PlayedGame) -> Row {
    let tone = match game.stats.winner {
        Some(_) => Tone::Good,
        None => Tone::Muted,
    };
    Row::new([
        Cell::new(file_name).wide(FILE_WIDTH),
        Cell::new(game.outcome()).toned(tone),
        Cell::figure(clock(game.stats.length()), LENGTH_WIDTH),
    ])
}

fn team_cells([team, results, interval, rating]: [String; 4]) -> [Cell; 4] {
    [
        Cell::new(team),
        Cell::figure(results, RESULTS_WIDTH),
        Cell::figure(interval, INTERVAL_WIDTH),
        Cell::figure(rating, RATING_WIDTH),
    ]
}
