//! The still scene behind the start menu.

use std::sync::Arc;

use geometry::BoardStyle;
use history::{GameConsumer, HistoryOptions, HistoryWriter, Mode, Transport};
use world::When;

use crate::{ShownGame, SourcedGame};

/// A small game in which a ritual has just begun.
const LINES: &str = include_str!("backdrop.log");

/// The moment that is shown, two thirds of the way through that ritual.
const SHOWN_TICK: f64 = 200.0;

pub(crate) fn backdrop(style: &BoardStyle) -> ShownGame {
    let mut writer = HistoryWriter::new(HistoryOptions::default());
    for line in LINES.lines() {
        writer.received(line.as_bytes(), When::Tick(0.0), &mut ());
    }
    // The timeline ends at the last line, so one more must come at the moment to show.
    writer.received(b"sgt 100", When::Tick(SHOWN_TICK), &mut ());
    let sourced = SourcedGame {
        history: Arc::clone(writer.history()),
        copy_name: None,
        why_not_recorded: None,
    };
    // Dropping the writer completes the history.
    drop(writer);

    let mut game = ShownGame::new(sourced, Mode::Paused, style);
    game.playback.command(Transport::Tick(SHOWN_TICK));
    game
}
