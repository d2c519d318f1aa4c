//! A summary as words and tables, which each front only has to lay out.

use std::ops::RangeInclusive;

use analysis::clock;
use protocol::printable;
use serde::Serialize;
use world::Ending;

use crate::summary::count_games;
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
        let mut title = format!("Standings after {}", count_games(self.games));
        if self.ranked_by_levels > 0 {
            title += &format!(" ({} ranked by levels)", self.ranked_by_levels);
        }
        title
    }

    fn standings(&self) -> Table {
        let mut columns = vec![Column::text("Team")];
        let figures = [
            "Games",
            "Won",
            "Drawn",
            "Lost",
            "Score",
            "95% interval",
            "Rating",
        ];
        columns.extend(figures.map(Column::number));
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
        let mut columns = vec![Column::text("Team"), Column::text("Against")];
        columns.extend(["Games", "Score", "95% interval"].map(Column::number));
        columns.push(Column::text("Verdict"));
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
            title: "Head to head".to_owned(),
            columns,
            rows,
        }
    }

    fn level_times(&self) -> Table {
        let mut columns = vec![Column::text("Team")];
        for level in TIMED_LEVELS {
            columns.push(Column::number(&format!("Level {level}")));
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
            title: "Median ticks to each level (and the games that reached it)".to_owned(),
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
            return format!("{} won", shown(winner));
        }
        if self.teams().count() < 2 {
            return "no winner".to_owned();
        }
        match self.best_team() {
            Some(team) => format!("{} led on levels", shown(&team.name)),
            None => "draw".to_owned(),
        }
    }

    /// Returns the columns of [`Self::cells`].
    pub fn columns() -> [Column; 4] {
        [
            Column::text("Teams"),
            Column::text("Result"),
            Column::text("Ending"),
            Column::number("Length"),
        ]
    }

    /// Returns the game's row in a list of games.
    pub fn cells(&self) -> [String; 4] {
        let names: Vec<&str> = self.teams().map(|team| team.name.as_str()).collect();
        [
            shown(&names.join(" v ")),
            self.outcome(),
            self.stats.ending.map_or(NO_VALUE, Ending::label).to_owned(),
            clock(self.stats.length()),
        ]
    }
}

impl std::fmt::Display for Interval {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} to {}", percent(self.low), percent(self.high))
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}

/// Returns a team's or a file's name as it may be shown: short, and with no control characters.
pub fn shown(name: &str) -> String {
    printable(name.as_bytes(), MOST_NAME_CHARS)
}
