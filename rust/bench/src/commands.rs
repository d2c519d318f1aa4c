//! Features timed from outside: the command's verbs, and the exported window.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::games::{received, serve};
use crate::{Table, timed};

/// The quickest of a few runs of a shell command, in which `$1` is the recording.
fn shell(script: &str, recording: &Path, runs: usize) -> io::Result<f64> {
    let run = |_| {
        let mut shell = Command::new("sh");
        let (milliseconds, status) = timed(|| {
            shell
                .args(["-c", script, "sh"])
                .arg(recording)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
        });
        if status?.success() {
            Ok(milliseconds)
        } else {
            Err(io::Error::other(format!("{script} failed")))
        }
    };
    Ok((0..runs)
        .map(run)
        .collect::<io::Result<Vec<_>>>()?
        .into_iter()
        .fold(f64::INFINITY, f64::min))
}

pub fn time_verbs(table: &mut Table, recording: &Path) -> io::Result<()> {
    table.add(
        "Command: `zstdcat` into `wc -w`, to compare, ms",
        shell("zstdcat \"$1\" | wc -w", recording, 3)?,
    );
    for verb in ["state", "check", "stats"] {
        table.add(
            &format!("Command: `{verb}`, ms"),
            shell(&format!("dist/zappy_gui {verb} \"$1\""), recording, 3)?,
        );
    }
    table.add(
        "Command: `state --line 1000`, ms",
        shell("dist/zappy_gui state --line 1000 \"$1\"", recording, 3)?,
    );
    let game = received(recording)?;
    let port = serve(move |out| out.write_all(&game))?;
    table.add(
        "Command: `record` it all at once, ms",
        shell(
            &format!("dist/zappy_gui record -p {port} -o \"$1.again\""),
            recording,
            1,
        )?,
    );
    table.add(
        "Command: `render` a picture, ms",
        shell("dist/zappy_gui render \"$1\" -o \"$1.png\"", recording, 1)?,
    );
    Ok(())
}

pub fn time_window(table: &mut Table, recording: &Path) -> io::Result<()> {
    for (name, arguments) in [("Window", &[][..]), ("Headless", &["--headless"])] {
        let mut engine = Command::new("scripts/in-engine.sh");
        let output = engine
            .args(["EngineBench", "1280x720"])
            .args(arguments)
            .env("ZAPPY_BENCH_FILE", recording)
            .stderr(Stdio::inherit())
            .output()?;
        if !output.status.success() {
            return Err(io::Error::other("the window's benchmark failed"));
        }
        for line in String::from_utf8_lossy(&output.stdout).lines() {
            let Some((what, value)) = line
                .strip_prefix("figure\t")
                .and_then(|figure| figure.split_once('\t'))
            else {
                continue;
            };
            table.add(
                &format!("{name}: {what}"),
                value.parse().map_err(io::Error::other)?,
            );
        }
    }
    Ok(())
}
