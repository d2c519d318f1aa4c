//! How players come and go: eggs, joining, hunger and death.

use std::collections::VecDeque;

use protocol::{EggId, Heading, Level, PlayerId, Position, Resource, Stock};

use super::Game;
use crate::rules::{FOOD_TICKS, STARTING_FOOD};
use crate::{Egg, News, Player};

/// A player who has just joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joined {
    /// The id that it was given.
    pub id: PlayerId,
    /// Who laid its egg, unless the game started with that egg.
    pub parent: Option<PlayerId>,
}

impl Game {
    /// Gives a team a free place, as an egg with no parent on a random tile.
    pub fn add_egg(&mut self, team: usize) {
        let position = self.ground.random_position(&mut self.random);
        self.lay_egg(None, team, position);
    }

    /// Hatches a new player from the team's oldest egg. Returns `None` if the team has no egg.
    pub fn join(&mut self, team: usize) -> Option<Joined> {
        let egg_id = self.eggs().find(|egg| egg.team == team)?.id;
        let egg = self.eggs.remove(&egg_id)?;
        let player = self.new_player(&egg);
        let id = player.id;

        self.news.push(player.joined_news());
        self.news.push(player.inventory_news());
        self.news.push(News::EggUsed { id: egg_id });
        self.players.insert(id, player);
        Some(Joined {
            id,
            parent: egg.parent,
        })
    }

    /// Removes a player whose bot has disconnected.
    pub fn leave(&mut self, id: PlayerId) {
        if self.players.remove(&id).is_some() {
            self.news.push(News::Died { id, starved: false });
        }
    }

    pub(super) fn lay_egg(&mut self, parent: Option<PlayerId>, team: usize, position: Position) {
        let id = EggId(self.next_egg_id);
        self.next_egg_id += 1;
        let egg = Egg {
            id,
            parent,
            team,
            position,
        };
        self.news.push(egg.laid_news());
        self.eggs.insert(id, egg);
    }

    /// Each player whose meal is due eats one unit of food, or starves if it has none.
    pub(super) fn feed_players(&mut self) {
        let mut starved = Vec::new();
        for player in self.players.values_mut() {
            if player.next_meal_tick != self.tick {
                continue;
            }
            if player.inventory[Resource::Food] == 0 {
                starved.push(player.id);
                continue;
            }
            player.inventory[Resource::Food] -= 1;
            player.next_meal_tick += FOOD_TICKS;
            self.news.push(News::Inventory {
                id: player.id,
                position: player.position,
                stock: player.inventory,
                hunger: true,
            });
        }
        for id in starved {
            self.players.remove(&id);
            self.news.push(News::Died { id, starved: true });
        }
    }

    fn new_player(&mut self, egg: &Egg) -> Player {
        let id = PlayerId(self.next_player_id);
        self.next_player_id += 1;

        // It is living on the first of its units of food already.
        let mut inventory = Stock::default();
        inventory[Resource::Food] = STARTING_FOOD - 1;
        Player {
            id,
            team: egg.team,
            position: egg.position,
            heading: Heading::ALL[self.random.usize(..Heading::ALL.len())],
            level: Level::FIRST,
            inventory,
            is_frozen: false,
            running: None,
            waiting: VecDeque::new(),
            next_meal_tick: self.tick + FOOD_TICKS,
        }
    }
}
