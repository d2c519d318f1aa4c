//! The results as tables for a terminal.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use analysis::{GameStats, TeamStats, clock};
use comfy_table::{CellAlignment, Table, presets};
use indexmap::IndexMap;
use series::shown;
use world::Ending;

use super::{COUNTERS, GameResults, TIMED_LEVELS};

/// The spaces to the left and to the right of each cell.
const CELL_PADDING: (u16, u16) = (2, 0);
/// What stands in a cell that has no value.
const NO_VALUE: &str = "-";

/// One team's results in one game or more.
struct Results<'a> {
    name: &'a str,
    games: Vec<&'a TeamStats>,
    /// When it first reached each level in each game, by the game's clock.
    times_to_level: BTreeMap<u8, Vec<f64>>,
    wins: usize,
}

/// Prints each game, and the totals if there are several.
pub(super) fn print(games: &[GameResults], out: &mut impl Write) -> io::Result<()> {
    for game in games {
        print_game(game, out)?;
    }
    if games.len() > 1 {
        print_totals(games, out)?;
    }
    Ok(())
}

fn print_game(game: &GameResults, out: &mut impl Write) -> io::Result<()> {
    let title = title(&game.file, game.number);
    writeln!(out, "{title}: {}\n", outcome(&game.stats))?;

    let mut teams = results_by_name(std::slice::from_ref(game));
    teams.sort_by_key(|team| Reverse((team.wins, team.max_level())));

    let mut counts = table_of_counts(&["Team"], &teams);
    for team in &teams {
        counts.add_row([vec![shown(team.name)], team.counts(&teams)].concat());
    }
    print_table(counts, out)?;
    print_table(table_of_times("First at", &teams), out)
}

fn print_totals(games: &[GameResults], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "All {} games\n", games.len())?;
    print_table(table_of_games(games), out)?;

    let mut teams = results_by_name(games);
    teams.sort_by_key(|team| Reverse(team.wins));

    let mut counts = table_of_counts(&["Team", "Games", "Wins"], &teams);
    for team in &teams {
        let first_cells = vec![
            shown(team.name),
            team.games.len().to_string(),
            team.wins.to_string(),
        ];
        counts.add_row([first_cells, team.counts(&teams)].concat());
    }
    print_table(counts, out)?;
    print_table(table_of_times("Mean first at", &teams), out)
}

/// Returns words such as `no winner after 0:14.6 (server closed)`.
fn outcome(stats: &GameStats) -> String {
    let length = clock(stats.length());
    let mut words = match (&stats.winner, stats.ending) {
        (Some(winner), _) => format!("{} won after {length}", shown(winner)),
        // The line with the winner's name was lost to damage.
        (None, Some(Ending::Won)) => format!("an unknown team won after {length}"),
        (None, Some(ending)) => format!("no winner after {length} ({})", ending.label()),
        (None, None) => format!("no winner after {length}"),
    };
    if stats.times_estimated {
        words += " (times estimated: the log has no clock)";
    }
    words
}

/// Gathers the teams of some games by name, in the order in which they first appear.
fn results_by_name(games: &[GameResults]) -> Vec<Results<'_>> {
    let mut by_name = IndexMap::new();
    for game in games {
        for team in &game.stats.teams {
            let results = by_name.entry(&team.name).or_insert_with(|| Results {
                name: &team.name,
                games: Vec::new(),
                times_to_level: BTreeMap::new(),
                wins: 0,
            });
            results.games.push(team);
            for (level, seconds) in &team.seconds_to_level {
                let times = results.times_to_level.entry(*level).or_default();
                times.push(game.stats.on_game_clock(*seconds));
            }
            results.wins += usize::from(game.stats.is_winner(team));
        }
    }
    by_name.into_values().collect()
}

impl Results<'_> {
    fn max_level(&self) -> u8 {
        let levels = self.games.iter().map(|team| team.max_level);
        levels.max().unwrap_or(0)
    }

    /// Returns the cells for the highest level and for the sum of each counter.
    fn counts(&self, all_teams: &[Self]) -> Vec<String> {
        let mut cells = vec![self.max_level().to_string()];
        for counter in &COUNTERS {
            let sum: u64 = self.games.iter().copied().map(counter.of).sum();
            cells.push(sum.to_string());
        }
        if has_refusals(all_teams) {
            let refused = self.rituals_refused();
            cells.push(refused.map_or(NO_VALUE.to_owned(), |count| count.to_string()));
        }
        cells
    }

    /// Returns the sum over the games in which the side of the team's bots was recorded.
    fn rituals_refused(&self) -> Option<u64> {
        let counts = self.games.iter().filter_map(|team| team.rituals_refused);
        counts.reduce(u64::saturating_add)
    }

    /// Returns the mean over the games in which the team rose to the level.
    fn mean_seconds_to(&self, level: u8) -> Option<f64> {
        let times = self.times_to_level.get(&level)?;
        Some(times.iter().sum::<f64>() / times.len() as f64)
    }
}

fn table_of_games(games: &[GameResults]) -> Table {
    let mut table = Table::new();
    table.set_header(["Game", "Winner", "Length", "Ending"]);
    for game in games {
        let file_name = Path::new(&game.file).file_name().unwrap_or_default();
        let stats = &game.stats;
        table.add_row([
            title(&file_name.to_string_lossy(), game.number),
            shown(stats.winner.as_deref().unwrap_or(NO_VALUE)),
            clock(stats.length()),
            stats.ending.map_or(NO_VALUE.to_owned(), Ending::label),
        ]);
    }
    table
}

/// Returns a table with no rows yet, whose last headings are those of [`Results::counts`].
fn table_of_counts(first_headings: &[&str], teams: &[Results<'_>]) -> Table {
    let mut headings = first_headings.to_vec();
    headings.push("Level");
    headings.extend(COUNTERS.map(|counter| counter.heading));
    if has_refusals(teams) {
        headings.push("Rituals refused");
    }
    let mut table = Table::new();
    table.set_header(headings);
    table
}

fn has_refusals(teams: &[Results<'_>]) -> bool {
    teams.iter().any(|team| team.rituals_refused().is_some())
}

fn table_of_times(first_heading: &str, teams: &[Results<'_>]) -> Table {
    let mut headings = vec![first_heading.to_owned()];
    headings.extend(TIMED_LEVELS.map(|level| format!("Level {level}")));
    let mut table = Table::new();
    table.set_header(headings);
    for team in teams {
        let mut cells = vec![shown(team.name)];
        for level in TIMED_LEVELS {
            cells.push(match team.mean_seconds_to(level) {
                Some(seconds) => clock(seconds),
                None => NO_VALUE.to_owned(),
            });
        }
        table.add_row(cells);
    }
    table
}

/// Prints a table with no borders, its names to the left and its figures to the right.
fn print_table(mut table: Table, out: &mut impl Write) -> io::Result<()> {
    for column in table.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    writeln!(out, "{}\n", without_borders(table))
}

/// Returns a table's text, with only spaces between its columns.
pub fn without_borders(mut table: Table) -> String {
    table.load_style(presets::NOTHING);
    for column in table.column_iter_mut() {
        column.set_padding(CELL_PADDING);
    }
    table.trim_fmt()
}

fn title(file: &str, number: usize) -> String {
    format!("{}, game {number}", shown(file))
}
