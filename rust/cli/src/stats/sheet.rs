//! The results as CSV.

use protocol::printable;

use super::{COUNTERS, Game, TIMED_LEVELS};
use crate::Failure;

pub(super) fn csv(games: &[Game]) -> Result<Vec<u8>, Failure> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let fixed = ["file", "game", "team", "won", "seconds", "max_level"]
        .into_iter()
        .chain(COUNTERS.map(|it| it.0));
    writer.write_record(
        fixed
            .map(str::to_owned)
            .chain(TIMED_LEVELS.map(|level| format!("seconds_to_level_{level}"))),
    )?;
    for Game { file, game, stats } in games {
        for team in &stats.teams {
            let won = u8::from(stats.is_winner(team));
            let fixed = [
                inert(file),
                game.to_string(),
                inert(&team.name),
                won.to_string(),
                stats.seconds.to_string(),
            ];
            let counts = [u64::from(team.max_level)]
                .into_iter()
                .chain(COUNTERS.map(|it| it.2(team)))
                .map(|it| it.to_string());
            let times = TIMED_LEVELS.map(|level| {
                team.seconds_to_level
                    .get(&level)
                    .map_or_else(String::new, f64::to_string)
            });
            writer.write_record(fixed.into_iter().chain(counts).chain(times))?;
        }
    }
    Ok(writer.into_inner()?)
}

/// Keeps a spreadsheet from taking text for a formula, also one that splits cells at semicolons.
fn inert(text: &str) -> String {
    let guard = |part: &str| match part
        .trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@'])
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    printable(text.as_bytes(), 4096)
        .split(';')
        .map(guard)
        .collect::<Vec<_>>()
        .join(";")
}
