//! A player's last moment, and how long a living one has left.

use history::History;
use world::rules::FOOD_TICKS;
use world::{DeathCause, Life, Moment, Player, Position, Resource, WorldState};

/// Food further away than this many steps is of no interest to a starving player.
const FOOD_SEARCH_STEPS: i32 = 64;

/// How a player died.
#[derive(Clone, Debug, PartialEq)]
pub struct Death {
    /// When it died.
    pub at: Moment,
    /// Whether it starved or left.
    pub cause: DeathCause,
    /// The player as it was in its last moment.
    pub player: Player,
    /// The food that it was nearest to, going by the tiles as they were last told.
    pub nearest_food: Option<NearestFood>,
}

/// A tile with food on it, as seen from a player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearestFood {
    /// The tile.
    pub tile: Position,
    /// How many steps away it is.
    pub steps: u32,
}

impl Death {
    /// Looks into a player's death. Returns `None` for one who never dies.
    pub fn of(history: &History, life: Life) -> Option<Self> {
        let index = history.index();
        let record = index.life(life)?;
        let death = record.died?;

        // The line that tells of the death also removes the player.
        let world = history.world_after(death.at.line - 1);
        let player = world.player(record.id)?.clone();
        let nearest_food = player.position.and_then(|from| nearest_food(&world, from));
        Some(Self {
            at: death.at,
            cause: death.cause,
            player,
            nearest_food,
        })
    }
}

/// Returns how many ticks a player lives after `tick` if it finds no more food.
pub fn ticks_to_live(player: &Player, tick: f64) -> Option<f64> {
    let food = f64::from(player.inventory?[Resource::Food]);
    let meal_ticks = f64::from(FOOD_TICKS);

    // A player eats at a steady pace, so one known meal gives the times of all. What is wanted is
    // the last meal before its food was counted.
    let known_meal = player.digested_at.unwrap_or(player.joined_at);
    let meals_since = ((player.inventory_at - known_meal) / meal_ticks)
        .floor()
        .max(0.0);
    let last_meal = known_meal + meals_since * meal_ticks;

    // It lives on that meal, and then on each unit that it holds.
    let starves_at = last_meal + (1.0 + food) * meal_ticks;
    Some((starves_at - tick).max(0.0))
}

fn nearest_food(world: &WorldState, from: Position) -> Option<NearestFood> {
    let size = world.size()?;
    let tile = world.nearest_food(from, FOOD_SEARCH_STEPS)?;
    Some(NearestFood {
        tile,
        steps: size.distance(from, tile),
    })
}
