//! The last few seconds of the game, as the observer was told them.

use std::collections::BTreeMap;

use foldhash::HashMap;
use protocol::bot::SeenTile;
use protocol::{Level, Message, PlayerId, Position, Resource, Stock};
use world::{DeathCause, Event, Life, Player, TeamId, WorldState};

use crate::observation::{Deed, TextHash};
use crate::timeline::{Timeline, Window};
use crate::walk::Pose;

/// Food within this many steps of a player is close by.
const NEAR_FOOD_STEPS: i32 = 2;

/// What has lately been told of one player.
#[derive(Debug)]
pub(crate) struct PlayerPast {
    pub id: PlayerId,
    pub team: Option<TeamId>,
    pub joined_at: f64,
    /// Where it first stood, which is where its bot's walk begins.
    pub first_pose: Option<Pose>,
    /// Whether it has ever gone further than a step at once, which its bot cannot know of.
    pub has_jumped: bool,
    pub poses: Timeline<Pose>,
    pub levels: Timeline<Level>,
    pub inventories: Timeline<Stock>,
    pub deeds: Timeline<Deed>,
    pub death: Option<PastDeath>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PastDeath {
    tick: f64,
    pub has_starved: bool,
    pub was_near_food: bool,
}

/// What a tile may have held during a window.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileBounds {
    /// Top-ups go untold, so there is no most.
    pub least_stock: Stock,
    pub fewest_players: u32,
    pub most_players: u32,
}

impl TileBounds {
    /// Returns whether a player may have seen this there.
    pub fn allow(&self, seen: &SeenTile) -> bool {
        seen.stock.covers(&self.least_stock)
            && (self.fewest_players..=self.most_players).contains(&seen.players)
    }
}

/// The recent past of every player and tile, and the recent broadcasts.
#[derive(Debug, Default)]
pub(crate) struct Recent {
    pub players: BTreeMap<Life, PlayerPast>,
    /// The least that each tile has held. One that is missing has not changed since this began.
    stocks: HashMap<Position, Timeline<Stock>>,
    head_counts: HashMap<Position, Timeline<u32>>,
    /// The tiles on which each text was broadcast.
    sounds: HashMap<TextHash, Timeline<Position>>,
    /// Nothing before this tick will be asked about.
    horizon: f64,
}

impl Recent {
    /// Starts with the players that there already are.
    pub fn new(world: &WorldState) -> Self {
        let mut recent = Self::default();
        for player in world.players() {
            recent.note_player(player, world.now().tick);
        }
        recent
    }

    /// Forgets the dead players and the broadcasts from before a tick. The rest is dropped as it
    /// is replaced.
    pub fn forget_before(&mut self, tick: f64) {
        self.horizon = tick;
        self.players
            .retain(|_, past| past.death.is_none_or(|death| death.tick >= tick));
        let from_then_on = tick..=f64::INFINITY;
        self.sounds
            .retain(|_, sounds| sounds.set_during(&from_then_on).next().is_some());
    }

    /// Takes in a message. `world` is the state before it.
    pub fn message(&mut self, world: &WorldState, message: &Message<'_>) {
        if let Message::Tile { position, stock } = *message {
            self.change_stock(world, position, |held| *held = stock);
        }
    }

    /// Takes in an event. `world` is the state after it.
    pub fn event(&mut self, world: &WorldState, event: Event<'_>) {
        let now = world.now().tick;
        match event {
            Event::Joined(player) | Event::Announced(player) | Event::Leveled { player, .. } => {
                self.note_player(player, now);
            }
            Event::Moved { player, from } => {
                self.note_player(player, now);
                if let Some(past) = self.players.get_mut(&player.life)
                    && let Some(size) = world.size()
                    && let Some(tile) = player.position
                {
                    past.has_jumped |= size.distance(from, tile) > 1;
                }
            }
            Event::Took { player, resource } => {
                self.note_deed(player, Deed::Took(resource), now);
                // Not every server tells the tile again.
                if let Some(tile) = player.position {
                    self.change_stock(world, tile, |held| {
                        held[resource] = held[resource].saturating_sub(1);
                    });
                }
            }
            Event::Dropped { player, resource } => {
                self.note_deed(player, Deed::Dropped(resource), now);
            }
            Event::Broadcast { player, text } => self.note_broadcast(player, text, now),
            Event::RitualEnded { ritual, .. } => {
                self.change_stock(world, ritual.position, |held| {
                    for stone in Resource::stones() {
                        held[stone] = 0;
                    }
                });
            }
            Event::Died(player) => self.note_death(world, player),
            _ => {}
        }
    }

    /// Takes in all that the state now says of a player.
    pub fn note_player(&mut self, player: &Player, now: f64) {
        let past = self
            .players
            .entry(player.life)
            .or_insert_with(|| PlayerPast {
                id: player.id,
                team: None,
                joined_at: player.joined_at,
                first_pose: None,
                has_jumped: false,
                levels: Timeline::default(),
                poses: Timeline::default(),
                inventories: Timeline::default(),
                deeds: Timeline::default(),
                death: None,
            });
        past.team = player.team;
        if let Some(level) = player.level {
            past.levels.set(now, level, self.horizon);
        }
        if let Some(stock) = player.inventory {
            past.inventories.set(now, stock, self.horizon);
        }
        let (Some(position), Some(facing)) = (player.position, player.facing) else {
            return;
        };
        let pose = Pose { position, facing };
        let left_tile = past.poses.latest().map(|pose| pose.position);
        past.first_pose.get_or_insert(pose);
        past.poses.set(now, pose, self.horizon);
        if left_tile != Some(position) {
            self.count_heads(left_tile, -1, now);
            self.count_heads(Some(position), 1, now);
        }
    }

    /// Returns what a tile may have held during a window.
    pub fn tile(&self, world: &WorldState, tile: Position, window: &Window) -> TileBounds {
        let mut least_stock = world.tile(tile).copied().unwrap_or_default();
        if let Some(stocks) = self.stocks.get(&tile) {
            let least = stocks.during(window).reduce(Stock::least_of_each);
            least_stock = least.unwrap_or_default();
        }
        let head_counts = || {
            let timeline = self.head_counts.get(&tile).into_iter();
            timeline.flat_map(|counts| counts.during(window))
        };
        TileBounds {
            least_stock,
            fewest_players: head_counts().min().unwrap_or(0),
            most_players: head_counts().max().unwrap_or(0),
        }
    }

    /// Returns whether what lies on a tile is known to have changed since a tick.
    pub fn has_tile_changed_since(&self, tile: Position, tick: f64) -> bool {
        let stocks = self.stocks.get(&tile);
        stocks.is_some_and(|stocks| stocks.set_during(&(tick..=f64::INFINITY)).next().is_some())
    }

    /// Goes through the tiles on which one text was broadcast during a window.
    pub fn sounds(&self, text: TextHash, window: &Window) -> impl Iterator<Item = Position> {
        let timeline = self.sounds.get(&text).into_iter();
        timeline.flat_map(|sounds| sounds.set_during(window))
    }

    fn note_deed(&mut self, player: &Player, deed: Deed, now: f64) {
        if let Some(past) = self.players.get_mut(&player.life) {
            past.deeds.push(now, deed, self.horizon);
        }
    }

    fn note_broadcast(&mut self, player: &Player, text: &[u8], now: f64) {
        let text = TextHash::of(text);
        self.note_deed(player, Deed::Said(text), now);
        if let Some(source) = player.position {
            let sounds = self.sounds.entry(text).or_default();
            sounds.push(now, source, self.horizon);
        }
    }

    fn note_death(&mut self, world: &WorldState, player: &Player) {
        let now = world.now().tick;
        self.note_deed(player, Deed::Died, now);
        let Some(past) = self.players.get_mut(&player.life) else {
            return;
        };
        let near_food = player
            .position
            .and_then(|tile| world.nearest_food(tile, NEAR_FOOD_STEPS));
        past.death = Some(PastDeath {
            tick: now,
            has_starved: DeathCause::of(world, player, false) == DeathCause::Starved,
            was_near_food: near_food.is_some(),
        });
        let last_tile = past.poses.latest().map(|pose| pose.position);
        self.count_heads(last_tile, -1, now);
    }

    fn change_stock(&mut self, world: &WorldState, tile: Position, change: impl Fn(&mut Stock)) {
        let stocks = self.stocks.entry(tile).or_default();
        let before = stocks.latest().or(world.tile(tile).copied());
        let mut stock = before.unwrap_or_default();
        // This only gives a new timeline its first value.
        stocks.set(f64::NEG_INFINITY, stock, self.horizon);
        change(&mut stock);
        stocks.set(world.now().tick, stock, self.horizon);
    }

    fn count_heads(&mut self, tile: Option<Position>, change: i32, now: f64) {
        let Some(tile) = tile else {
            return;
        };
        let counts = self.head_counts.entry(tile).or_default();
        let before = counts.latest().unwrap_or(0);
        // This only gives a new timeline its first value.
        counts.set(f64::NEG_INFINITY, before, self.horizon);
        counts.set(now, before.saturating_add_signed(change), self.horizon);
    }
}
