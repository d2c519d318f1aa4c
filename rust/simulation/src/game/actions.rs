//! What each command does when its time is up, and how it is answered.

use protocol::bot::{Command, Reply, is_one_word};
use protocol::{Heading, PlayerId, Resource};

use super::Game;
use super::senses::direction_of;
use crate::{Control, News, Order, Told};

/// A fork fails while its team has this many eggs, so that no bot can fill the memory with them.
const MOST_EGGS: usize = 10_000;

impl Game {
    /// Gives an order its effect, and answers it.
    pub(super) fn carry_out(&mut self, id: PlayerId, order: Order) {
        let reply = match order {
            Err(_) => Reply::Ko,
            Ok(Command::Forward) => self.move_forward(id),
            Ok(Command::Right) => self.turn(id, Heading::right),
            Ok(Command::Left) => self.turn(id, Heading::left),
            // The built-in bots look only to pass the time.
            Ok(Command::Look) if self.players[&id].control == Control::BuiltIn => return,
            Ok(Command::Look) => Reply::Look(self.look(&self.players[&id])),
            Ok(Command::Inventory) => Reply::Inventory(self.players[&id].inventory),
            Ok(Command::ConnectNbr) => Reply::Slots(self.free_slots(self.players[&id].team)),
            Ok(Command::Take(resource)) => self.take(id, resource),
            Ok(Command::Set(resource)) => self.set_down(id, resource),
            Ok(Command::Broadcast(text)) => self.broadcast(id, text),
            Ok(Command::Eject) => self.eject(id),
            Ok(Command::Fork) => self.fork(id),
            Ok(Command::Incantation) => {
                if self.start_ritual(id) {
                    // The answer comes when the ritual ends.
                    return;
                }
                Reply::Ko
            }
        };
        self.answer(id, reply);
    }

    fn move_forward(&mut self, id: PlayerId) -> Reply {
        let heading = self.players[&id].heading;
        self.move_player(id, heading);
        self.news.push(self.players[&id].position_news());
        Reply::Ok
    }

    fn move_player(&mut self, id: PlayerId, heading: Heading) {
        let from = self.players[&id].position;
        let to = self.size().offset(from, heading.step());
        self.player_mut(id).position = to;
        self.ground.occupants_mut(from).players -= 1;
        self.ground.occupants_mut(to).players += 1;
    }

    fn turn(&mut self, id: PlayerId, turned: fn(Heading) -> Heading) -> Reply {
        let player = self.player_mut(id);
        player.heading = turned(player.heading);
        let news = player.position_news();
        self.news.push(news);
        Reply::Ok
    }

    /// A take that finds nothing is no news, as on the reference server.
    fn take(&mut self, id: PlayerId, resource: Resource) -> Reply {
        let position = self.players[&id].position;
        if self.tile(position)[resource] == 0 {
            return Reply::Ko;
        }
        self.ground.remove(position, resource, 1);
        self.player_mut(id).inventory[resource] += 1;
        self.news.push(News::Took { id, resource });
        self.tell_inventory_and_tile(id);
        Reply::Ok
    }

    fn set_down(&mut self, id: PlayerId, resource: Resource) -> Reply {
        let player = self.player_mut(id);
        if player.inventory[resource] == 0 {
            return Reply::Ko;
        }
        player.inventory[resource] -= 1;
        let position = player.position;
        self.ground.add(position, resource);
        self.news.push(News::Dropped { id, resource });
        self.tell_inventory_and_tile(id);
        Reply::Ok
    }

    fn tell_inventory_and_tile(&mut self, id: PlayerId) {
        let player = &self.players[&id];
        self.news.push(player.inventory_news());
        self.news.push(self.tile_news(player.position));
    }

    fn broadcast(&mut self, id: PlayerId, text: Vec<u8>) -> Reply {
        let rules = &self.setup.rules;
        let sender = &self.players[&id];
        // The built-in bots speak in sentences, for those who watch.
        let must_be_one_word = rules.broadcasts_are_one_word && sender.control == Control::Remote;
        if must_be_one_word && !is_one_word(&text) {
            return Reply::Ko;
        }

        for listener in self.players.values() {
            let hears = listener.id != id || rules.sender_hears_broadcast;
            if hears && listener.control == Control::Remote {
                let way = self.setup.size.way(listener.position, sender.position);
                let message = Reply::Message {
                    direction: direction_of(way, listener.heading),
                    text: text.clone(),
                };
                self.told.push(Told::unasked(listener.id, message));
            }
        }
        self.news.push(News::Broadcast { id, text });
        Reply::Ok
    }

    fn fork(&mut self, id: PlayerId) -> Reply {
        let parent = &self.players[&id];
        if self.eggs_of_teams[parent.team].len() >= MOST_EGGS {
            return Reply::Ko;
        }
        self.tallies[parent.team].forks += 1;
        self.lay_egg(Some(id), parent.team, parent.position);
        Reply::Ok
    }

    /// Pushes everyone else on the tile one step the way that the pusher faces, unturned.
    fn eject(&mut self, pusher: PlayerId) -> Reply {
        let tile = self.players[&pusher].position;
        let heading = self.players[&pusher].heading;

        // The reference server pushes the youngest first.
        let mut victims = Vec::new();
        for player in self.players.values().rev() {
            if player.position == tile && player.id != pusher {
                victims.push(player.id);
            }
        }
        let hits_eggs = self.rules().exposes_eggs && self.ground.occupants(tile).eggs > 0;
        if victims.is_empty() && !hits_eggs {
            return Reply::Ko;
        }

        for victim in victims {
            self.push_player(victim, heading);
        }
        if hits_eggs {
            self.destroy_eggs(tile);
        }
        self.news.push(News::Ejected { pusher });
        Reply::Ok
    }

    fn push_player(&mut self, id: PlayerId, heading: Heading) {
        self.move_player(id, heading);
        let victim = &self.players[&id];
        self.news.push(News::Moved {
            id,
            position: victim.position,
            heading: victim.heading,
            pushed: true,
        });
        let direction = direction_of(heading.opposite().step(), victim.heading);
        self.tell(id, Reply::Ejected { direction });
    }
}
