//! How players come and go: eggs, joining, hunger and death.

use std::collections::VecDeque;

use protocol::bot::Reply;
use protocol::{EggId, Heading, Level, PlayerId, Position, Resource, Stock};

use super::Game;
use crate::{Control, Egg, News, Player, Time};

/// A player who has just joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joined {
    /// The id that it was given.
    pub id: PlayerId,
    /// Who laid its egg, unless the game started with that egg.
    pub parent: Option<PlayerId>,
}

/// What a team has done since the game began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many players have joined it.
    pub joins: u32,
    /// How many eggs its players have laid.
    pub forks: u32,
    /// The player who joined it last.
    pub latest_player: Option<PlayerId>,
    /// The highest level that any of its players has had.
    pub highest_level: Option<Level>,
}

impl Game {
    /// Gives a team a free place, as an egg with no parent on a random tile.
    pub fn add_egg(&mut self, team: usize) {
        let position = self.ground.random_position(&mut self.random);
        self.lay_egg(None, team, position);
    }

    /// Hatches a new player from one of the team's eggs. Returns `None` if the team has none.
    pub fn join(&mut self, team: usize, control: Control) -> Option<Joined> {
        let egg_id = self.choose_egg(team)?;
        let egg = self.remove_egg(egg_id)?;
        let player = self.new_player(&egg, control);
        let id = player.id;

        self.news.push(player.joined_news());
        self.news.push(player.inventory_news());
        self.news.push(News::EggUsed { id: egg_id });
        self.ground.occupants_mut(player.position).players += 1;
        self.players.insert(id, player);
        let tally = &mut self.tallies[team];
        tally.joins += 1;
        tally.latest_player = Some(id);
        tally.highest_level.get_or_insert(Level::FIRST);
        Some(Joined {
            id,
            parent: egg.parent,
        })
    }

    /// Removes a player whose bot has disconnected.
    pub fn leave(&mut self, id: PlayerId) {
        if self.remove_player(id).is_some() {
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
        self.eggs_of_teams[team].insert(id);
        self.ground.occupants_mut(position).eggs += 1;
    }

    /// Destroys every egg on a tile, whatever its team.
    pub(super) fn destroy_eggs(&mut self, tile: Position) {
        let on_tile = self.eggs().filter(|egg| egg.position == tile);
        let ids: Vec<EggId> = on_tile.map(|egg| egg.id).collect();
        for id in ids {
            self.remove_egg(id);
            self.news.push(News::EggDied { id });
        }
    }

    /// Each player whose meal is due eats one unit of food, or starves if it has none.
    pub(super) fn feed_players(&mut self) {
        let mut starved = Vec::new();
        for player in self.players.values_mut() {
            if player.next_meal_at > self.now {
                continue;
            }
            if player.inventory[Resource::Food] == 0 {
                starved.push(player.id);
                continue;
            }
            player.inventory[Resource::Food] -= 1;
            player.next_meal_at = self.now + Time::ticks(self.setup.rules.food_ticks);
            self.news.push(News::Inventory {
                id: player.id,
                position: player.position,
                stock: player.inventory,
                hunger: true,
            });
        }
        for id in starved {
            self.tell(id, Reply::Dead);
            self.remove_player(id);
            self.news.push(News::Died { id, starved: true });
        }
    }

    fn choose_egg(&mut self, team: usize) -> Option<EggId> {
        let eggs = &self.eggs_of_teams[team];
        if self.setup.rules.hatches_random_egg {
            self.random.choice(eggs).copied()
        } else {
            eggs.first().copied()
        }
    }

    fn remove_egg(&mut self, id: EggId) -> Option<Egg> {
        let egg = self.eggs.remove(&id)?;
        self.eggs_of_teams[egg.team].remove(&id);
        self.ground.occupants_mut(egg.position).eggs -= 1;
        Some(egg)
    }

    fn remove_player(&mut self, id: PlayerId) -> Option<Player> {
        let player = self.players.remove(&id)?;
        self.ground.occupants_mut(player.position).players -= 1;
        Some(player)
    }

    fn new_player(&mut self, egg: &Egg, control: Control) -> Player {
        let id = PlayerId(self.next_player_id);
        self.next_player_id += 1;

        // It is living on the first of its units of food already.
        let mut inventory = Stock::default();
        inventory[Resource::Food] = self.rules().starting_food.saturating_sub(1);
        Player {
            id,
            team: egg.team,
            position: egg.position,
            heading: Heading::ALL[self.random.usize(..Heading::ALL.len())],
            level: Level::FIRST,
            inventory,
            is_frozen: false,
            control,
            is_ritual_starter: false,
            running: None,
            waiting: VecDeque::new(),
            next_meal_at: self.now + Time::ticks(self.rules().food_ticks),
        }
    }
}
