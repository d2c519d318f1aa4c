//! The end screen, and the screen between two games of a tournament.

use geometry::Color;
use words::tr;

use super::lead::last_lead;
use super::links::name_within;
use super::{Row, final_standings};
use crate::{App, ShownGame};

/// The room for the winner's name, in ems.
const NAME_EMS: f32 = 8.4;

/// With more rows than this, the standings take the chart's room.
const MOST_ROWS_BESIDE_CHART: usize = 5;

/// What stands in the scoreboard's place while [results show](App::shows_results).
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// The winner's name, or what there is instead. It is plain text and never markup.
    pub title: String,
    /// The colour of the title, and of the crown.
    pub color: Color,
    /// Whether a crown stands over the title.
    pub has_winner: bool,
    /// How long the game took, and who led if it was cut short. It may have two lines.
    pub subtitle: String,
    /// The standings, under their header.
    pub standings: Vec<Row>,
    /// Whether the chart of the teams' levels shows under the standings.
    pub shows_race: bool,
}

/// Returns the results at the playhead.
pub fn results(app: &App, game: &ShownGame) -> Results {
    let standings = final_standings(app, game);
    let mut results = Results {
        title: String::new(),
        color: Color::ONE,
        has_winner: false,
        subtitle: String::new(),
        shows_race: standings.len() <= MOST_ROWS_BESIDE_CHART,
        standings,
    };

    let winner = game.playback.world().winner();
    if winner.is_some() {
        results.title = name_within(game, winner, NAME_EMS);
        results.color = game.look(winner).on_dark();
        results.has_winner = true;
        results.subtitle = tr!("results-won-after", time = game.clock());
    } else if app.awaits_players() {
        results.title = tr!("results-next-game", number = app.games.shown_number());
        results.subtitle = tr!("results-so-far", games = app.games.tournament.games);
        results.shows_race = false;
    } else {
        results.title = tr!("results-cut-short");
        let mut lines = vec![tr!("results-no-winner-after", time = game.clock())];
        lines.extend(last_lead(game));
        results.subtitle = lines.join("\n");
    }
    results
}
