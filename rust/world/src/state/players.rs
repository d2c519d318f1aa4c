//! The messages about players.

use std::sync::Arc;

use protocol::{Facing, Heading, Level, PlayerId, Position, Resource, Stock};

use super::WorldState;
use super::ejects::Step;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, STARTING_FOOD};
use crate::{Code, Event, Gesture, Life, Limit, Motion, Observer, Player, TeamId, Trail};

const GRAVES_KEPT: usize = 2048;

impl Player {
    /// Whether an inventory with this much food shows one unit running out.
    #[inline]
    pub(super) fn is_digesting(&self, food: u32) -> bool {
        self.food_gain(food) == Some(i64::from(self.food_handled) - 1)
    }

    #[inline]
    fn has_no_food(&self) -> bool {
        self.inventory
            .is_some_and(|inventory| inventory[Resource::Food] == 0)
    }

    #[inline]
    fn food_gain(&self, food: u32) -> Option<i64> {
        Some(i64::from(food) - i64::from(self.inventory?[Resource::Food]))
    }

    /// Whether this inventory can only mean food counted in ticks of life.
    #[inline]
    fn shows_food_in_ticks(&self, food: u32, tick: f64) -> bool {
        let meal = f64::from(FOOD_TICKS);
        match self.food_gain(food).map(|gain| gain as f64) {
            _ if food < FOOD_TICKS => false,
            Some(gain @ 0.0..) => self.food_handled == 1 && gain > meal / 2.0,
            Some(loss) => {
                self.food_handled == 0 && -loss > (tick - self.inventory_at) / meal + meal / 4.0
            }
            // One who was there before the observer may have hoarded as much.
            None => {
                self.joined_at > f64::from(ACTION_TICKS)
                    && tick - self.joined_at < meal
                    && food > (STARTING_FOOD - 2) * FOOD_TICKS
            }
        }
    }
}

impl WorldState {
    pub(super) fn join(
        &mut self,
        id: PlayerId,
        position: Position,
        told_facing: Option<Facing>,
        level: Level,
        team_name: &[u8],
        observer: &mut impl Observer,
    ) {
        let position = self.on_map(position, observer).then_some(position);
        let mut team = None;
        if self.is_cut_short(team_name) {
            // The player is there all the same, with its team unknown.
            observer.finding(Code::NameCutShort);
        } else {
            let Some(named) = self.playing_team(team_name, observer) else {
                return;
            };
            self.teams[usize::from(named.0)].has_played = true;
            team = Some(named);
        }
        self.habits.sends_pnw = true;
        self.note_change();
        let facing = told_facing.map(|facing| self.read_join_facing(facing, observer));
        self.free_id(id, team, observer);
        let known = self.players.get_index_of(&id);
        let Some(index) = known.or_else(|| self.add_player(id, observer)) else {
            return;
        };
        let player = &mut self.players[index];
        let learns_team = player.team.is_none() && team.is_some();
        player.team = team.or(player.team);
        player.level = Some(level);
        player.motion = Motion::default();
        player.position = position.or(player.position);
        player.facing = facing.or(player.facing);
        player.join_facing = told_facing;
        self.ejects.confirm(player);
        self.revisions.roster = self.now.line;
        if known.is_none() {
            self.note_newborn(index);
            observer.event(self, Event::Joined(&self.players[index]));
            self.hatch_nameless_egg(index, observer);
        } else if learns_team {
            observer.event(self, Event::Announced(&self.players[index]));
        }
    }

    /// Deals with an announced id that is or was another player's.
    fn free_id(&mut self, id: PlayerId, team: Option<TeamId>, observer: &mut impl Observer) {
        if let Some(known) = self.player(id).and_then(|player| player.team) {
            observer.finding(Code::RepeatedPlayer);
            if team.is_some_and(|team| team != known) {
                self.die(id, observer);
            }
        } else if self.is_buried(id) {
            observer.finding(Code::ReusedId);
            self.boundaries.reuses_player_ids = true;
            Arc::make_mut(&mut self.graves).retain(|grave| *grave != id);
        }
    }

    #[inline]
    pub(super) fn locate(
        &mut self,
        id: PlayerId,
        position: Position,
        facing: Option<Facing>,
        observer: &mut impl Observer,
    ) {
        self.habits.sends_ppo = true;
        if !self.on_map(position, observer) {
            return;
        }
        let Some(index) = self.placed(id, observer) else {
            return;
        };
        let player = &self.players[index];
        if player.gets_false_answers && self.is_false_position(player, position, facing) {
            return observer.finding(Code::ContradictingAnswer);
        }
        if let Some(facing) = facing {
            self.read_move_facing(index, position, facing, observer);
        }
        self.place(index, position, facing, observer);
    }

    #[inline]
    fn place(
        &mut self,
        index: usize,
        position: Position,
        facing: Option<Facing>,
        observer: &mut impl Observer,
    ) {
        let player = &mut self.players[index];
        let pushed = self.ejects.may_have_moved(player);
        self.ejects.confirm(player);
        let motion = Motion {
            from: player.position,
            from_facing: player.facing,
            tick: self.now.tick,
        };
        (player.position, player.facing) = (Some(position), facing.or(player.facing));
        if (player.position, player.facing) == (motion.from, motion.from_facing) {
            return;
        }
        player.motion = motion;
        self.note_action(index, observer);
        let player = &mut self.players[index];
        let (Some(from), Some(tiles)) = (
            motion.from.filter(|from| *from != position),
            &mut self.tiles,
        ) else {
            return;
        };
        tiles.visit(position);
        let size = tiles.size();
        match Heading::of_step(size.way(from, position)) {
            Some(heading) => {
                player.trail.push(heading);
                // On a side of two tiles, a step either way ends on the same tile.
                let telling =
                    !pushed && facing == motion.from_facing && size.width().min(size.height()) > 2;
                if let Some(facing) = facing.filter(|_| telling) {
                    self.ejects.counted(Step {
                        line: self.now.line,
                        player: player.id,
                        from,
                        facing,
                        heading,
                    });
                    if self.compass.walked(facing, heading) {
                        let reversed = self.compass.north() == Some(crate::North::PlusY)
                            && heading.step().0 == 0;
                        observer.finding(if reversed {
                            Code::NorthReversed
                        } else {
                            Code::OrientationOrder
                        });
                    }
                }
            }
            None => player.trail = Trail::default(),
        }
        observer.event(
            self,
            Event::Moved {
                player: &self.players[index],
                from,
            },
        );
    }

    #[inline]
    pub(super) fn set_inventory(
        &mut self,
        id: PlayerId,
        position: Option<Position>,
        mut stock: Stock,
        observer: &mut impl Observer,
    ) {
        let index = match position {
            Some(_) => self.placed(id, observer),
            None => self.named(id, observer),
        };
        let Some(index) = index else {
            if let Some(stranger) = self.strangers.get_mut(id) {
                stranger.inventory = Some(stock);
            }
            return;
        };
        if let Some(position) = position
            && self.is_false_inventory(&self.players[index], position, &stock)
        {
            return self.distrust_answers(index, observer);
        }
        if !self.habits.food_in_ticks
            && self.players[index].shows_food_in_ticks(stock[Resource::Food], self.now.tick)
        {
            self.count_food_in_ticks(observer);
        }
        let player = &mut self.players[index];
        if self.habits.food_in_ticks {
            stock[Resource::Food] = stock[Resource::Food].div_ceil(FOOD_TICKS);
        } else if player.is_digesting(stock[Resource::Food]) {
            player.digested_at = Some(self.now.tick);
        }
        if player.food_handled == 0 && player.food_gain(stock[Resource::Food]) > Some(0) {
            player.last_meal = Some(self.now);
        }
        self.store_inventory(index, stock);
        if let Some(position) = position {
            self.weigh_inventory_position(index, position, observer);
        }
    }

    /// Keeps an inventory, and notes what it shows of whether the game runs.
    #[inline]
    fn store_inventory(&mut self, index: usize, stock: Stock) {
        let player = &mut self.players[index];
        let food_gain = player.food_gain(stock[Resource::Food]);
        let is_hunger = player.food_handled >= 0 && food_gain.is_some_and(|gain| gain < 0);
        let is_unchanged = player.inventory == Some(stock);
        if food_gain != Some(0) || player.food_handled != 0 {
            player.food_changed_at = self.now.tick;
        }
        player.inventory = Some(stock);
        player.inventory_at = self.now.tick;
        player.food_handled = 0;
        player.items_handled = 0;
        if is_unchanged {
            self.note_unchanged_inventory(index);
        } else {
            self.note_change();
        }
        if is_hunger {
            self.note_hunger(index);
        }
    }

    /// Moves a player to the position in its `pin`, if that is to be believed.
    #[inline]
    fn weigh_inventory_position(
        &mut self,
        index: usize,
        position: Position,
        observer: &mut impl Observer,
    ) {
        let player = &mut self.players[index];
        if player.position == Some(position) {
            return self.ejects.confirm(player);
        }
        // Some servers put a false position here, so it counts only where ppo has had nothing to say.
        let is_explained = player.position.is_none()
            || self.ejects.may_have_moved(player)
            || !self.habits.sends_ppo;
        // Its true `pin` disagrees too, so the `ppo` that was set aside may have been right.
        player.gets_false_answers = false;
        let believed = is_explained && (player.position.is_none() || !self.habits.pin_misplaces);
        self.habits.pin_misplaces |= !is_explained;
        if player.position.is_some() {
            observer.finding(Code::UntoldMove);
        }
        if self.on_map(position, observer) && believed {
            self.place(index, position, None, observer);
        }
    }

    #[cold]
    fn count_food_in_ticks(&mut self, observer: &mut impl Observer) {
        self.habits.food_in_ticks = true;
        observer.finding(Code::FoodInTicks);
        for inventory in self
            .players
            .values_mut()
            .filter_map(|player| player.inventory.as_mut())
        {
            inventory[Resource::Food] = inventory[Resource::Food].div_ceil(FOOD_TICKS);
        }
    }

    /// Takes and drops change no count: some servers send them for failed attempts too.
    #[inline]
    pub(super) fn gesture(&mut self, id: PlayerId, gesture: Gesture, observer: &mut impl Observer) {
        let Some(index) = self.act(id, observer) else {
            return;
        };
        let player = &mut self.players[index];
        player.gesture = Some((gesture, self.now.tick));
        if matches!(gesture, Gesture::Take(_) | Gesture::Drop(_)) {
            player.items_handled = player.items_handled.saturating_add(1);
            self.habits.tells_takes = true;
        }
        match gesture {
            Gesture::Take(Resource::Food) => {
                player.food_handled = player.food_handled.saturating_add(1);
                player.last_meal = Some(self.now);
            }
            Gesture::Drop(Resource::Food) => {
                player.food_handled = player.food_handled.saturating_sub(1)
            }

            _ => {}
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

    pub(super) fn broadcast(&mut self, id: PlayerId, text: &[u8], observer: &mut impl Observer) {
        let Some(index) = self.act(id, observer) else {
            return;
        };
        let shared_until = Player::SHOUT_SECONDS * self.ticks_per_second();
        let shouted_at = &mut self.players[index].shouted_at;
        if shouted_at.is_none_or(|tick| self.now.tick - tick >= shared_until) {
            *shouted_at = Some(self.now.tick);
        }
        observer.event(
            self,
            Event::Broadcast {
                player: &self.players[index],
                text,
            },
        );
    }

    pub(super) fn die(&mut self, id: PlayerId, observer: &mut impl Observer) {
        let player = self.players.swap_remove(&id);
        if player.is_none() {
            self.strangers.remove(id);
            if self.is_buried(id) {
                return observer.finding(Code::RepeatedDeath);
            }
            observer.finding(Code::UnknownPlayer);
        }
        let graves = Arc::make_mut(&mut self.graves);
        graves.truncate(GRAVES_KEPT - 1);
        graves.push_front(id);
        if let Some(player) = player {
            self.note_change();
            self.revisions.roster = self.now.line;
            observer.event(self, Event::Died(&player));
        }
    }

    #[inline]
    fn act(&mut self, id: PlayerId, observer: &mut impl Observer) -> Option<usize> {
        let index = self.named(id, observer)?;
        self.note_action(index, observer);
        Some(index)
    }

    /// Notes what any action shows, whatever the action is.
    #[inline]
    fn note_action(&mut self, index: usize, observer: &mut impl Observer) {
        let player = &mut self.players[index];
        player.acted_at = self.now.tick;
        self.habits.lives_without_food |= player.has_no_food();
        if player.awaits_level {
            self.infer_awaited_levels(index, observer);
        }
        self.note_change();
    }

    pub(super) fn add_player(
        &mut self,
        id: PlayerId,
        observer: &mut impl Observer,
    ) -> Option<usize> {
        if self.players.len() == Limit::PLAYERS {
            self.exceed(Limit::Players, observer);
            return None;
        }
        let mut player = Player::new(id, Life(self.lives), self.now.tick);
        if let Some(stranger) = self.strangers.remove(id) {
            player.level = stranger.level;
            player.inventory = stranger.inventory;
        }
        self.ejects.confirm(&mut player);
        self.lives = self.lives.saturating_add(1);
        Some(self.players.insert_full(id, player).0)
    }
}
