//! `zappy_gui check`: gathers findings from a file or a server.

mod judged;
mod print;
mod server;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use crate::arguments::Check;
use crate::{Failure, input};
use judged::JudgedGame;
use print::Verdict;

/// Prints the findings. The status is 1 if any of them is an error.
pub fn run(options: &Check, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let mut verdict = Verdict::default();
    if let Some(file) = &options.file {
        verdict.source = file.display().to_string();
        check_file(file, options.game, &mut verdict)?;
    } else if let Some(address) = options.server.address() {
        verdict.source = address.to_string();
        server::check(&address, options, &mut verdict)
            .map_err(|failure| format!("{address}: {failure}"))?;
    }

    let printed = if options.json {
        crate::print_json(serde_json::to_string_pretty(&verdict.as_json()))
    } else {
        verdict.print(out).map_err(Failure::from)
    };
    crate::verdict(printed, verdict.has_errors())
}

fn check_file(file: &Path, game: Option<usize>, verdict: &mut Verdict) -> Result<(), Failure> {
    input::each_game(file, game, |start, game: JudgedGame| {
        if let Some(ending) = game.ending {
            let note = format!("game {}: {}", start.number, ending.explanation());
            verdict.notes.push(note);
        }
        verdict.add(start, &game.into_findings());
    })
}
