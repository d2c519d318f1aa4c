//! A player's last moment, and how long a living one has left.

use history::History;
use world::rules::FOOD_TICKS;
use world::{DeathCause, Life, Moment, Player, Position, Resource, WorldState};

const FOOD_SEARCH_RADIUS: i32 = 64;

#[derive(Clone, Debug, PartialEq)]
pub struct Death {
    pub at: Moment,
    pub cause: DeathCause,
    /// As it was in its last moment.
    pub player: Player,
    /// The tile and how many steps away it was, going by the tiles as last told.
    pub nearest_food: Option<(Position, u32)>,
}

impl Death {
    /// `None` for a player who never dies.
    pub fn of(history: &History, life: Life) -> Option<Self> {
        let index = history.index();
        let (id, history::DeathRecord { at, cause }) = index
            .life(life)
            .and_then(|record| Some((record.id, record.died?)))?;
        let world = history.world_after(at.line - 1);
        let player = world.player(id)?.clone();
        let nearest_food = player
            .position
            .and_then(|position| nearest_food(&world, position));
        Some(Self {
            at,
            cause,
            player,
            nearest_food,
        })
    }
}

/// How long a player lives if it eats nothing more: its food, and the rest of the unit that it is on.
pub fn ticks_to_live(player: &Player, tick: f64) -> Option<f64> {
    let meal = f64::from(FOOD_TICKS);
    let beat = player.digested_at.unwrap_or(player.joined_at);
    let told_beat = beat + ((player.inventory_at - beat) / meal).floor().max(0.0) * meal;
    Some((told_beat + (f64::from(player.inventory?[Resource::Food]) + 1.0) * meal - tick).max(0.0))
}

fn nearest_food(world: &WorldState, from: Position) -> Option<(Position, u32)> {
    let size = world.size()?;
    let mut around = world::rules::nearest_first(size, from, FOOD_SEARCH_RADIUS);
    let tile = around.find(|tile| {
        world
            .tile(*tile)
            .is_some_and(|stock| stock[Resource::Food] > 0)
    })?;
    Some((tile, size.distance(from, tile)))
}
