//! A clock for plain logs, which have none.

use protocol::{Message, PlayerId, Resource, RitualReport};

use super::WorldState;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, FORK_TICKS, RITUAL_TICKS};
use crate::{Gesture, Player};

impl WorldState {
    /// The earliest tick at which the rules allow `message`, given what came before it.
    /// Being a lower bound, it never times out a ritual that is still under way.
    #[inline]
    pub(super) fn earliest_tick(&self, message: &Message<'_>) -> f64 {
        let after = |tick: f64, ticks: u32| tick + f64::from(ticks);
        let next_action =
            |player: &Player| after(player.acted_at.max(player.joined_at), ACTION_TICKS);
        let of = |id: PlayerId| self.player(id);
        let earliest = match *message {
            Message::PlayerPosition {
                id,
                position,
                facing,
            } => of(id)
                .filter(|player| player.position != Some(position) || player.facing != facing)
                .map(next_action),
            Message::Take { id, .. }
            | Message::Drop { id, .. }
            | Message::Eject { id }
            | Message::Broadcast { id, .. } => of(id).map(next_action),
            Message::Inventory { id, stock, .. } => of(id)
                .filter(|player| player.is_digesting(stock[Resource::Food]))
                .and_then(|player| Some(after(player.digested_at?, FOOD_TICKS))),
            Message::EggLaid { parent, .. } => {
                match parent.and_then(of).and_then(|player| player.gesture) {
                    Some((Gesture::Lay, tick)) => Some(after(tick, FORK_TICKS)),
                    _ => None,
                }
            }
            Message::PlayerLevel { id, level } => of(id)
                .filter(|player| player.level < Some(level))
                .and_then(|player| self.rituals.get(player.ritual?))
                .map(|ritual| after(ritual.started.tick, RITUAL_TICKS)),
            Message::RitualEnded { position, report } => {
                let started = self
                    .ritual_ending_on(position)
                    .map(|index| self.rituals.running[index].started);
                // Some servers refuse a ritual with a start and a failure in one breath.
                let is_failure = matches!(
                    report,
                    RitualReport::Number(0) | RitualReport::Word { success: false }
                );
                started
                    .filter(|at| !is_failure || self.now.line - at.line > 1)
                    .map(|at| after(at.tick, RITUAL_TICKS))
            }
            _ => None,
        };
        earliest.unwrap_or(0.0)
    }
}
