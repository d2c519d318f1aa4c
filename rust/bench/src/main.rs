//! Times each feature through the crates, the command and the window, and prints the tables of
//! docs/performance.md.
//!
//! `scripts/bench.sh` builds what it needs, and runs this from the project's root on a virtual screen.

mod command_line;
mod crates;
mod games;
mod grid;
mod hour;
mod live;
mod page;
mod servers;
mod serving;
mod table;
mod tap;
mod transcripts;
mod visitors;
mod window;

use std::io;
use std::path::Path;

use clap::{Parser, ValueEnum};

use games::{SIZES, write_recording};
use table::Table;

/// The exported command, from the project's root.
const COMMAND: &str = "dist/zappy_gui";

/// Times zappy_gui.
#[derive(Parser)]
struct Arguments {
    /// What to time
    #[arg(default_values = ["live", "crates", "command", "window", "page", "visitors", "serving", "tap", "bots", "grid"])]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// The window on live games
    Live,
    /// Each feature with no engine
    Crates,
    /// The command's verbs
    Command,
    /// The window on recordings
    Window,
    /// The web page in Chromium
    Page,
    /// Hundreds of visitors on a live game's web page
    Visitors,
    /// A live grid game with no engine
    Grid,
    /// The built-in server, with Python bots and with its own
    Serving,
    /// What the tap adds to a bot's round trip
    Tap,
    /// The Bots tab and the verbs that read the bots' transcripts
    Bots,
    /// The memory that an hour of play takes
    Hour,
}

fn main() -> io::Result<()> {
    let parts = Arguments::parse().parts;
    let folder = tempfile::tempdir()?;

    let mut tables = Vec::new();
    // This goes first, because it would count the memory that the other parts leave behind.
    if parts.contains(&Part::Hour) {
        tables.push(hour::measure_memory(folder.path())?);
    }
    if parts.contains(&Part::Live) {
        tables.push(live::time_live_games()?);
        tables.push(live::time_resting(folder.path())?);
    }
    if parts.contains(&Part::Page) {
        tables.push(page::time_page(folder.path())?);
    }
    if parts.contains(&Part::Visitors) {
        tables.push(visitors::time_visitors(folder.path())?);
    }
    if parts.contains(&Part::Serving) {
        tables.push(serving::time_python_bots(folder.path())?);
        tables.push(serving::time_built_in_bots(folder.path())?);
    }
    if parts.contains(&Part::Tap) {
        tables.push(tap::time_tap(folder.path())?);
    }
    if parts.contains(&Part::Bots) {
        tables.push(transcripts::time_transcripts(folder.path())?);
    }
    let sized_parts = [Part::Crates, Part::Command, Part::Window];
    if parts.iter().any(|part| sized_parts.contains(part)) {
        tables.push(time_each_size(&parts, folder.path())?);
    }

    if parts.contains(&Part::Grid) {
        tables.push(grid::time_live_grid_game(folder.path())?);
    }

    for table in tables {
        println!("{table}\n");
    }
    Ok(())
}

/// Times the wanted parts on a small, a middling and a large game.
fn time_each_size(parts: &[Part], folder: &Path) -> io::Result<Table> {
    let mut table = Table::default();
    for size in &SIZES {
        table.start_column(size.name);
        let recording = folder.join(format!("{}.zappy", size.name));
        write_recording(&recording, size)?;

        if parts.contains(&Part::Crates) {
            crates::time_recording(&mut table, &recording);
            crates::time_joining(&mut table, size)?;
            crates::time_grid_game(&mut table, folder, size)?;
        }
        if parts.contains(&Part::Command) {
            command_line::time_verbs(&mut table, &recording)?;
        }
        if parts.contains(&Part::Window) {
            window::time_replay(&mut table, &recording)?;
        }
    }
    Ok(table)
}
