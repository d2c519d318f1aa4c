//! The messages about what a player does on the spot: `pgt`, `pdr`, `pfk` and `pbc`.

use protocol::{PlayerId, Resource};

use super::WorldState;
use crate::{Event, Gesture, Observer, Player, TimedGesture};

impl WorldState {
    /// Handles a `pgt`, a `pdr` or a `pfk`, or an eject once its pusher is known.
    ///
    /// A take or a drop changes no tile and no inventory, since some servers send them for failed
    /// attempts too.
    #[inline(always)]
    pub(super) fn gesture(&mut self, id: PlayerId, gesture: Gesture, observer: &mut impl Observer) {
        let Some(index) = self.find_player(id, observer) else {
            return;
        };
        self.note_action(index, observer);

        let player = &mut self.players[index];
        let tick = self.now.tick;
        player.gesture = Some(TimedGesture { gesture, tick });
        let tracking = &mut player.tracking;
        if matches!(gesture, Gesture::Take(_) | Gesture::Drop(_)) {
            tracking.items_handled = tracking.items_handled.saturating_add(1);
            self.dialect.tells_takes = true;
        }
        if gesture == Gesture::Take(Resource::Food) {
            tracking.food_handled = tracking.food_handled.saturating_add(1);
            player.last_meal = Some(self.now);
        } else if gesture == Gesture::Drop(Resource::Food) {
            tracking.food_handled = tracking.food_handled.saturating_sub(1);
        }

        let player = &self.players[index];
        let event = match gesture {
            Gesture::Take(resource) => Event::Took { player, resource },
            Gesture::Drop(resource) => Event::Dropped { player, resource },
            Gesture::Eject => Event::Ejected { pusher: player },
            Gesture::Lay => Event::Forked(player),
        };
        observer.event(self, event);
    }

    /// Handles a `pbc`.
    pub(super) fn broadcast(&mut self, id: PlayerId, text: &[u8], observer: &mut impl Observer) {
        let Some(index) = self.find_player(id, observer) else {
            return;
        };
        self.note_action(index, observer);

        let now = self.now.tick;
        let shout_ticks = Player::SHOUT_SECONDS * self.ticks_per_second();
        let player = &mut self.players[index];
        if player
            .shouted_at
            .is_none_or(|tick| now - tick >= shout_ticks)
        {
            player.shouted_at = Some(now);
        }
        let player = &self.players[index];
        observer.event(self, Event::Broadcast { player, text });
    }

    /// Notes what any action shows, whatever the action is.
    #[inline]
    pub(super) fn note_action(&mut self, index: usize, observer: &mut impl Observer) {
        let player = &mut self.players[index];
        player.tracking.acted_at = self.now.tick;
        if player.food() == Some(0) {
            self.dialect.lives_without_food = true;
        }
        if player.tracking.awaits_level {
            self.infer_awaited_levels(index, observer);
        }
        self.note_change();
    }
}
