//! Each player's queue of orders: what gets in, when each starts, and when its time is up.

use protocol::PlayerId;
use protocol::bot::{BadCommand, Command, CommandName};

use super::Game;
use crate::entities::RunningOrder;
use crate::{News, Order, Time};

impl Game {
    /// Adds the orders of one write to a player's queue. If the player is idle, the first starts.
    ///
    /// Those for which the queue has no room vanish without a reply, as do those for the dead.
    pub fn submit(&mut self, id: PlayerId, orders: impl IntoIterator<Item = Order>) {
        let rules = &self.setup.rules;
        let Some(player) = self.players.get_mut(&id) else {
            return;
        };
        let pending = player.pending_orders();
        if pending >= rules.queue_length || self.winner.is_some() {
            return;
        }
        let room = rules.longest_burst.saturating_sub(pending);
        player.waiting.extend(orders.into_iter().take(room));
        self.start_next_order(id);
    }

    /// Carries out the orders whose time is up.
    pub(super) fn finish_due_orders(&mut self) {
        let mut finished = Vec::new();
        for player in self.players.values() {
            if let Some(running) = &player.running
                && running.ends_at <= self.now
                && !player.is_frozen
            {
                finished.push(player.id);
            }
        }
        for &id in &finished {
            if let Some(running) = self.player_mut(id).running.take() {
                self.carry_out(id, running.order);
            }
        }
        // Only now, so that a ritual which starts at this moment freezes no order whose time is up.
        for id in finished {
            self.start_next_order(id);
        }
    }

    /// Does nothing while the player is busy or frozen.
    pub(super) fn start_next_order(&mut self, id: PlayerId) {
        // Some orders take no time, so the one after them starts at once.
        loop {
            let player = self.player_mut(id);
            if player.is_frozen || player.running.is_some() {
                return;
            }
            let Some(order) = player.waiting.pop_front() else {
                return;
            };

            if order == Ok(Command::Fork) {
                self.news.push(News::Forked { id });
            }
            let ticks = self.ticks_before_effect(&order);
            if ticks == 0 {
                self.carry_out(id, order);
            } else {
                let ends_at = self.now + Time::ticks(ticks);
                self.player_mut(id).running = Some(RunningOrder { order, ends_at });
            }
        }
    }

    /// The reference server judges a fork and a ritual when they start, and the rest when they end.
    fn ticks_before_effect(&self, order: &Order) -> u32 {
        use CommandName::{Fork, Incantation};
        match order {
            // A ritual begins at once, and has a timer of its own.
            Ok(Command::Incantation) => 0,
            Ok(command) => self.rules().ticks_of(command.name()),
            Err(BadCommand::Unknown | BadCommand::BadArgument(Fork | Incantation)) => 0,
            Err(BadCommand::BadArgument(name)) => self.rules().ticks_of(*name),
        }
    }
}
