//! Each player's queue of actions, and what each action does when its time is up.

use protocol::{Heading, PlayerId, Resource};

use super::Game;
use crate::entities::RunningAction;
use crate::rules::{ACTION_TICKS, FORK_TICKS, MOST_PENDING_ACTIONS};
use crate::{Action, News, SubmitError};

impl Game {
    /// Adds an action to a player's queue. If the player is idle, the action starts in this tick.
    pub fn submit(&mut self, id: PlayerId, action: Action) -> Result<(), SubmitError> {
        let player = self
            .players
            .get_mut(&id)
            .ok_or(SubmitError::UnknownPlayer)?;
        if player.pending_actions() >= MOST_PENDING_ACTIONS {
            return Err(SubmitError::QueueFull);
        }
        player.waiting.push_back(action);
        self.start_next_action(id);
        Ok(())
    }

    /// Lets one tick pass for every running action, and carries out those whose time is up.
    pub(super) fn run_actions(&mut self) {
        let mut finished = Vec::new();
        for player in self.players.values_mut() {
            if !player.is_frozen
                && let Some(running) = &mut player.running
            {
                running.ticks_left -= 1;
                if running.ticks_left == 0 {
                    finished.push(player.id);
                }
            }
        }
        for &id in &finished {
            if let Some(running) = self.player_mut(id).running.take() {
                self.carry_out(id, running.action);
            }
        }
        // Only now, so that a ritual which starts in this tick freezes no action whose time is up.
        for id in finished {
            self.start_next_action(id);
        }
    }

    /// Does nothing while the player is busy or frozen.
    pub(super) fn start_next_action(&mut self, id: PlayerId) {
        // A ritual that is refused takes no time, so the action after it starts at once.
        loop {
            let player = self.player_mut(id);
            if player.is_frozen || player.running.is_some() {
                return;
            }
            match player.waiting.pop_front() {
                None => return,
                Some(Action::Incantation) => self.start_ritual(id),
                Some(Action::Fork) => {
                    player.running = Some(RunningAction {
                        action: Action::Fork,
                        ticks_left: FORK_TICKS,
                    });
                    self.news.push(News::Forked { id });
                }
                Some(action) => {
                    player.running = Some(RunningAction {
                        action,
                        ticks_left: ACTION_TICKS,
                    });
                }
            }
        }
    }

    fn carry_out(&mut self, id: PlayerId, action: Action) {
        match action {
            Action::Forward => self.move_forward(id),
            Action::Right => self.turn(id, Heading::right),
            Action::Left => self.turn(id, Heading::left),
            Action::Take(resource) => self.take(id, resource),
            Action::Set(resource) => self.set_down(id, resource),
            Action::Broadcast(text) => self.news.push(News::Broadcast { id, text }),
            Action::Eject => self.eject(id),
            Action::Fork => {
                let parent = &self.players[&id];
                self.lay_egg(Some(id), parent.team, parent.position);
            }
            // A look changes nothing, and a ritual has a timer of its own.
            Action::Look | Action::Incantation => {}
        }
    }

    fn move_forward(&mut self, id: PlayerId) {
        let size = self.size();
        let player = self.player_mut(id);
        player.position = size.offset(player.position, player.heading.step());
        let news = player.position_news();
        self.news.push(news);
    }

    fn turn(&mut self, id: PlayerId, turned: fn(Heading) -> Heading) {
        let player = self.player_mut(id);
        player.heading = turned(player.heading);
        let news = player.position_news();
        self.news.push(news);
    }

    /// A take that finds nothing is no news, as on the reference server.
    fn take(&mut self, id: PlayerId, resource: Resource) {
        let position = self.players[&id].position;
        if self.tile(position)[resource] == 0 {
            return;
        }
        self.ground.remove(position, resource, 1);
        self.player_mut(id).inventory[resource] += 1;
        self.news.push(News::Took { id, resource });
        self.tell_inventory_and_tile(id);
    }

    fn set_down(&mut self, id: PlayerId, resource: Resource) {
        let player = self.player_mut(id);
        if player.inventory[resource] == 0 {
            return;
        }
        player.inventory[resource] -= 1;
        let position = player.position;
        self.ground.add(position, resource);
        self.news.push(News::Dropped { id, resource });
        self.tell_inventory_and_tile(id);
    }

    fn tell_inventory_and_tile(&mut self, id: PlayerId) {
        let player = &self.players[&id];
        self.news.push(player.inventory_news());
        self.news.push(self.tile_news(player.position));
    }

    /// Pushes everyone else on the tile one step the way that the pusher faces, unturned.
    fn eject(&mut self, pusher_id: PlayerId) {
        let pusher = &self.players[&pusher_id];
        let tile = pusher.position;
        let next_tile = self.size().offset(tile, pusher.heading.step());

        for victim in self.players.values_mut() {
            if victim.position == tile && victim.id != pusher_id {
                victim.position = next_tile;
                self.news.push(News::Moved {
                    id: victim.id,
                    position: next_tile,
                    heading: victim.heading,
                    pushed: true,
                });
            }
        }
        for (id, _) in self.eggs.extract_if(.., |_, egg| egg.position == tile) {
            self.news.push(News::EggDied { id });
        }
        self.news.push(News::Ejected { pusher: pusher_id });
    }
}
