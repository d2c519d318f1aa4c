//! The results as tables for a terminal.

use std::io::{self, Write};

use analysis::{TeamStats, clock};
use protocol::printable;
use unicode_width::UnicodeWidthStr;

use super::{COUNTERS, Game, TIMED_LEVELS};

fn name(text: &str) -> String {
    printable(text.as_bytes(), 200)
}

pub(super) fn print_game(
    Game { file, game, stats }: &Game,
    out: &mut impl Write,
) -> io::Result<()> {
    let result = stats
        .winner
        .as_ref()
        .map_or("no winner".to_owned(), |winner| {
            format!("{} won", name(winner))
        });
    let estimated = if stats.times_estimated {
        " (times estimated: the log has no clock)"
    } else {
        ""
    };
    writeln!(
        out,
        "{}, game {game}: {result} after {}{estimated}\n",
        name(file),
        clock(stats.seconds)
    )?;
    let mut teams: Vec<_> = stats.teams.iter().collect();
    teams.sort_by_key(|team| std::cmp::Reverse((stats.is_winner(team), team.max_level)));
    let counts = |team: &TeamStats| {
        row(
            &team.name,
            [u64::from(team.max_level)]
                .into_iter()
                .chain(COUNTERS.map(|it| it.2(team))),
        )
    };
    print_table(
        row("Team", ["Level"].into_iter().chain(COUNTERS.map(|it| it.1))),
        teams.iter().copied().map(counts),
        out,
    )?;
    let times = |team: &TeamStats| {
        row(
            &team.name,
            TIMED_LEVELS.map(|level| time(team.seconds_to_level.get(&level).copied())),
        )
    };
    print_table(
        row(
            "First at",
            TIMED_LEVELS.map(|level| format!("Level {level}")),
        ),
        teams.into_iter().map(times),
        out,
    )
}

pub(super) fn print_totals(games: &[Game], out: &mut impl Write) -> io::Result<()> {
    let mut by_name = indexmap::IndexMap::<&str, Vec<(&TeamStats, bool)>>::new();
    for Game { stats, .. } in games {
        for team in &stats.teams {
            by_name
                .entry(&team.name)
                .or_default()
                .push((team, stats.is_winner(team)));
        }
    }
    writeln!(out, "All {} games\n", games.len())?;
    let results = games.iter().map(|Game { file, game, stats }| {
        let file = std::path::Path::new(file)
            .file_name()
            .unwrap_or_default()
            .display();
        row(
            &format!("{file}, game {game}"),
            [
                stats.winner.as_deref().map_or("-".to_owned(), name),
                clock(stats.seconds),
            ]
            .into_iter(),
        )
    });
    print_table(row("Game", ["Winner", "Length"].into_iter()), results, out)?;
    let wins = |games: &[(&TeamStats, bool)]| games.iter().filter(|(_, won)| *won).count() as u64;
    by_name.sort_by_cached_key(|_, games| std::cmp::Reverse(wins(games)));
    let totals = by_name.iter().map(|(name, games)| {
        let level = games
            .iter()
            .map(|(team, _)| team.max_level)
            .max()
            .unwrap_or(0);
        let sums = COUNTERS.map(|(.., count)| games.iter().map(|(team, _)| count(team)).sum());
        row(
            name,
            [games.len() as u64, wins(games), level.into()]
                .into_iter()
                .chain(sums),
        )
    });
    print_table(
        row(
            "Team",
            ["Games", "Wins", "Level"]
                .into_iter()
                .chain(COUNTERS.map(|it| it.1)),
        ),
        totals,
        out,
    )?;
    let means = by_name.iter().map(|(name, games)| {
        let mean = |level| {
            let times: Vec<f64> = games
                .iter()
                .filter_map(|(team, _)| team.seconds_to_level.get(&level).copied())
                .collect();
            time((!times.is_empty()).then(|| times.iter().sum::<f64>() / times.len() as f64))
        };
        row(name, TIMED_LEVELS.map(mean))
    });
    print_table(
        row(
            "Mean first at",
            TIMED_LEVELS.map(|level| format!("Level {level}")),
        ),
        means,
        out,
    )
}

fn time(seconds: Option<f64>) -> String {
    seconds.map_or("-".to_owned(), clock)
}

fn row(first: &str, rest: impl Iterator<Item: ToString>) -> Vec<String> {
    std::iter::once(name(first))
        .chain(rest.map(|cell| cell.to_string()))
        .collect()
}

/// Names to the left and figures to the right.
fn print_table(
    heading: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let rows: Vec<_> = std::iter::once(heading).chain(rows).collect();
    let widths: Vec<_> = (0..rows[0].len())
        .map(|column| {
            rows.iter()
                .map(|row| row[column].width())
                .max()
                .unwrap_or(0)
        })
        .collect();
    for row in &rows {
        write!(
            out,
            "  {}{}",
            row[0],
            " ".repeat(widths[0] - row[0].width())
        )?;
        row.iter()
            .zip(&widths)
            .skip(1)
            .try_for_each(|(cell, width)| {
                write!(out, "  {}{cell}", " ".repeat(width - cell.width()))
            })?;
        writeln!(out)?;
    }
    writeln!(out)
}
