//! Why a player died. The protocol has one message for starving and for leaving, so food has to tell.

use protocol::Resource;

use crate::rules::{ACTION_TICKS, FOOD_TICKS};
use crate::{Player, WorldState};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum DeathCause {
    Starved,
    Disconnected,
    #[strum(to_string = "died")]
    Unknown,
}

impl DeathCause {
    /// For a player who has just died. `estimated` is whether the game's clock is.
    pub fn of(world: &WorldState, player: &Player, estimated: bool) -> Self {
        let tick = world.now().tick;
        let Some(inventory) = player.inventory else {
            return Self::Unknown;
        };
        let (meal, slack) = (
            f64::from(FOOD_TICKS),
            f64::from(ACTION_TICKS) + world.ticks_per_second() / 20.0,
        );
        // Hunger strikes on a beat, so a death off the beat is no starvation. An estimated clock cannot tell.
        let since_beat = player
            .digested_at
            .map(|beat| tick - beat)
            .filter(|_| !estimated);
        let off_beat = since_beat.is_some_and(|ticks| ticks > slack && ticks < meal - slack);
        match inventory[Resource::Food] {
            0 | 1 if off_beat => Self::Disconnected,
            0 if world.lives_without_food() && since_beat.is_some_and(|ticks| ticks <= slack) => {
                Self::Disconnected
            }
            0 => Self::Starved,
            1 if !world.lives_without_food()
                && since_beat.is_some_and(|ticks| ticks >= meal - slack) =>
            {
                Self::Starved
            }
            1 if world.lives_without_food() && tick - player.inventory_at < meal => {
                Self::Disconnected
            }
            food if tick - player.inventory_at < f64::from(food - 1) * meal * 0.75 => {
                Self::Disconnected
            }
            _ => Self::Unknown,
        }
    }
}
