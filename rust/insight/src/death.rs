//! Why a player died. The protocol has one message for starving and for leaving, so food has to tell.

use replay::History;
use world::rules::{ACTION_TICKS, FOOD_TICKS};
use world::{Life, Moment, Player, Position, Resource, WorldState};

const FOOD_SEARCH_RADIUS: i32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeathCause {
    Starved,
    Disconnected,
    Unknown,
}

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
        let (id, at, estimated) =
            index.life(life).and_then(|record| Some((record.id, record.died?, index.estimated)))?;
        drop(index);
        let world = history.world_after(at.line - 1);
        let player = world.player(id)?.clone();
        let nearest_food = player.position.and_then(|position| nearest_food(&world, position));
        Some(Self { at, cause: DeathCause::of(&world, &player, at.tick, estimated), player, nearest_food })
    }
}

impl DeathCause {
    pub(crate) fn of(world: &WorldState, player: &Player, tick: f64, estimated: bool) -> Self {
        let Some(inventory) = player.inventory else { return Self::Unknown };
        let (meal, slack) =
            (f64::from(FOOD_TICKS), f64::from(ACTION_TICKS) + world.ticks_per_second() / 20.0);
        // Hunger strikes on a beat, so a death off the beat is no starvation. An estimated clock cannot tell.
        let since_beat = player.digested_at.map(|beat| tick - beat).filter(|_| !estimated);
        let off_beat = since_beat.is_some_and(|ticks| ticks > slack && ticks < meal - slack);
        match inventory[Resource::Food] {
            0 | 1 if off_beat => Self::Disconnected,
            0 if world.lives_without_food() && since_beat.is_some_and(|ticks| ticks <= slack) => {
                Self::Disconnected
            }
            0 => Self::Starved,
            1 if !world.lives_without_food() && since_beat.is_some_and(|ticks| ticks >= meal - slack) => {
                Self::Starved
            }
            1 if world.lives_without_food() && tick - player.inventory_at < meal => Self::Disconnected,
            food if tick - player.inventory_at < f64::from(food - 1) * meal * 0.75 => Self::Disconnected,
            _ => Self::Unknown,
        }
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
    let tile = around.find(|tile| world.tile(*tile).is_some_and(|stock| stock[Resource::Food] > 0))?;
    Some((tile, size.distance(from, tile)))
}
