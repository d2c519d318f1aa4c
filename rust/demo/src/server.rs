//! A game, its bots and one observer's connection, played tick by tick with no socket or clock.

use std::time::Duration;

use server::{ConnectionId, Dialect, Harm};
use simulation::{Game, News};

use crate::Config;

/// Ticks are played by hand here, so no real time ever passes.
const NOW: Duration = Duration::ZERO;

/// The game server with one observer, and with the built-in bots playing on it.
#[derive(Debug)]
pub struct Server {
    server: server::Server,
    observer: ConnectionId,
}

impl Server {
    /// Makes a game at tick 0, and greets an observer.
    pub fn new(config: Config, dialect: Dialect) -> Self {
        let mut server = config.new_server(dialect);
        let observer = server.connect(NOW);
        Self { server, observer }
    }

    /// Plays a game to its end or up to `last_tick`, watched by an observer who asks nothing.
    ///
    /// After each tick, `on_tick` gets the server, the tick's news and the bytes that were sent.
    pub fn play(
        config: Config,
        dialect: Dialect,
        last_tick: u32,
        mut on_tick: impl FnMut(&Self, &[News], &[u8]),
    ) {
        let mut server = Self::new(config, dialect);
        server.receive(b"GRAPHIC\n");
        while server.game().tick() < last_tick && server.game().winner().is_none() {
            let news = server.advance();
            let bytes = server.take_output();
            on_tick(&server, &news, &bytes);
        }
    }

    /// Greets a new observer, in place of the last one.
    pub fn accept(&mut self) {
        self.server.disconnect(self.observer, NOW);
        self.observer = self.server.connect(NOW);
    }

    /// Plays one tick. Returns all its news, whether or not the observer was told.
    pub fn advance(&mut self) -> Vec<News> {
        self.server.play_tick().to_vec()
    }

    /// Takes one write from the observer.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.server.receive(self.observer, bytes, NOW);
    }

    /// Returns the bytes to send to the observer.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.server.take_output(self.observer)
    }

    /// Returns the true state of the game.
    pub fn game(&self) -> &Game {
        self.server.game()
    }

    /// Returns how many ticks should make a second.
    pub fn time_unit(&self) -> u32 {
        self.server.time_unit()
    }

    /// Returns what the observer did that would have broken a real server of this dialect.
    pub fn harm(&self) -> Option<Harm> {
        self.server.harm()
    }
}
