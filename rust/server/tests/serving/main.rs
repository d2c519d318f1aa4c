//! Plays bots and observers against the server, on a clock of the tests' own.

mod clocks;
mod commands;
mod joining;
mod limits;
mod rituals;

use std::time::Duration;

use protocol::{Heading, MapSize, PlayerId, Position};
use server::{ConnectionId, Options, Server};
use simulation::{Game, Player, Rules, Setup};

/// One tick, at the default time unit.
const TICK: Duration = Duration::from_millis(10);

/// Each team starts with this many eggs.
const SLOTS: usize = 6;

/// A server with the teams red and blue, an observer, and the time.
struct Table {
    server: Server,
    observer: ConnectionId,
    now: Duration,
    joined: u32,
}

#[derive(Clone, Copy)]
struct Bot {
    connection: ConnectionId,
    player: PlayerId,
}

impl Table {
    /// Sets up a game by the reference's rules, in real time.
    fn new(side: u32) -> Self {
        Self::with(side, Rules::REFERENCE, Options::default())
    }

    fn with(side: u32, rules: Rules, options: Options) -> Self {
        let mut game = Game::new(Setup {
            size: MapSize::new(side, side).unwrap(),
            teams: vec!["red".into(), "blue".into()],
            seed: 7,
            rules,
            is_endless: false,
        });
        for egg in 0..2 * SLOTS {
            game.add_egg(egg / SLOTS);
        }
        let mut server = Server::new(game, options);
        let observer = server.connect(Duration::ZERO);
        server.receive(observer, b"GRAPHIC\n", Duration::ZERO);
        server.take_output(observer);
        Self {
            server,
            observer,
            now: Duration::ZERO,
            joined: 0,
        }
    }

    fn connect(&mut self) -> ConnectionId {
        let connection = self.server.connect(self.now);
        assert_eq!(self.read(connection), ["WELCOME"]);
        connection
    }

    fn join(&mut self, team: &str) -> Bot {
        let connection = self.connect();
        self.write(connection, team);
        assert_eq!(self.read(connection).len(), 2, "{team} took no bot");
        self.observed();
        let player = PlayerId(self.joined);
        self.joined += 1;
        Bot { connection, player }
    }

    /// Sends some lines as one write. The last newline is added here.
    fn write(&mut self, connection: ConnectionId, lines: &str) {
        let bytes = format!("{lines}\n");
        self.server.receive(connection, bytes.as_bytes(), self.now);
    }

    fn read(&mut self, connection: ConnectionId) -> Vec<String> {
        let text = String::from_utf8(self.server.take_output(connection)).unwrap();
        text.split_terminator('\n').map(String::from).collect()
    }

    /// Returns what the observer has been told since the last call.
    fn observed(&mut self) -> Vec<String> {
        self.read(self.observer)
    }

    /// Returns the first word of each line that the observer has been told since the last call.
    fn observed_verbs(&mut self) -> Vec<String> {
        let lines = self.observed();
        lines.iter().map(|line| line[..3].to_owned()).collect()
    }

    fn pass(&mut self, time: Duration) {
        self.now += time;
        while let Some(deadline) = self.server.next_deadline()
            && deadline < self.now
        {
            self.server.advance_to(deadline);
        }
        self.server.advance_to(self.now);
    }

    /// Lets time pass until a bot is told something, and returns that.
    fn wait_for_lines(&mut self, bot: Bot) -> Vec<String> {
        while self.server.output(bot.connection).is_empty() {
            self.now = self.server.next_deadline().expect("nothing is coming");
            self.server.advance_to(self.now);
        }
        self.read(bot.connection)
    }

    /// Sends a command, and returns the bot's next lines, joined by `|`.
    fn ask(&mut self, bot: Bot, command: &str) -> String {
        self.write(bot.connection, command);
        self.wait_for_lines(bot).join("|")
    }

    fn player(&self, bot: Bot) -> &Player {
        self.server.game().player(bot.player).unwrap()
    }

    fn tick(&self) -> u32 {
        self.server.game().tick()
    }

    fn face(&mut self, bot: Bot, heading: Heading) {
        while self.player(bot).heading != heading {
            self.ask(bot, "Right");
        }
    }

    fn walk_to(&mut self, bot: Bot, tile: Position) {
        self.face(bot, Heading::PlusX);
        while self.player(bot).position.x != tile.x {
            self.ask(bot, "Forward");
        }
        self.face(bot, Heading::PlusY);
        while self.player(bot).position.y != tile.y {
            self.ask(bot, "Forward");
        }
    }
}

/// Returns the reference's rules, for a test that is too long for anyone to go without food.
fn without_hunger() -> Rules {
    Rules {
        food_ticks: 1_000_000,
        ..Rules::REFERENCE
    }
}
