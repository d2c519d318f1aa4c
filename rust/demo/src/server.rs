//! A game, its bots and one observer's connection, played tick by tick with no socket or clock.

use bots::Bots;
use server::{Dialect, Harm, ObserverConnection};
use simulation::{Game, News};

use crate::{Config, TIME_UNIT};

/// A whole Zappy server for one observer, with the built-in bots playing on it.
#[derive(Debug)]
pub struct Server {
    game: Game,
    bots: Bots,
    dialect: Dialect,
    observer: ObserverConnection,
}

impl Server {
    /// Makes a game at tick 0, and greets an observer.
    pub fn new(config: Config, dialect: Dialect) -> Self {
        let mut game = config.new_game();
        let mut bots = Bots::new(config.seed);
        let starting_eggs = game.take_news();
        bots.hear(&game, &starting_eggs);
        Self {
            game,
            bots,
            dialect,
            observer: ObserverConnection::new(dialect, TIME_UNIT),
        }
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
        while server.game.tick() < last_tick && server.game.winner().is_none() {
            let news = server.advance();
            let bytes = server.take_output();
            on_tick(&server, &news, &bytes);
        }
    }

    /// Greets a new observer, in place of the last one.
    pub fn accept(&mut self) {
        self.observer = ObserverConnection::new(self.dialect, self.time_unit());
    }

    /// Plays one tick. Returns all its news, whether or not the observer was told.
    pub fn advance(&mut self) -> Vec<News> {
        self.game.advance();
        let mut news = self.share_news();
        if self.game.winner().is_none() {
            self.bots.play(&mut self.game);
            news.append(&mut self.share_news());
        }
        news
    }

    /// Takes one write from the observer.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.observer.receive(&self.game, bytes);
    }

    /// Returns the bytes to send to the observer.
    pub fn take_output(&mut self) -> Vec<u8> {
        self.observer.take_output()
    }

    /// Returns the true state of the game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns how many ticks should make a second.
    pub fn time_unit(&self) -> u32 {
        self.observer.time_unit()
    }

    /// Returns what the observer did that would have broken a real server of this dialect.
    pub fn harm(&self) -> Option<Harm> {
        self.observer.harm()
    }

    pub(crate) fn bots(&self) -> &Bots {
        &self.bots
    }

    /// Shows the latest news to the bots and the observer, and returns it.
    fn share_news(&mut self) -> Vec<News> {
        let news = self.game.take_news();
        self.bots.hear(&self.game, &news);
        for item in &news {
            self.observer.push(&self.game, item);
        }
        news
    }
}
