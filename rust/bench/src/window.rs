//! Times the exported window, by running the viewer's own benchmark class inside it.

use std::ffi::OsStr;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::table::Table;

/// Whether the engine draws its frames.
#[derive(Clone, Copy, strum::Display)]
pub enum Drawing {
    /// It draws on a virtual screen, so with software GL.
    Drawn,
    /// It draws nothing, so a frame costs only the viewer's own work.
    Headless,
}

/// One figure that the engine printed.
pub struct Measurement {
    pub what: String,
    pub value: f64,
}

/// Times frames while a recording is played, scrubbed and inspected.
pub fn time_replay(table: &mut Table, recording: &Path) -> io::Result<()> {
    for drawing in [Drawing::Drawn, Drawing::Headless] {
        for figure in run_in_engine(drawing, "ZAPPY_BENCH_FILE", recording.as_os_str())? {
            table.add(&format!("{drawing}: {}", figure.what), figure.value);
        }
    }
    Ok(())
}

/// Runs the class `EngineBench`, which learns what to time from one environment variable.
pub fn run_in_engine(
    drawing: Drawing,
    variable: &str,
    value: &OsStr,
) -> io::Result<Vec<Measurement>> {
    let mut engine = Command::new("scripts/in-engine.sh");
    engine.args(["EngineBench", "1280x720"]);
    if let Drawing::Headless = drawing {
        engine.arg("--headless");
    }
    let output = engine
        .env(variable, value)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err(io::Error::other("the window's benchmark failed"));
    }
    let printed = String::from_utf8_lossy(&output.stdout);
    Ok(printed.lines().filter_map(parse_figure).collect())
}

/// A figure's line is the word `figure`, what was measured and the value, with tabs between.
fn parse_figure(line: &str) -> Option<Measurement> {
    let (what, value) = line.strip_prefix("figure\t")?.split_once('\t')?;
    Some(Measurement {
        what: what.to_owned(),
        value: value.parse().ok()?,
    })
}
