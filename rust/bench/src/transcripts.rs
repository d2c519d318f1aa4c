//! Times all that shows the bots' side, on games of Python bots.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::process::Command as Program;

use app::{Command, Tab, panels};
use desktop::HeadlessViewer;
use transcript::BotId;

use crate::COMMAND;
use crate::command_line::time_verb;
use crate::crates::{draw_last_page, finish_search, frame, open, time_seeking};
use crate::serving::PYTHON_BOT;
use crate::table::Table;

/// How long each column's game lasts. Its recording has about five lines for each tick.
const GAME_TICKS: [u32; 2] = [20_000, 200_000];

/// A word of many replies to `Look`.
const SEARCHED_WORD: &str = "thystame";

/// Returns a column for each length of game. The recordings are written into `folder`.
pub fn time_transcripts(folder: &Path) -> io::Result<Table> {
    let mut table = Table::default();
    for ticks in GAME_TICKS {
        table.start_column(&format!("{ticks} ticks"));
        let recording = folder.join(format!("bots-{ticks}.zappy"));
        record_game(&recording, ticks)?;
        for verb in ["check", "bots", "bots --connection 1"] {
            time_verb(&mut table, verb, &recording)?;
        }
        let mut viewer = open(&mut table, "Crate: index the recording", &recording);
        time_tab(&mut table, &mut viewer);
    }
    Ok(table)
}

fn record_game(recording: &Path, ticks: u32) -> io::Result<()> {
    let mut play = Program::new(COMMAND);
    play.args(["play", "--seed", "1", "--max-ticks", &ticks.to_string()]);
    for team in ["red", "blue"] {
        play.arg(format!("{team}=python3 {PYTHON_BOT}"));
    }
    play.arg("--record").arg(recording);
    if !play.output()?.status.success() {
        return Err(io::Error::other("play failed"));
    }
    Ok(())
}

fn time_tab(table: &mut Table, viewer: &mut HeadlessViewer) {
    frame(viewer, Command::Tab(Tab::Bots));
    let game = viewer.app.game().expect("the game opens");
    table.time_many("Crate: list the bots", 200, || {
        draw_last_page(panels::bots(game));
    });

    let selection = Command::RevealBot {
        bot: BotId(0),
        tick: None,
    };
    table.time_once("Crate: select a bot", || frame(viewer, selection));
    time_seeking(table, "Crate: seek with a bot selected", viewer);

    let game = viewer.app.game().expect("the game opens");
    table.time_many("Crate: a page of its transcript", 200, || {
        black_box(panels::bots(game));
        draw_last_page(panels::transcript(game).expect("a bot is selected"));
    });

    viewer.handle(Command::TranscriptSearch(SEARCHED_WORD.into()));
    table.time_once("Crate: search its transcript", || finish_search(viewer));
}
