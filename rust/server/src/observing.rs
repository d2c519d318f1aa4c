//! What an observer is told: the game so far, the news, and the answers to its requests.

use protocol::{PlayerId, Position, Request};
use simulation::{Game, News, Player};

use crate::Dialect;
use crate::wording::Line;

/// The first words of the requests.
const REQUEST_NAMES: [&[u8]; 9] = [
    b"msz", b"bct", b"mct", b"tna", b"ppo", b"plv", b"pin", b"sgt", b"sst",
];

/// One line from an observer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Asked {
    Request(Request),
    BadParameter,
    Unknown,
}

impl Asked {
    /// Reads a line. As on the reference server, a CR spoils the word before it.
    pub fn parse(line: &[u8]) -> Self {
        if !line.contains(&b'\r')
            && let Some(request) = Request::parse(line)
        {
            return Self::Request(request);
        }
        let name = line.split(|byte| *byte == b' ').next();
        if name.is_some_and(|name| REQUEST_NAMES.contains(&name)) {
            Self::BadParameter
        } else {
            Self::Unknown
        }
    }
}

/// Writes an observer's lines about a game.
pub(crate) struct Narrator<'a> {
    pub game: &'a Game,
    pub dialect: &'a Dialect,
    pub time_unit: u32,
    pub out: &'a mut Vec<u8>,
}

impl Narrator<'_> {
    /// Tells the game so far, in the reference server's order.
    pub fn tell_opening(&mut self) {
        if self.dialect.opens_with_map {
            self.tell_map_size();
            self.tell_time_unit();
            self.tell_all_tiles();
            self.tell_teams();
        }
        for player in self.game.players() {
            self.push(&player.joined_news());
            self.push(&player.inventory_news());
            self.push(&level_news(player));
        }
        for egg in self.game.eggs() {
            self.push(&egg.laid_news());
        }
        if let Some(team) = self.game.winner() {
            self.push(&News::Won { team });
        }
    }

    /// Tells a piece of news, if the dialect pushes it.
    pub fn push(&mut self, news: &News) {
        if self.dialect.pushes(news) {
            self.tell(news);
        }
    }

    /// Answers a line. The server itself carries out an `sst` that is valid.
    pub fn answer(&mut self, asked: Asked) {
        let request = match asked {
            Asked::Request(request) => request,
            Asked::BadParameter => {
                self.say("sbp");
                return;
            }
            Asked::Unknown => {
                self.say("suc");
                return;
            }
        };
        match request {
            Request::MapSize => self.tell_map_size(),
            Request::Tile(position) if self.game.size().contains(position) => {
                self.tell_tile(position);
            }
            Request::Tile(_) | Request::SetTimeUnit(_) => self.say("sbp"),
            Request::AllTiles if self.dialect.knows_mct => self.tell_all_tiles(),
            Request::AllTiles | Request::Graphic => self.say("suc"),
            Request::Teams => self.tell_teams(),
            Request::Position(_) if self.dialect.crashes_on_ppo => {}
            Request::Position(id) => self.tell_of_player(id, Player::position_news),
            Request::Level(id) => self.tell_of_player(id, level_news),
            Request::Inventory(id) => self.tell_of_player(id, Player::inventory_news),
            Request::TimeUnit => self.tell_time_unit(),
        }
    }

    /// Tells how many ticks pass in a second.
    pub fn tell_time_unit(&mut self) {
        Line::start("sgt", self.out).number(self.time_unit).end();
    }

    fn tell_map_size(&mut self) {
        let size = self.game.size();
        let line = Line::start("msz", self.out);
        line.number(size.width()).number(size.height()).end();
    }

    fn tell_teams(&mut self) {
        for team in self.game.teams() {
            Line::start("tna", self.out).text(team).end();
        }
    }

    /// The reference server goes column by column.
    fn tell_all_tiles(&mut self) {
        let size = self.game.size();
        for x in 0..size.width() {
            for y in 0..size.height() {
                self.tell_tile(Position::new(x, y));
            }
        }
    }

    fn tell_tile(&mut self, position: Position) {
        self.tell(&self.game.tile_news(position));
    }

    fn tell_of_player(&mut self, id: PlayerId, news_of: fn(&Player) -> News) {
        match self.game.player(id) {
            Some(player) => self.tell(&news_of(player)),
            None => self.say("sbp"),
        }
    }

    fn tell(&mut self, news: &News) {
        self.dialect.write(news, self.game, self.out);
    }

    fn say(&mut self, word: &str) {
        Line::start(word, self.out).end();
    }
}

fn level_news(player: &Player) -> News {
    News::Leveled {
        id: player.id,
        level: player.level,
    }
}
