//! The small game that the editor shows, and that a scene shows when it runs alone.

use std::sync::{Arc, LazyLock};

use demo::{Config, Dialect, Server};
use history::{GameConsumer, History, HistoryOptions, HistoryWriter};
use world::When;

const SIDE: u16 = 10;
const PLAYERS: u32 = 18;
const SEED: u64 = 3;
/// The built-in bots win long before this.
const LAST_TICK: u32 = 50_000;

/// Returns a whole game of the built-in bots. It is played once, when it is first asked for.
pub fn sample_game() -> Arc<History> {
    static GAME: LazyLock<Arc<History>> = LazyLock::new(play);
    Arc::clone(&GAME)
}

fn play() -> Arc<History> {
    let mut writer = HistoryWriter::new(HistoryOptions::default());
    let config = Config::new(SIDE, PLAYERS, SEED);
    Server::play(
        config,
        Dialect::REFERENCE_2025,
        LAST_TICK,
        |server, _news, bytes| {
            let when = When::Tick(server.game().tick().into());
            for line in String::from_utf8_lossy(bytes).lines() {
                writer.received(line.as_bytes(), when, &mut ());
            }
        },
    );
    // The history is complete once its writer has been dropped.
    Arc::clone(writer.history())
}
