//! The server's side of one observer's connection.

use protocol::{Framer, IdForm, PlayerId, Position, Request};
use simulation::{Game, News, Player};

use crate::Dialect;

/// The reference server garbles a write of this size.
const GARBLED_BYTES: usize = 4096;

/// The highest time unit that the reference server accepts.
const FASTEST_TIME_UNIT: u32 = 10_000;

/// Something that an observer did which would have broken a real server of the dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// It wrote 4096 bytes or more at once.
    LongWrite,
    /// It wrote requests together with `GRAPHIC`.
    RequestsWithGraphic,
    /// It wrote an id with a `#` to a server that uses none.
    IdInOtherForm,
    /// It asked for a tile off the map.
    TileOffTheMap,
    /// It sent `ppo` to a server that crashes on it.
    PositionRequest,
}

/// Greets one observer, answers its requests, and pushes the game's news to it.
#[derive(Debug)]
pub struct ObserverConnection {
    dialect: Dialect,
    time_unit: u32,
    framer: Framer,
    /// Whether the client has said `GRAPHIC`.
    is_observer: bool,
    output: Vec<u8>,
    harm: Option<Harm>,
}

impl ObserverConnection {
    /// Starts a connection with its greeting. `time_unit` is the server's ticks a second.
    pub fn new(dialect: Dialect, time_unit: u32) -> Self {
        let mut connection = Self {
            dialect,
            time_unit,
            framer: Framer::default(),
            is_observer: false,
            output: Vec::new(),
            harm: None,
        };
        connection.say(dialect.greeting);
        connection
    }

    /// Returns the server's ticks a second, which the observer may have changed with `sst`.
    pub fn time_unit(&self) -> u32 {
        self.time_unit
    }

    /// Returns the latest harm that the observer has done. This server itself survives it.
    pub fn harm(&self) -> Option<Harm> {
        self.harm
    }

    /// Returns the bytes to send to the observer.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// Tells the observer as much of some news as the dialect pushes.
    pub fn push(&mut self, game: &Game, news: &News) {
        if self.is_observer && self.dialect.pushes(news) {
            self.tell(game, news);
        }
    }

    /// Takes one write from the observer, and answers the requests in it.
    pub fn receive(&mut self, game: &Game, bytes: &[u8]) {
        let mut requests = Vec::new();
        self.framer
            .feed(bytes, |line| requests.push(Request::parse(line)));

        if bytes.len() >= GARBLED_BYTES {
            self.harm = Some(Harm::LongWrite);
        }
        if !self.is_observer && requests.len() > 1 {
            self.harm = Some(Harm::RequestsWithGraphic);
        }
        if self.dialect.ids == IdForm::Bare && bytes.contains(&b'#') {
            self.harm = Some(Harm::IdInOtherForm);
        }

        requests.truncate(self.dialect.requests_per_write);
        for request in requests {
            match request {
                Some(Request::Graphic) if !self.is_observer => self.welcome_observer(game),
                // Any other first line is a team's name, and this server takes no bots.
                _ if !self.is_observer => self.say("ko"),
                Some(request) => self.answer(game, request),
                None => self.say("suc"),
            }
        }
    }

    fn answer(&mut self, game: &Game, request: Request) {
        match request {
            Request::MapSize => self.tell_map_size(game),
            Request::Tile(position) if game.size().contains(position) => {
                self.tell_tile(game, position);
            }
            Request::Tile(_) => {
                self.harm = Some(Harm::TileOffTheMap);
                self.say("sbp");
            }
            Request::AllTiles if self.dialect.knows_mct => self.tell_all_tiles(game),
            Request::AllTiles | Request::Graphic => self.say("suc"),
            Request::Teams => self.tell_teams(game),
            Request::Position(_) if self.dialect.crashes_on_ppo => {
                self.harm = Some(Harm::PositionRequest);
            }
            Request::Position(id) => self.tell_of_player(game, id, Player::position_news),
            Request::Level(id) => self.tell_of_player(game, id, level_news),
            Request::Inventory(id) => self.tell_of_player(game, id, Player::inventory_news),
            Request::TimeUnit => self.tell_time_unit(),
            Request::SetTimeUnit(time_unit @ 1..=FASTEST_TIME_UNIT) => {
                self.time_unit = time_unit;
                self.tell_time_unit();
            }
            Request::SetTimeUnit(_) => self.say("sbp"),
        }
    }

    /// Tells a new observer the game so far, in the reference server's order.
    fn welcome_observer(&mut self, game: &Game) {
        self.is_observer = true;
        if self.dialect.opens_with_map {
            self.tell_map_size(game);
            self.tell_time_unit();
            self.tell_all_tiles(game);
            self.tell_teams(game);
        }
        for player in game.players() {
            self.push(game, &player.joined_news());
            self.push(game, &player.inventory_news());
            self.push(game, &level_news(player));
        }
        for egg in game.eggs() {
            self.push(game, &egg.laid_news());
        }
    }

    fn tell_map_size(&mut self, game: &Game) {
        let size = game.size();
        self.say(&format!("msz {} {}", size.width(), size.height()));
    }

    fn tell_time_unit(&mut self) {
        self.say(&format!("sgt {}", self.time_unit));
    }

    fn tell_teams(&mut self, game: &Game) {
        for team in game.teams() {
            self.say(&format!("tna {team}"));
        }
    }

    fn tell_all_tiles(&mut self, game: &Game) {
        for position in game.size().positions() {
            self.tell_tile(game, position);
        }
    }

    fn tell_tile(&mut self, game: &Game, position: Position) {
        self.tell(game, &game.tile_news(position));
    }

    fn tell_of_player(&mut self, game: &Game, id: PlayerId, news_of: fn(&Player) -> News) {
        match game.player(id) {
            Some(player) => self.tell(game, &news_of(player)),
            None => self.say("sbp"),
        }
    }

    fn tell(&mut self, game: &Game, news: &News) {
        self.dialect.write(news, game, &mut self.output);
    }

    fn say(&mut self, line: &str) {
        self.output.extend_from_slice(line.as_bytes());
        self.output.push(b'\n');
    }
}

fn level_news(player: &Player) -> News {
    News::Leveled {
        id: player.id,
        level: player.level,
    }
}
