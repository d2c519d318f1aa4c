//! The still scene behind the start menu.

use std::sync::Arc;

use replay::{Follower, GameStart, Historian, Mode, Transport};
use scenery::Hills;
use world::When;

use super::Game;

const LINES: &str = include_str!("backdrop.log");
/// Two thirds of the way through its ritual.
const TICK: f64 = 200.0;

pub(super) fn backdrop(hills: Hills) -> Game {
    let mut historian = Historian::new(GameStart::FIRST, None, false);
    LINES
        .lines()
        .for_each(|line| historian.received(line.as_bytes(), When::Tick(0.0), &mut ()));
    historian.received(b"sgt 100", When::Tick(TICK), &mut ());
    let history = Arc::clone(historian.history());
    drop(historian);
    let mut game = Game::new(history, Mode::Paused, hills);
    game.viewing.command(Transport::Tick(TICK));
    game
}
