//! Listens to the server, and asks for the effects of an event if they are not pushed.
//!
//! When a player takes a stone, for example, its inventory and its tile both change. The poller
//! then expects a `pin` and a `bct`, and asks for whichever has not come after [`PUSH_WAIT`].
//!
//! Nearly all of this runs for every line from the server, which is why it is inlined.

use protocol::{Message, PlayerId, Position, Quirks, Request, Stock};
use world::{Event, Observer, Outcome, Player, Ritual, WorldState};

use super::answers::answered_by;
use super::known_pushes::PushTrigger;
use super::queue::Kind;
use super::{POLLING_AFTER_END, PUSH_WAIT, Poller};

impl Observer for Poller {
    #[inline]
    fn message(&mut self, world: &WorldState, message: &Message<'_>, quirks: Quirks) {
        self.last_message_at = self.now;
        self.id_forms.observe(message, quirks);
        if matches!(message, Message::PlayerPosition { .. }) && self.takes_positions_for_granted() {
            return;
        }
        let may_be_answer = self.queue.observe(world, message, self.now);
        if matches!(message, Message::Eject { .. }) {
            self.has_new_eject = true;
        }
        self.ask_about_unknown_player(world, message);

        let Some(request) = answered_by(message) else {
            return;
        };
        let cause = PushTrigger {
            may_be_answer,
            follows_event: self.expected_pushes.remove(request),
        };
        self.known_pushes.learn(world, message, cause, self.now);

        if let Message::Inventory {
            id,
            position,
            stock,
        } = *message
            && let Some(player) = world.player(id)
        {
            self.check_inventory_position(world, player, position, &stock);
        }
    }

    #[inline(always)]
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        match event {
            Event::Took { player, .. } | Event::Dropped { player, .. } => {
                self.known_pushes.note_tile_event(world);
                self.expect(Request::Inventory(player.id));
                self.expect_tile_under(player);
            }
            Event::Joined(player) => self.expect(Request::Inventory(player.id)),
            Event::Died(player) => {
                // Some servers spill the inventory where a player dies.
                self.known_pushes.note_tile_event(world);
                self.expect_tile_under(player);
            }
            Event::RitualStarted(ritual) => self.check_ritual_positions(world, ritual),
            Event::RitualEnded { ritual, outcome } => {
                self.known_pushes.note_tile_event(world);
                self.expect_ritual_effects(world, ritual, outcome);
            }
            Event::GameOver => {
                self.schedule.next_round = self.now;
                self.schedule.stops_at = Some(self.now + POLLING_AFTER_END);
            }
            _ => {}
        }
    }
}

impl Poller {
    /// Wants each expected push that has not come in time.
    pub(super) fn want_follow_ups(&mut self, world: &WorldState) {
        // Victims are looked for here, so that many ejects cost one pass over the players.
        if self.has_new_eject {
            self.has_new_eject = false;
            for player in world.players() {
                if world.may_be_displaced(player) {
                    self.expect(Request::Inventory(player.id));
                }
            }
        }

        for request in self.expected_pushes.take_due(self.now) {
            // A position is expected only after signs of a move that the server did not tell.
            if matches!(request, Request::Position(_)) {
                self.known_pushes.withholds_positions = true;
            }
            self.queue.want(request);
        }
    }

    /// Returns whether a `ppo` can neither answer nor teach anything. Most lines are such ones.
    #[inline]
    fn takes_positions_for_granted(&self) -> bool {
        self.known_pushes.moves
            && self.known_pushes.turns
            && !self.expected_pushes.may_hold_position()
            && !self.queue.awaits(Kind::Position)
    }

    /// Gives the server a moment to push the answer to `request`, before it is asked.
    #[inline]
    fn expect(&mut self, request: Request) {
        if !self.is_passive {
            self.expected_pushes.add(request, self.now + PUSH_WAIT);
        }
    }

    #[inline]
    fn expect_tile_under(&mut self, player: &Player) {
        if let Some(position) = player.position {
            self.expect(Request::Tile(position));
        }
    }

    /// A ritual that succeeds uses up the stones on its tile, and raises its players.
    fn expect_ritual_effects(&mut self, world: &WorldState, ritual: &Ritual, outcome: Outcome) {
        // Levels are the best evidence of the outcome. A failure is sure only if they are pushed.
        if outcome == Outcome::Failed && self.known_pushes.levels {
            return;
        }
        self.expect(Request::Tile(ritual.position));
        for &id in ritual.players.iter() {
            if let Some(player) = world.player(id)
                && player.level <= Some(ritual.level)
            {
                self.expect(Request::Level(id));
            }
        }
    }

    /// A player who takes part in a ritual away from its known tile has moved untold.
    fn check_ritual_positions(&mut self, world: &WorldState, ritual: &Ritual) {
        if self.known_pushes.moves {
            return;
        }
        for &id in ritual.players.iter() {
            if let Some(player) = world.player(id)
                && player.position != Some(ritual.position)
                && !world.may_be_displaced(player)
            {
                self.expect_position(id);
            }
        }
    }

    /// Looks in a `pin` for signs that the player has moved untold.
    #[inline]
    fn check_inventory_position(
        &mut self,
        world: &WorldState,
        player: &Player,
        told: Option<Position>,
        stock: &Stock,
    ) {
        let Some(told) = told else {
            // With no position in `pin`, only `ppo` can tell where a player is.
            self.known_pushes.withholds_positions = true;
            if player.position.is_none() || world.may_be_displaced(player) {
                self.expect_position(player.id);
            }
            return;
        };
        let is_elsewhere = player.position.is_some_and(|known| known != told);
        if !is_elsewhere || world.is_false_inventory(player, told, stock) {
            return;
        }
        // After an eject the position in `pin` is believed, which spares a `ppo`.
        let is_believed = world.may_be_displaced(player) && !world.pin_misplaces();
        if !is_believed {
            self.expect_position(player.id);
        }
    }

    fn expect_position(&mut self, id: PlayerId) {
        self.expect(Request::Position(id));
    }

    /// An id that acts without having been announced may be a player who joined before the
    /// observer did. The server is asked where it is, which makes it a player if it is one.
    #[inline]
    fn ask_about_unknown_player(&mut self, world: &WorldState, message: &Message<'_>) {
        match *message {
            // `pin` comes first, since it usually holds the position and is safer than `ppo`.
            Message::Take { id, .. }
            | Message::Drop { id, .. }
            | Message::Eject { id }
            | Message::Fork { id }
            | Message::Broadcast { id, .. }
                if self.may_ask_about_unknown(world, id) =>
            {
                self.queue.want_once(Request::Inventory(id));
            }
            Message::Inventory {
                id, position: None, ..
            } if self.may_ask_about_unknown(world, id) => {
                self.queue.want_once(Request::Position(id));
            }
            _ => {}
        }
    }

    /// Returns whether `id` is neither a known player's nor a dead one's, and asking is allowed.
    #[inline]
    fn may_ask_about_unknown(&self, world: &WorldState, id: PlayerId) -> bool {
        world.player(id).is_none() && !self.is_passive && !world.is_known_dead(id)
    }
}
