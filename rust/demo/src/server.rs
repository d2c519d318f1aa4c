//! The game as one observer's connection sees it: bytes in, bytes out, no socket and no clock.

use protocol::{Framer, Position, Request};
use world::rules::MAX_TIME_UNIT;

use crate::{Bot, Dialect, Game, News, TIME_UNIT};

/// The reference server garbles a write of this size.
const GARBLED_BYTES: usize = 4096;

#[derive(Debug)]
pub struct Server {
    game: Game,
    dialect: Dialect,
    time_unit: u32,
    framer: Framer,
    observing: bool,
    output: Vec<u8>,
    harm: Option<&'static str>,
}

impl Server {
    pub fn new(game: Game, dialect: Dialect) -> Self {
        let (framer, output) = (Framer::default(), Vec::new());
        let mut server = Self {
            game,
            dialect,
            time_unit: TIME_UNIT,
            framer,
            observing: false,
            output,
            harm: None,
        };
        server.accept();
        server
    }

    /// Greets a new observer, in place of the last one.
    pub fn accept(&mut self) {
        (self.framer, self.observing) = (Framer::default(), false);
        self.output = format!("{}\n", self.dialect.greeting).into_bytes();
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn time_unit(&self) -> u32 {
        self.time_unit
    }

    /// What the observer did that would have broken a real server of this dialect.
    pub fn harm(&self) -> Option<&'static str> {
        self.harm
    }

    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// Plays one tick, and returns all its news, told or not.
    pub fn advance(&mut self) -> Vec<News> {
        let news = self.game.advance();
        for news in news
            .iter()
            .filter(|news| self.observing && self.dialect.pushes(news))
        {
            self.dialect.write(news, &self.game, &mut self.output);
        }
        news
    }

    /// Takes one write from the observer.
    pub fn receive(&mut self, bytes: &[u8]) {
        if bytes.len() >= GARBLED_BYTES {
            self.harm = Some("a write of 4096 bytes or more");
        }
        let mut requests = Vec::new();
        self.framer.feed(bytes, |line| {
            requests.push((Request::parse(line), line.contains(&b'#')))
        });
        if !self.observing && requests.len() > 1 {
            self.harm = Some("requests written together with GRAPHIC");
        }
        for (request, hashed) in requests.into_iter().take(self.dialect.requests_per_write) {
            if hashed && self.dialect.ids == protocol::IdForm::Bare {
                self.harm = Some("an id in the other form");
            }
            self.answer(request);
        }
    }

    fn answer(&mut self, request: Option<Request>) {
        let size = self.game.size();
        match request {
            Some(Request::Graphic) if !self.observing => self.open(),
            _ if !self.observing => self.say("ko"),
            Some(Request::MapSize) => self.say(&format!("msz {} {}", size.width(), size.height())),
            Some(Request::Tile(position)) if size.contains(position) => self.tell_tile(position),
            Some(Request::Tile(_)) => {
                self.harm = Some("bct off the map");
                self.say("sbp");
            }
            Some(Request::AllTiles) if self.dialect.knows_mct => {
                size.positions().for_each(|at| self.tell_tile(at))
            }
            Some(Request::Teams) => self
                .game
                .teams()
                .iter()
                .for_each(|team| self.say(&format!("tna {team}"))),
            Some(Request::Position(_)) if self.dialect.crashes_on_ppo => self.harm = Some("ppo"),
            Some(
                request @ (Request::Position(id) | Request::Level(id) | Request::Inventory(id)),
            ) => {
                let Some(&Bot {
                    position,
                    heading,
                    level,
                    inventory,
                    ..
                }) = self.game.bot(id)
                else {
                    return self.say("sbp");
                };
                self.tell(&match request {
                    Request::Position(_) => News::Moved {
                        id,
                        position,
                        heading,
                        pushed: false,
                    },
                    Request::Level(_) => News::Leveled { id, level },
                    _ => News::Inventory {
                        id,
                        position,
                        stock: inventory,
                        hunger: false,
                    },
                });
            }
            Some(Request::SetTimeUnit(time_unit @ 1..=MAX_TIME_UNIT)) => {
                self.time_unit = time_unit;
                self.answer(Some(Request::TimeUnit));
            }
            Some(Request::SetTimeUnit(_)) => self.say("sbp"),
            Some(Request::TimeUnit) => self.say(&format!("sgt {}", self.time_unit)),
            Some(Request::Graphic | Request::AllTiles) | None => self.say("suc"),
        }
    }

    fn open(&mut self) {
        self.observing = true;
        if self.dialect.opens_with_map {
            self.answer(Some(Request::MapSize));
            self.answer(Some(Request::TimeUnit));
            self.game
                .size()
                .positions()
                .for_each(|position| self.tell_tile(position));
            self.answer(Some(Request::Teams));
        }
        let bots = self.game.bots().flat_map(
            |&Bot {
                 id,
                 position,
                 heading,
                 level,
                 team,
                 inventory,
                 ..
             }| {
                let joined = News::Joined {
                    id,
                    position,
                    heading,
                    level,
                    team,
                };
                [
                    joined,
                    News::Inventory {
                        id,
                        position,
                        stock: inventory,
                        hunger: false,
                    },
                    News::Leveled { id, level },
                ]
            },
        );
        let eggs = self.game.eggs().map(|egg| News::EggLaid {
            id: egg.id,
            parent: egg.parent,
            position: egg.position,
        });
        for news in bots.chain(eggs).filter(|news| self.dialect.pushes(news)) {
            self.dialect.write(&news, &self.game, &mut self.output);
        }
    }

    fn tell_tile(&mut self, position: Position) {
        self.tell(&News::Tile {
            position,
            stock: *self.game.tile(position),
            top_up: false,
        });
    }

    fn tell(&mut self, news: &News) {
        self.dialect.write(news, &self.game, &mut self.output);
    }

    fn say(&mut self, line: &str) {
        self.output.extend_from_slice(line.as_bytes());
        self.output.push(b'\n');
    }
}

impl Server {
    /// Plays a game to its end or for `ticks`, watched from the start by an observer who asks nothing.
    /// `on_tick` gets the server, the tick's news and the bytes sent.
    pub fn play(
        config: crate::Config,
        dialect: Dialect,
        ticks: u32,
        mut on_tick: impl FnMut(&Self, &[News], &[u8]),
    ) {
        let mut server = Self::new(Game::new(config), dialect);
        server.receive(b"GRAPHIC\n");
        while server.game.tick() < ticks && server.game.winner().is_none() {
            let (news, bytes) = (server.advance(), server.take_output());
            on_tick(&server, &news, &bytes);
        }
    }
}
