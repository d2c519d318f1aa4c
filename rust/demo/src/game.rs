//! The rules: what each action does and when.

mod rituals;

use std::collections::{BTreeMap, VecDeque};

use protocol::{EggId, Heading, Level, MapSize, PlayerId, Position, Resource, Stock};
use world::rules::{
    ACTION_TICKS, DENSITY, FOOD_TICKS, FORK_TICKS, STARTING_FOOD, TOP_UP_TICKS, WINNING_PLAYERS,
};

use crate::News;
use crate::bots::Minds;

/// Slow enough to follow each step, and a game still ends in a few minutes.
pub const TIME_UNIT: u32 = 30;
const TEAM_NAMES: [&str; 4] = ["Otters", "Sparks", "Moths", "Comets"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    pub size: MapSize,
    pub players: u32,
    pub seed: u64,
    /// Nobody wins, for benchmarks that need a long game.
    pub endless: bool,
}

impl Config {
    pub fn new(side: u16, players: u32, seed: u64) -> Self {
        let side = side.clamp(1, MapSize::MAX_SIDE).into();
        Self {
            size: MapSize::new(side, side).expect("the side was clamped"),
            players,
            seed,
            endless: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Bot {
    pub id: PlayerId,
    pub team: usize,
    pub position: Position,
    pub heading: Heading,
    pub level: Level,
    pub inventory: Stock,
    pub frozen: bool,
    doing: Option<(Action, u32)>,
    hungry_at: u32,
}

#[derive(Clone, Debug)]
pub struct Egg {
    pub id: EggId,
    pub parent: Option<PlayerId>,
    pub team: usize,
    pub position: Position,
    hatches_at: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    Forward,
    Turn { quarters_clockwise: usize },
    Look,
    Take(Resource),
    Set(Resource),
    Broadcast(String),
    Eject,
    Fork,
    Incant,
    Disconnect,
}

#[derive(Debug)]
pub(crate) struct Ritual {
    pub position: Position,
    pub players: Vec<PlayerId>,
    level: Level,
    ends_at: u32,
}

#[derive(Debug)]
pub struct Game {
    config: Config,
    tick: u32,
    rng: fastrand::Rng,
    tiles: Vec<Stock>,
    on_ground: [u32; 7],
    teams: &'static [&'static str],
    bots: BTreeMap<PlayerId, Bot>,
    eggs: BTreeMap<EggId, Egg>,
    rituals: VecDeque<Ritual>,
    next_player: u32,
    next_egg: u32,
    winner: Option<usize>,
    minds: Minds,
    news: Vec<News>,
}

impl Game {
    pub fn new(config: Config) -> Self {
        let team_count = (config.players / WINNING_PLAYERS).clamp(2, TEAM_NAMES.len() as u32);
        let mut game = Self {
            config,
            tick: 0,
            rng: fastrand::Rng::with_seed(config.seed),
            tiles: vec![Stock::default(); config.size.area()],
            on_ground: [0; 7],
            teams: &TEAM_NAMES[..team_count as usize],
            bots: BTreeMap::new(),
            eggs: BTreeMap::new(),
            rituals: VecDeque::new(),
            next_player: 0,
            next_egg: 0,
            winner: None,
            minds: Minds::new(config.seed),
            news: Vec::new(),
        };
        game.top_up();
        for player in 0..config.players {
            let (position, hatches_at) = (game.random_tile(), game.rng.u32(10..70));
            game.lay(None, (player % team_count) as usize, position, hatches_at);
        }
        game.news = Vec::new();
        game
    }

    /// Plays one tick, and returns what happened in it.
    pub fn advance(&mut self) -> Vec<News> {
        if self.winner.is_none() {
            self.tick += 1;
            if self.tick.is_multiple_of(TOP_UP_TICKS) {
                self.top_up();
            }
            self.hatch_eggs();
            let due = |bot: &&Bot| {
                bot.hungry_at == self.tick
                    || !bot.frozen && bot.doing.as_ref().is_none_or(|doing| doing.1 <= self.tick)
            };
            let due: Vec<_> = self.bots.values().filter(due).map(|bot| bot.id).collect();
            due.into_iter().for_each(|id| self.play(id));
            while let Some(ritual) = self
                .rituals
                .pop_front_if(|it| it.ends_at <= self.tick && self.winner.is_none())
            {
                self.end_ritual(&ritual);
            }
        }
        std::mem::take(&mut self.news)
    }

    pub fn size(&self) -> MapSize {
        self.config.size
    }

    pub fn tick(&self) -> u32 {
        self.tick
    }

    pub fn tile(&self, position: Position) -> &Stock {
        &self.tiles[self.size().index(position)]
    }

    pub fn teams(&self) -> &'static [&'static str] {
        self.teams
    }

    pub fn bots(&self) -> impl ExactSizeIterator<Item = &Bot> {
        self.bots.values()
    }

    pub fn bot(&self, id: PlayerId) -> Option<&Bot> {
        self.bots.get(&id)
    }

    pub fn eggs(&self) -> impl ExactSizeIterator<Item = &Egg> {
        self.eggs.values()
    }

    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    /// The tile a bot is making for.
    pub fn target_of(&self, id: PlayerId) -> Option<Position> {
        self.minds.target_of(id)
    }

    pub(crate) fn rituals(&self) -> impl Iterator<Item = &Ritual> {
        self.rituals.iter()
    }

    fn play(&mut self, id: PlayerId) {
        let tick = self.tick;
        let bot = self.bot_mut(id);
        if bot.hungry_at == tick {
            if bot.inventory[Resource::Food] == 0 {
                return self.remove(id, true);
            }
            bot.inventory[Resource::Food] -= 1;
            bot.hungry_at += FOOD_TICKS;
            self.tell_inventory(id, true);
        }
        let bot = self.bot_mut(id);
        if bot.frozen || bot.doing.as_ref().is_some_and(|doing| doing.1 > tick) {
            return;
        }
        if let Some((action, _)) = bot.doing.take() {
            self.finish(id, action);
        }
        let mut minds = std::mem::take(&mut self.minds);
        let action = minds.decide(self, &self.bots[&id]);
        self.minds = minds;
        let ticks = match action {
            Action::Disconnect => return self.remove(id, false),
            Action::Incant => return self.start_ritual(id),
            Action::Fork => {
                self.news.push(News::Forked { id });
                FORK_TICKS
            }
            _ => ACTION_TICKS,
        };
        self.bot_mut(id).doing = Some((action, tick + ticks));
    }

    fn finish(&mut self, id: PlayerId, action: Action) {
        let Bot {
            position,
            heading,
            team,
            ..
        } = self.bots[&id];
        match action {
            Action::Forward => self.place(id, heading.step(), 0, false),
            Action::Turn { quarters_clockwise } => {
                self.place(id, (0, 0), quarters_clockwise, false)
            }
            Action::Take(resource) => self.handle(id, resource, true),
            Action::Set(resource) => self.handle(id, resource, false),
            Action::Broadcast(text) => self.news.push(News::Broadcast { id, text }),
            Action::Eject => self.eject(id, position, heading),
            Action::Fork => {
                let hatches_at = self.tick + self.rng.u32(80..240);
                self.lay(Some(id), team, position, hatches_at);
            }
            Action::Look | Action::Incant | Action::Disconnect => {}
        }
    }

    fn place(&mut self, id: PlayerId, step: (i32, i32), quarters_clockwise: usize, pushed: bool) {
        let size = self.size();
        let bot = self.bot_mut(id);
        let (position, heading) = (
            size.offset(bot.position, step),
            bot.heading.turned(quarters_clockwise),
        );
        (bot.position, bot.heading) = (position, heading);
        self.news.push(News::Moved {
            id,
            position,
            heading,
            pushed,
        });
    }

    fn handle(&mut self, id: PlayerId, resource: Resource, took: bool) {
        let Some(bot) = self.bots.get_mut(&id) else {
            return;
        };
        let (position, gain) = (bot.position, if took { 1 } else { -1 });
        let tile = &mut self.tiles[self.config.size.index(position)];
        let counts = bot.inventory[resource]
            .checked_add_signed(gain)
            .zip(tile[resource].checked_add_signed(-gain));
        let Some(counts) = counts else { return };
        (bot.inventory[resource], tile[resource]) = counts;
        self.on_ground[resource as usize] =
            self.on_ground[resource as usize].wrapping_add_signed(-gain);
        self.news.push(News::Handled { id, resource, took });
        self.tell_inventory(id, false);
        self.tell_tile(position, false);
    }

    fn eject(&mut self, pusher: PlayerId, position: Position, heading: Heading) {
        let victims = self
            .bots
            .values()
            .filter(|bot| bot.position == position && bot.id != pusher);
        let victims: Vec<_> = victims.map(|bot| bot.id).collect();
        victims
            .into_iter()
            .for_each(|id| self.place(id, heading.step(), 0, true));
        let broken = self.eggs.extract_if(.., |_, egg| egg.position == position);
        self.news.extend(broken.map(|(id, _)| News::EggDied { id }));
        self.news.push(News::Ejected { pusher });
    }

    fn lay(&mut self, parent: Option<PlayerId>, team: usize, position: Position, hatches_at: u32) {
        let id = EggId(self.next_egg);
        self.next_egg += 1;
        self.eggs.insert(
            id,
            Egg {
                id,
                parent,
                team,
                position,
                hatches_at,
            },
        );
        self.news.push(News::EggLaid {
            id,
            parent,
            position,
        });
    }

    fn hatch_eggs(&mut self) {
        let ripe: Vec<_> = self
            .eggs
            .extract_if(.., |_, egg| egg.hatches_at <= self.tick)
            .collect();
        for (
            egg,
            Egg {
                team,
                position,
                parent,
                ..
            },
        ) in ripe
        {
            let (id, heading, level) = (
                PlayerId(self.next_player),
                Heading::ALL[self.rng.usize(..4)],
                Level::FIRST,
            );
            self.next_player += 1;
            // The first of its ten units is being eaten already.
            let inventory = Stock([STARTING_FOOD - 1, 0, 0, 0, 0, 0, 0]);
            let hungry_at = self.tick + FOOD_TICKS;
            self.bots.insert(
                id,
                Bot {
                    id,
                    team,
                    position,
                    heading,
                    level,
                    inventory,
                    frozen: false,
                    doing: None,
                    hungry_at,
                },
            );
            self.minds.welcome(id, team, parent.is_some());
            self.news.push(News::Joined {
                id,
                position,
                heading,
                level,
                team,
            });
            self.tell_inventory(id, false);
            self.news.push(News::EggUsed { id: egg });
        }
    }

    fn remove(&mut self, id: PlayerId, starved: bool) {
        self.bots.remove(&id);
        self.minds.forget(id);
        self.news.push(News::Died { id, starved });
    }

    fn top_up(&mut self) {
        for resource in Resource::ALL {
            let wanted = ((self.tiles.len() as f64 * DENSITY[resource as usize]) as u32).max(1);
            while self.on_ground[resource as usize] < wanted {
                let position = self.random_tile();
                self.tiles[self.config.size.index(position)][resource] += 1;
                self.on_ground[resource as usize] += 1;
                self.tell_tile(position, true);
            }
        }
    }

    fn random_tile(&mut self) -> Position {
        Position::new(
            self.rng.u16(..self.config.size.width()),
            self.rng.u16(..self.config.size.height()),
        )
    }

    fn tell_inventory(&mut self, id: PlayerId, hunger: bool) {
        let bot = &self.bots[&id];
        self.news.push(News::Inventory {
            id,
            position: bot.position,
            stock: bot.inventory,
            hunger,
        });
    }

    fn tell_tile(&mut self, position: Position, top_up: bool) {
        self.news.push(News::Tile {
            position,
            stock: *self.tile(position),
            top_up,
        });
    }

    fn bot_mut(&mut self, id: PlayerId) -> &mut Bot {
        self.bots.get_mut(&id).expect("only living bots act")
    }
}
