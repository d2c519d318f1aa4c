//! Measures how memory grows over an hour of a crowded, fast game, with no engine.

use std::io;
use std::path::Path;

use crate::crates::{connect, wait_until};
use crate::games::{SIZES, server_bytes, write_recording};
use crate::servers::serve;
use crate::table::Table;

/// The largest recording, sent this many times over, has the lines of an hour at 500 ticks a second.
const ROUNDS: u32 = 17;

const ROUNDS_BETWEEN_FIGURES: usize = 3;

/// Returns this process's resident memory, less the mock server's copy of the game, with one column
/// for every few rounds. The recording that is sent is written into `folder`.
pub fn measure_memory(folder: &Path) -> io::Result<Table> {
    let [.., largest] = &SIZES;
    let recording = folder.join("hour.zappy");
    write_recording(&recording, largest)?;
    let game = server_bytes(&recording)?;
    let server_own_bytes = game.len() as u64;

    let port = serve(move |out| {
        out.write_all(&game)?;
        // Later rounds go on with the same game, so they leave out its opening.
        let first_join = memchr::memmem::find(&game, b"pnw ").unwrap_or(0);
        for _ in 1..ROUNDS {
            out.write_all(&game[first_join..])?;
        }
        Ok(())
    })?;

    let mut viewer = connect(port);
    let mut table = Table::default();
    for round in (1..ROUNDS).step_by(ROUNDS_BETWEEN_FIGURES) {
        let lines = round * largest.lines as u32;
        wait_until(&mut viewer, |app| {
            app.playback()
                .is_some_and(|playback| playback.now().line >= lines)
        });
        let viewer_bytes = resident_bytes()?.saturating_sub(server_own_bytes);
        table.start_column(&format!("{} million lines", lines / 1_000_000));
        table.add("Memory, MB", (viewer_bytes >> 20) as f64);
    }
    Ok(table)
}

fn resident_bytes() -> io::Result<u64> {
    let process = procfs::process::Process::myself().map_err(io::Error::other)?;
    let memory = process.statm().map_err(io::Error::other)?;
    Ok(memory.resident * procfs::page_size())
}
