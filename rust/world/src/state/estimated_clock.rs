//! A clock for plain logs, which do not say when each line arrived.
//!
//! Everything in the game takes a known time, so each message has an earliest tick at which it can
//! have come. The clock moves on to that tick. Since it never runs ahead of the true time, it never
//! gives up a ritual that is still under way.

use protocol::{Level, Message, PlayerId, Position, Resource, RitualReport};

use super::WorldState;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, FORK_TICKS, RITUAL_TICKS};
use crate::{Gesture, Player};

impl WorldState {
    /// Returns the earliest tick at which the rules allow `message`, or `None` if they allow any.
    #[inline(always)]
    pub(super) fn earliest_tick(&self, message: &Message<'_>) -> Option<f64> {
        match *message {
            Message::PlayerPosition {
                id,
                position,
                facing,
            } => {
                let player = self.player(id)?;
                if player.position == Some(position) && player.facing == facing {
                    // This only answers a request, which takes no time.
                    return None;
                }
                Some(earliest_action(player))
            }
            Message::Take { id, .. }
            | Message::Drop { id, .. }
            | Message::Eject { id }
            | Message::Broadcast { id, .. } => Some(earliest_action(self.player(id)?)),
            Message::Inventory { id, stock, .. } => self.earliest_hunger(id, stock[Resource::Food]),
            Message::EggLaid { parent, .. } => self.earliest_egg(parent?),
            Message::PlayerLevel { id, level } => self.earliest_level(id, level),
            Message::RitualEnded { position, report } => self.earliest_result(position, report),
            _ => None,
        }
    }

    #[inline]
    fn earliest_hunger(&self, id: PlayerId, food: u32) -> Option<f64> {
        let player = self.player(id)?;
        if !player.is_digesting(food) {
            return None;
        }
        Some(player.digested_at? + f64::from(FOOD_TICKS))
    }

    fn earliest_egg(&self, parent: PlayerId) -> Option<f64> {
        let latest = self.player(parent)?.gesture?;
        if latest.gesture != Gesture::Lay {
            return None;
        }
        Some(latest.tick + f64::from(FORK_TICKS))
    }

    fn earliest_level(&self, id: PlayerId, level: Level) -> Option<f64> {
        let player = self.player(id)?;
        if player.level.is_some_and(|held| held >= level) {
            return None;
        }
        let ritual = self.ritual(player.ritual?)?;
        Some(ritual.started.tick + f64::from(RITUAL_TICKS))
    }

    fn earliest_result(&self, position: Position, report: RitualReport) -> Option<f64> {
        let index = self.ritual_ending_on(position)?;
        let started = self.rituals.running[index].started;
        // Some servers refuse a ritual by telling its start, and its failure on the next line.
        let is_failure = matches!(
            report,
            RitualReport::Number(0) | RitualReport::Word { success: false }
        );
        if is_failure && self.now.line - started.line <= 1 {
            return None;
        }
        Some(started.tick + f64::from(RITUAL_TICKS))
    }
}

#[inline]
fn earliest_action(player: &Player) -> f64 {
    player.tracking.acted_at + f64::from(ACTION_TICKS)
}
