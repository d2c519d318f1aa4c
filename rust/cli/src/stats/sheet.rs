//! The results as CSV.

use analysis::TeamStats;
use protocol::printable;

use super::{COUNTERS, GameResults, TIMED_LEVELS};
use crate::Failure;

const MAX_CELL_CHARS: usize = 4096;

/// Returns a heading, and one row for each team of each game.
pub(super) fn csv(games: &[GameResults]) -> Result<Vec<u8>, Failure> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(heading())?;
    for game in games {
        for team in &game.stats.teams {
            writer.write_record(row(game, team))?;
        }
    }
    Ok(writer.into_inner()?)
}

/// Scripts count these columns, so a new one goes at the end.
fn heading() -> Vec<String> {
    let first = ["file", "game", "team", "won", "seconds", "max_level"];
    let mut cells = first.map(str::to_owned).to_vec();
    for counter in &COUNTERS {
        cells.push(counter.key.to_owned());
    }
    for level in TIMED_LEVELS {
        cells.push(format!("seconds_to_level_{level}"));
    }
    cells.push("ending".to_owned());
    cells.push("rituals_refused".to_owned());
    cells
}

fn row(game: &GameResults, team: &TeamStats) -> Vec<String> {
    let mut cells = vec![
        as_text(&game.file),
        game.number.to_string(),
        as_text(&team.name),
        u8::from(game.stats.is_winner(team)).to_string(),
        game.stats.seconds.to_string(),
        team.max_level.to_string(),
    ];
    for counter in &COUNTERS {
        cells.push((counter.of)(team).to_string());
    }
    for level in TIMED_LEVELS {
        cells.push(or_blank(team.seconds_to_level.get(&level)));
    }
    cells.push(or_blank(game.stats.ending));
    cells.push(or_blank(team.rituals_refused));
    cells
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Keeps a spreadsheet from taking text for a formula, also one that splits cells at semicolons.
fn as_text(text: &str) -> String {
    let mut parts = Vec::new();
    for part in printable(text.as_bytes(), MAX_CELL_CHARS).split(';') {
        let start = part.trim_start_matches([' ', '"']);
        if start.starts_with(['=', '+', '-', '@']) {
            parts.push(format!("'{part}"));
        } else {
            parts.push(part.to_owned());
        }
    }
    parts.join(";")
}
