//! The server's state, and what its owner may ask of it.
//!
//! Its jobs have a file each: `receiving` takes in what clients send, `timing` lets time pass,
//! `sending` tells everyone what has happened, and `overhearing` records the bots' side.

mod overhearing;
mod receiving;
mod sending;
mod timing;

use std::collections::BTreeMap;
use std::time::Duration;

use bots::Bots;
use protocol::PlayerId;
use protocol::bot::{Closer, TrafficEvent};
use simulation::{Game, News};

use crate::clock::Clock;
use crate::connection::{Connection, Origin, Role};
use crate::hatching::ExpectedBots;
use crate::journal::Journal;
use crate::wording::Line;
use crate::{ConnectionId, Harm, Options, Pace, StopOn};

/// A game, and the bots and observers that are connected to it.
///
/// Its owner passes on what clients send, calls [`Self::advance_to`] by [`Self::next_deadline`],
/// and sends each client its [`Self::output`]. Every `now` is the real time since the server began.
/// A method that takes no `now` acts at the latest one that the server was given.
#[derive(Debug)]
pub struct Server {
    game: Game,
    options: Options,
    clock: Clock,
    pace: Pace,
    /// Whether the owner keeps time from passing, whatever the pace is.
    is_held: bool,
    stop_on: StopOn,

    connections: BTreeMap<ConnectionId, Connection>,
    connections_of_players: BTreeMap<PlayerId, ConnectionId>,
    /// Where each remote player came from, the dead too. It is filled only while a journal is kept.
    origins: BTreeMap<PlayerId, Origin>,
    next_connection_id: u64,
    built_in_bots: Option<Bots>,
    expected_bots: ExpectedBots,

    journal: Option<Journal>,
    /// The news of the latest moment.
    news: Vec<News>,
    /// Lines for every observer are written here once, and then copied.
    shared_lines: Vec<u8>,
    harm: Option<Harm>,
}

impl Server {
    /// Makes a server for a game, which should have its starting eggs.
    pub fn new(mut game: Game, options: Options) -> Self {
        // Whoever comes is told the game so far, so what has happened up to now is no news.
        game.take_news(&mut Vec::new());
        Self {
            expected_bots: ExpectedBots::new(game.teams().len(), options.hatching_patience),
            game,
            options,
            clock: Clock::new(options.time_unit),
            pace: Pace::Running,
            is_held: false,
            stop_on: StopOn::default(),
            connections: BTreeMap::new(),
            connections_of_players: BTreeMap::new(),
            origins: BTreeMap::new(),
            next_connection_id: 0,
            built_in_bots: None,
            journal: None,
            news: Vec::new(),
            shared_lines: Vec::new(),
            harm: None,
        }
    }

    /// Lets the built-in bots play their teams. They need no connection.
    pub fn add_built_in_bots(&mut self, bots: Bots) {
        self.built_in_bots = Some(bots);
    }

    /// Greets a new client that has no socket.
    pub fn connect(&mut self, now: Duration) -> ConnectionId {
        self.connect_from(0, now)
    }

    /// Greets a new client, which has connected from this port of its own machine.
    pub fn connect_from(&mut self, port: u16, now: Duration) -> ConnectionId {
        let id = ConnectionId(self.next_connection_id);
        self.next_connection_id += 1;
        let mut connection = Connection::new(port, now);
        Line::start(self.options.dialect.greeting, &mut connection.output).end();
        self.connections.insert(id, connection);
        self.overhear(id, TrafficEvent::Connected(port));
        self.overhear_output(id, 0);
        id
    }

    /// Forgets a client that has gone or has been closed. If it had a player, that player dies.
    pub fn disconnect(&mut self, id: ConnectionId, now: Duration) {
        self.catch_up(now);
        self.close(id, Closer::Bot);
        self.connections.remove(&id);
        self.publish();
    }

    /// Returns whether the server is done with a client, which is to be closed once its output has
    /// been sent.
    pub fn is_closed(&self, id: ConnectionId) -> bool {
        let Some(connection) = self.connections.get(&id) else {
            return true;
        };
        matches!(connection.role, Role::Closed) && !self.withholds_from(connection)
    }

    /// Returns whether a client has yet to join, as a bot or as an observer.
    pub fn is_newcomer(&self, id: ConnectionId) -> bool {
        let role = self.connections.get(&id).map(|connection| &connection.role);
        matches!(role, Some(Role::Newcomer { .. }))
    }

    /// Returns whether any observer is connected.
    pub fn has_observer(&self) -> bool {
        self.connections.values().any(Connection::is_observer)
    }

    /// Returns the true state of the game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns the built-in bots, if any were added.
    pub fn built_in_bots(&self) -> Option<&Bots> {
        self.built_in_bots.as_ref()
    }

    /// Returns how many ticks make a second, which an observer may have changed with `sst`.
    pub fn time_unit(&self) -> u32 {
        self.clock.time_unit()
    }

    /// Returns the latest thing that an observer did which would have broken a real server of the
    /// dialect.
    pub fn harm(&self) -> Option<Harm> {
        self.harm
    }

    /// Takes a client's role away. The news of its player's death is left to be published.
    fn close(&mut self, id: ConnectionId, closer: Closer) {
        self.overhear_close(id, closer);
        let Some(connection) = self.connections.get_mut(&id) else {
            return;
        };
        if let Role::Bot(bot) = std::mem::replace(&mut connection.role, Role::Closed) {
            self.connections_of_players.remove(&bot.player);
            // The winners stay on the board.
            if self.game.winner().is_none() {
                self.game.leave(bot.player);
            }
        }
    }
}
