//! Times the command's verbs, from the start of the process to its end.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::games::server_bytes;
use crate::servers::{WINNING_LINE, serve};
use crate::table::Table;

/// The quickest of this many runs counts, where a verb can be repeated.
const RUNS: usize = 3;

/// Adds a row for each timed verb of `dist/zappy_gui`, which must have been built. It leaves a
/// second recording, a web page and a picture beside `recording`.
pub fn time_verbs(table: &mut Table, recording: &Path) -> io::Result<()> {
    let comparison = quickest(RUNS, r#"zstdcat "$1" | wc -w"#, recording)?;
    table.add(
        "Command: `zstdcat` into `wc -w`, to compare, ms",
        comparison,
    );

    for verb in ["state", "check", "stats", "state --line 1000"] {
        time_verb(table, verb, recording)?;
    }

    let game = server_bytes(recording)?;
    let port = serve(move |out: &mut dyn Write| {
        out.write_all(&game)?;
        out.write_all(WINNING_LINE)
    })?;
    let record = format!(r#"dist/zappy_gui record -p {port} -o "$1.again""#);
    table.add(
        "Command: `record` it all at once, ms",
        quickest(1, &record, recording)?,
    );

    let share = r#"dist/zappy_gui share "$1" -o "$1.html""#;
    table.add("Command: `share`, ms", quickest(1, share, recording)?);
    let page_bytes = recording.with_added_extension("html").metadata()?.len();
    let added_bytes = page_bytes as f64 - recording.metadata()?.len() as f64;
    table.add(
        "Command: `share`, MB more than the recording",
        added_bytes / 1e6,
    );

    let render = r#"dist/zappy_gui render "$1" -o "$1.png" --force"#;
    table.add(
        "Command: `render` a picture, ms",
        quickest(RUNS, render, recording)?,
    );
    Ok(())
}

/// Adds a row for a verb, with its options, that only reads `recording`.
pub fn time_verb(table: &mut Table, verb: &str, recording: &Path) -> io::Result<()> {
    let milliseconds = quickest(RUNS, &format!(r#"dist/zappy_gui {verb} "$1""#), recording)?;
    table.add(&format!("Command: `{verb}`, ms"), milliseconds);
    Ok(())
}

/// Returns the milliseconds of the quickest run of a shell script, in which `$1` is the recording.
fn quickest(runs: usize, script: &str, recording: &Path) -> io::Result<f64> {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh"]).arg(recording);
    shell.stdout(Stdio::null()).stderr(Stdio::null());

    let mut quickest_seconds = f64::INFINITY;
    for _ in 0..runs {
        let started = Instant::now();
        if !shell.status()?.success() {
            return Err(io::Error::other(format!("{script} failed")));
        }
        quickest_seconds = quickest_seconds.min(started.elapsed().as_secs_f64());
    }
    Ok(quickest_seconds * 1000.0)
}
