//! A summary as words and tables, which each front only has to lay out.

use std::ops::RangeInclusive;

use analysis::clock;
use protocol::printable;
use serde::Serialize;
use words::{decimal, tr};
use world::Ending;

use crate::{Interval, PlayedGame, Summary, TeamSummary};

const MOST_NAME_CHARS: usize = 200;
/// The levels that a team can rise to.
const TIMED_LEVELS: RangeInclusive<u8> = 2..=8;
/// What stands in a cell that has no value.
const NO_VALUE: &str = "-";

/// Rows of plain text under a title.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// What the table shows.
    pub title: String,
    /// Its columns.
    pub columns: Vec<Column>,
    /// Its rows, each with a cell for every column.
    pub rows: Vec<Vec<String>>,
}

/// One column of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Column {
    /// The words above it.
    pub heading: String,
    /// Whether it holds figures, which line up on the right.
    pub is_number: bool,
}

impl Column {
    /// Makes a column of words.
    pub fn text(heading: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            is_number: false,
        }
    }

    /// Makes a column of figures.
    pub fn number(heading: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            is_number: true,
        }
    }
}

impl Summary {
    /// Returns the standings, each two teams' results if there are several such, and the times.
    pub fn tables(&self) -> Vec<Table> {
        let mut tables = vec![self.standings()];
        if self.matchups.len() > 1 {
            tables.push(self.head_to_head());
        }
        tables.push(self.level_times());
        tables
    }

    /// Returns whether there are games enough to have standings: one game has only its result.
    pub fn is_worth_showing(&self) -> bool {
        self.games > 1
    }

    /// Returns the heading of the standings, such as `Standings after 200 games`.
    pub fn title(&self) -> String {
        let title = tr!("series-title", games = self.games);
        if self.ranked_by_levels == 0 {
            return title;
        }
        tr!(
            "series-title-with-levels",
            title = title,
            games = self.ranked_by_levels
        )
    }

    fn standings(&self) -> Table {
        let mut columns = vec![Column::text(&tr!("column-team"))];
        let figures = [
            tr!("column-games"),
            tr!("column-won"),
            tr!("column-drawn"),
            tr!("column-lost"),
            tr!("column-score"),
            tr!("column-interval"),
            tr!("column-rating"),
        ];
        columns.extend(figures.map(|heading| Column::number(&heading)));
        let mut rows = Vec::new();
        for team in &self.teams {
            rows.push(vec![
                shown(&team.name),
                team.games.to_string(),
                team.wins.to_string(),
                team.draws.to_string(),
                team.losses.to_string(),
                percent(team.score),
                team.interval.to_string(),
                team.shown_rating(),
            ]);
        }
        Table {
            title: self.title(),
            columns,
            rows,
        }
    }

    fn head_to_head(&self) -> Table {
        let mut columns = vec![
            Column::text(&tr!("column-team")),
            Column::text(&tr!("column-against")),
        ];
        columns.extend(
            [
                tr!("column-games"),
                tr!("column-score"),
                tr!("column-interval"),
            ]
            .map(|heading| Column::number(&heading)),
        );
        columns.push(Column::text(&tr!("column-verdict")));
        let mut rows = Vec::new();
        for matchup in &self.matchups {
            rows.push(vec![
                shown(&matchup.team),
                shown(&matchup.opponent),
                matchup.games.to_string(),
                percent(matchup.score),
                matchup.interval.to_string(),
                matchup.verdict(),
            ]);
        }
        Table {
            title: tr!("series-head-to-head"),
            columns,
            rows,
        }
    }

    fn level_times(&self) -> Table {
        let mut columns = vec![Column::text(&tr!("column-team"))];
        for level in TIMED_LEVELS {
            columns.push(Column::number(&tr!("column-level", level = level)));
        }
        let mut rows = Vec::new();
        for team in &self.teams {
            let mut cells = vec![shown(&team.name)];
            for level in TIMED_LEVELS {
                cells.push(match team.levels.get(&level) {
                    Some(time) => format!("{} ({})", time.median_ticks, time.games),
                    None => NO_VALUE.to_owned(),
                });
            }
            rows.push(cells);
        }
        Table {
            title: tr!("series-level-times"),
            columns,
            rows,
        }
    }
}

impl TeamSummary {
    /// Returns the rating as a whole number with its sign.
    pub fn shown_rating(&self) -> String {
        format!("{:+}", self.rating.round() as i64)
    }
}

impl PlayedGame {
    /// Returns words such as `red won`, `red led on levels` or `draw`.
    pub fn outcome(&self) -> String {
        if let Some(winner) = &self.stats.winner {
            return tr!("outcome-won", team = shown(winner));
        }
        if self.teams().count() < 2 {
            return tr!("outcome-no-winner");
        }
        match self.best_team() {
            Some(team) => tr!("outcome-led", team = shown(&team.name)),
            None => tr!("outcome-draw"),
        }
    }

    /// Returns the columns of [`Self::cells`].
    pub fn columns() -> [Column; 4] {
        [
            Column::text(&tr!("column-teams")),
            Column::text(&tr!("column-result")),
            Column::text(&tr!("column-ending")),
            Column::number(&tr!("column-length")),
        ]
    }

    /// Returns the game's row in a list of games.
    pub fn cells(&self) -> [String; 4] {
        let names: Vec<&str> = self.teams().map(|team| team.name.as_str()).collect();
        [
            shown(&names.join(&tr!("teams-separator"))),
            self.outcome(),
            self.stats.ending.map_or(NO_VALUE.to_owned(), Ending::label),
            clock(self.stats.length()),
        ]
    }
}

impl std::fmt::Display for Interval {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&tr!(
            "interval",
            low = percent(self.low),
            high = percent(self.high)
        ))
    }
}

fn percent(share: f64) -> String {
    tr!("percent", number = decimal(share * 100.0, 1))
}

/// Returns a team's or a file's name as it may be shown: short, and with no control characters.
pub fn shown(name: &str) -> String {
    printable(name.as_bytes(), MOST_NAME_CHARS)
}
