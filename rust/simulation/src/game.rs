//! The state of a game, and the passing of its time.

mod actions;
mod ground;
mod lives;
mod queues;
mod rituals;
mod senses;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use protocol::bot::Reply;
use protocol::{EggId, MapSize, PlayerId, Position, Stock};

use crate::{Control, Egg, News, Player, Ritual, Rules, Time, Told};
use ground::Ground;
pub use lives::{Joined, Tally};

/// What a game starts from.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// The map's size.
    pub size: MapSize,
    /// The teams' names.
    pub teams: Vec<String>,
    /// Decides the map and every chance. The same seed and the same orders give the same game.
    pub seed: u64,
    /// The rules that it is played by.
    pub rules: Rules,
    /// Whether the game goes on when a team should have won, for benchmarks that need a long one.
    pub is_endless: bool,
}

/// One game of Zappy.
#[derive(Debug)]
pub struct Game {
    setup: Setup,
    now: Time,
    random: fastrand::Rng,
    ground: Ground,
    // These maps are ordered by id, so that nothing depends on the order of a hash.
    players: BTreeMap<PlayerId, Player>,
    eggs: BTreeMap<EggId, Egg>,
    tallies: Vec<Tally>,
    /// The ids of each team's eggs.
    eggs_of_teams: Vec<BTreeSet<EggId>>,
    /// All rituals take equally long, so they end in this order too.
    rituals: VecDeque<Ritual>,
    next_player_id: u32,
    next_egg_id: u32,
    winner: Option<usize>,
    news: Vec<News>,
    told: Vec<Told>,
}

impl Game {
    /// Makes a game with a full map, at tick 0. Nobody can join until it has [eggs](Self::add_egg).
    pub fn new(setup: Setup) -> Self {
        let mut random = fastrand::Rng::with_seed(setup.seed);
        let mut ground = Ground::new(setup.size, setup.rules.densities);
        // The first resources are no news: they were always there.
        ground.top_up(&mut random, &mut Vec::new());
        Self {
            tallies: vec![Tally::default(); setup.teams.len()],
            eggs_of_teams: vec![BTreeSet::new(); setup.teams.len()],
            setup,
            now: Time::ZERO,
            random,
            ground,
            players: BTreeMap::new(),
            eggs: BTreeMap::new(),
            rituals: VecDeque::new(),
            next_player_id: 0,
            next_egg_id: 0,
            winner: None,
            news: Vec::new(),
            told: Vec::new(),
        }
    }

    /// Returns when something next happens by itself. Nothing does on a full map with no players.
    pub fn next_event(&self) -> Option<Time> {
        if self.winner.is_some() {
            return None;
        }
        let ritual_end = self.rituals.front().map(|ritual| ritual.ends_at);
        let of_players = self.players().map(Player::next_event).min();
        [self.next_top_up(), ritual_end, of_players]
            .into_iter()
            .flatten()
            .min()
    }

    /// Plays up to the next event, or up to `limit` if that is sooner.
    fn advance_towards(&mut self, limit: Time) {
        let Some(event) = self.next_event().filter(|event| *event <= limit) else {
            self.now = limit;
            return;
        };

        let is_top_up_due = self.next_top_up() == Some(event);
        self.now = event;
        if is_top_up_due {
            self.ground.top_up(&mut self.random, &mut self.news);
        }
        self.feed_players();
        self.finish_due_orders();
        self.end_due_rituals();
    }

    /// Plays every event up to a moment. Once a team has won, time stands still.
    pub fn advance_to(&mut self, moment: Time) {
        while self.now < moment && self.winner.is_none() {
            self.advance_towards(moment);
        }
    }

    /// Moves all that has happened since this was last called to the end of `news`, in order.
    pub fn take_news(&mut self, news: &mut Vec<News>) {
        news.append(&mut self.news);
    }

    /// Goes through what bots have been told since this was last called, in order.
    pub fn take_told(&mut self) -> impl Iterator<Item = Told> {
        self.told.drain(..)
    }

    /// Returns the map's size.
    pub fn size(&self) -> MapSize {
        self.setup.size
    }

    /// Returns the rules that the game is played by.
    pub fn rules(&self) -> &Rules {
        &self.setup.rules
    }

    /// Returns the moment up to which the game has been played.
    pub fn now(&self) -> Time {
        self.now
    }

    /// Returns how many whole ticks have been played.
    pub fn tick(&self) -> u32 {
        self.now.whole_ticks()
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

    /// Returns an egg, until it hatches or is destroyed.
    pub fn egg(&self, id: EggId) -> Option<&Egg> {
        self.eggs.get(&id)
    }

    /// Returns how many more bots could join a team, which is the number of its eggs.
    pub fn free_slots(&self, team: usize) -> u32 {
        self.eggs_of_teams[team].len() as u32
    }

    /// Returns what a team has done since the game began.
    pub fn tally(&self, team: usize) -> Tally {
        self.tallies[team]
    }

    /// Goes through the rituals that are under way, from the oldest.
    pub fn rituals(&self) -> impl Iterator<Item = &Ritual> {
        self.rituals.iter()
    }

    /// Returns the team that has won.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    /// Tells a player's bot something that it did not ask for.
    fn tell(&mut self, id: PlayerId, reply: Reply) {
        if self.players[&id].control == Control::Remote {
            self.told.push(Told::unasked(id, reply));
        }
    }

    /// Tells a player's bot the outcome of its oldest order.
    fn answer(&mut self, id: PlayerId, reply: Reply) {
        if self.players[&id].control == Control::Remote {
            self.told.push(Told {
                id,
                reply,
                is_answer: true,
            });
        }
    }

    fn next_top_up(&self) -> Option<Time> {
        if !self.ground.is_short() {
            return None;
        }
        Some(self.now.next_multiple_of(self.rules().top_up_ticks))
    }

    fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        self.players.get_mut(&id).expect("only living players act")
    }
}
