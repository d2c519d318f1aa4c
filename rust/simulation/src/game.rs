//! The state of a game, and the passing of its time.

mod actions;
mod ground;
mod lives;
mod rituals;

use std::collections::{BTreeMap, VecDeque};

use protocol::{EggId, MapSize, PlayerId, Position, Stock};

use crate::rules::TOP_UP_TICKS;
use crate::{Egg, News, Player, Ritual};
use ground::Ground;
pub use lives::Joined;

/// What a game starts from.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The map's size.
    pub size: MapSize,
    /// The teams' names.
    pub teams: Vec<String>,
    /// Decides the map and every chance. The same seed and the same actions give the same game.
    pub seed: u64,
    /// Whether the game goes on when a team should have won, for benchmarks that need a long one.
    pub is_endless: bool,
}

/// One game of Zappy.
#[derive(Debug)]
pub struct Game {
    setup: Setup,
    tick: u32,
    random: fastrand::Rng,
    ground: Ground,
    // These maps are ordered by id, so that nothing depends on the order of a hash.
    players: BTreeMap<PlayerId, Player>,
    eggs: BTreeMap<EggId, Egg>,
    /// All rituals take equally long, so they end in this order too.
    rituals: VecDeque<Ritual>,
    next_player_id: u32,
    next_egg_id: u32,
    winner: Option<usize>,
    news: Vec<News>,
}

impl Game {
    /// Makes a game with a full map, at tick 0. Nobody can join until it has [eggs](Self::add_egg).
    pub fn new(setup: Setup) -> Self {
        let mut random = fastrand::Rng::with_seed(setup.seed);
        let mut ground = Ground::new(setup.size);
        // The first resources are no news: they were always there.
        ground.top_up(&mut random, &mut Vec::new());
        Self {
            setup,
            tick: 0,
            random,
            ground,
            players: BTreeMap::new(),
            eggs: BTreeMap::new(),
            rituals: VecDeque::new(),
            next_player_id: 0,
            next_egg_id: 0,
            winner: None,
            news: Vec::new(),
        }
    }

    /// Plays one tick. Once a team has won, time stands still.
    pub fn advance(&mut self) {
        if self.winner.is_some() {
            return;
        }
        self.tick += 1;
        if self.tick.is_multiple_of(TOP_UP_TICKS) {
            self.ground.top_up(&mut self.random, &mut self.news);
        }
        self.feed_players();
        self.run_actions();
        self.end_due_rituals();
    }

    /// Returns all that has happened since this was last called, in order.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Returns the map's size.
    pub fn size(&self) -> MapSize {
        self.setup.size
    }

    /// Returns how many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Returns what lies on a tile, which must be on the map.
    pub fn tile(&self, position: Position) -> &Stock {
        self.ground.tile(position)
    }

    /// Returns what lies on a tile, as the news that a player has changed it.
    pub fn tile_news(&self, position: Position) -> News {
        News::Tile {
            position,
            stock: *self.tile(position),
            top_up: false,
        }
    }

    /// Returns the teams' names. Everywhere else a team is its place in this list.
    pub fn teams(&self) -> &[String] {
        &self.setup.teams
    }

    /// Goes through the living players, from the oldest.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &Player> {
        self.players.values()
    }

    /// Returns a player, while it lives.
    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id)
    }

    /// Goes through the eggs, from the oldest.
    pub fn eggs(&self) -> impl ExactSizeIterator<Item = &Egg> {
        self.eggs.values()
    }

    /// Goes through the rituals that are under way, from the oldest.
    pub fn rituals(&self) -> impl Iterator<Item = &Ritual> {
        self.rituals.iter()
    }

    /// Returns the team that has won.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("only living players act")
    }
}
