//! The still scene behind the start menu.

use std::sync::Arc;

use geometry::Hills;
use history::{GameConsumer, HistoryWriter, Mode, Transport};
use world::When;

use super::ShownGame;

const LINES: &str = include_str!("backdrop.log");
/// Two thirds of the way through its ritual.
const TICK: f64 = 200.0;

pub(super) fn backdrop(hills: Hills) -> ShownGame {
    let mut writer = HistoryWriter::new(history::HistoryOptions::default());
    LINES
        .lines()
        .for_each(|line| writer.received(line.as_bytes(), When::Tick(0.0), &mut ()));
    writer.received(b"sgt 100", When::Tick(TICK), &mut ());
    let history = Arc::clone(writer.history());
    drop(writer);
    let mut game = ShownGame::new(history, Mode::Paused, hills);
    game.playback.command(Transport::Tick(TICK));
    game
}
