//! Why a player died.
//!
//! The protocol has one message for starving and for disconnecting, so the player's food has to
//! tell them apart. Hunger takes one food at regular intervals, and a player can only starve at
//! the end of one.

use crate::rules::{ACTION_TICKS, FOOD_TICKS};
use crate::{Player, WorldState};

const MEAL_TICKS: f64 = FOOD_TICKS as f64;
/// A line may come this much early or late, on top of the time of one action.
const TOLERANCE_SECONDS: f64 = 1.0 / 20.0;
/// A player who dies before this share of its food can have run out has not starved.
const LEAST_SHARE_OF_FOOD_USED: f64 = 0.75;

/// The likeliest reason for a `pdi`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum DeathCause {
    /// The player ran out of food.
    Starved,
    /// The player could have lived on, so its bot must have left or crashed.
    Disconnected,
    /// Too little is known of the player's food to tell.
    #[strum(to_string = "died")]
    Unknown,
}

/// Where a death lies between two of the moments at which hunger takes a food.
///
/// All are false if that is not known.
#[derive(Default)]
struct HungerTiming {
    has_just_struck: bool,
    is_midway: bool,
    is_due: bool,
}

impl HungerTiming {
    fn of(world: &WorldState, player: &Player) -> Self {
        let Some(digested_at) = player.digested_at else {
            return Self::default();
        };
        let elapsed = world.now().tick - digested_at;
        let tolerance = f64::from(ACTION_TICKS) + TOLERANCE_SECONDS * world.ticks_per_second();
        let has_just_struck = elapsed <= tolerance;
        let is_due = elapsed >= MEAL_TICKS - tolerance;
        Self {
            has_just_struck,
            is_midway: !has_just_struck && !is_due,
            is_due,
        }
    }
}

impl DeathCause {
    /// Works out why a player has just died.
    ///
    /// `clock_is_estimated` says that the lines came with [`When::Estimated`](crate::When).
    pub fn of(world: &WorldState, player: &Player, clock_is_estimated: bool) -> Self {
        let Some(food) = player.food() else {
            return Self::Unknown;
        };
        // An estimated clock is too rough to place a death within one meal.
        let hunger = if clock_is_estimated {
            HungerTiming::default()
        } else {
            HungerTiming::of(world, player)
        };
        // Some servers kill a player as its last food goes, and others one meal later.
        let lives_without_food = world.lives_without_food();
        let ticks_since_told = world.now().tick - player.inventory_at;
        match food {
            0 | 1 if hunger.is_midway => Self::Disconnected,
            0 if lives_without_food && hunger.has_just_struck => Self::Disconnected,
            0 => Self::Starved,
            1 if !lives_without_food && hunger.is_due => Self::Starved,
            1 if lives_without_food && ticks_since_told < MEAL_TICKS => Self::Disconnected,
            _ if ticks_since_told < least_ticks_to_starve(food) => Self::Disconnected,
            _ => Self::Unknown,
        }
    }
}

/// Returns how long a player with some food surely lives. The first of it may be all but used up.
fn least_ticks_to_starve(food: u32) -> f64 {
    f64::from(food - 1) * MEAL_TICKS * LEAST_SHARE_OF_FOOD_USED
}
