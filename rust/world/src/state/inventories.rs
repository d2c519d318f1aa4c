//! The message about what a player carries (`pin`), which also repeats its position.

use protocol::{PlayerId, Position, Resource, Stock};

use super::WorldState;
use crate::rules::{ACTION_TICKS, FOOD_TICKS, STARTING_FOOD};
use crate::{Code, Observer, Player};

const MEAL_TICKS: f64 = FOOD_TICKS as f64;
/// One take cannot bring more food than this, unless food is counted in ticks.
const MOST_FOOD_FROM_A_TAKE: f64 = MEAL_TICKS / 2.0;
/// A player cannot lose this much food beyond its hunger, unless food is counted in ticks.
const MOST_UNEXPLAINED_LOSS: f64 = MEAL_TICKS / 4.0;
/// Counted in ticks, a player who is less than one meal old has more food than this.
const LEAST_TICKS_OF_NEW_PLAYER: u32 = (STARTING_FOOD - 2) * FOOD_TICKS;

impl Player {
    /// Returns whether an inventory with this much food shows that hunger has taken one.
    #[inline]
    pub(super) fn is_digesting(&self, food: u32) -> bool {
        self.food_gain(food) == Some(i64::from(self.tracking.food_handled) - 1)
    }

    /// Returns how much more `food` is than the player had, if that is known.
    #[inline]
    fn food_gain(&self, food: u32) -> Option<i64> {
        Some(i64::from(food) - i64::from(self.food()?))
    }

    /// Returns whether this much food, told at `tick`, can only be a number of ticks left to live.
    #[inline]
    fn shows_food_in_ticks(&self, food: u32, tick: f64) -> bool {
        if food < FOOD_TICKS {
            return false;
        }
        let Some(gain) = self.food_gain(food) else {
            // One who was there before the observer came may really have gathered as much.
            let was_seen_joining = self.joined_at > f64::from(ACTION_TICKS);
            let is_new = was_seen_joining && tick - self.joined_at < MEAL_TICKS;
            return is_new && food > LEAST_TICKS_OF_NEW_PLAYER;
        };
        if gain >= 0 {
            return self.tracking.food_handled == 1 && gain as f64 > MOST_FOOD_FROM_A_TAKE;
        }
        let loss = -gain as f64;
        let lost_to_hunger = (tick - self.inventory_at) / MEAL_TICKS;
        self.tracking.food_handled == 0 && loss > lost_to_hunger + MOST_UNEXPLAINED_LOSS
    }
}

impl WorldState {
    /// Handles a `pin`. Some servers leave its position out.
    #[inline]
    pub(super) fn set_inventory(
        &mut self,
        id: PlayerId,
        position: Option<Position>,
        mut stock: Stock,
        observer: &mut impl Observer,
    ) {
        let index = match position {
            Some(_) => self.find_or_add_player(id, observer),
            None => self.find_player(id, observer),
        };
        let Some(index) = index else {
            if let Some(unknown) = self.player_ids.unknown_mut(id) {
                unknown.inventory = Some(stock);
            }
            return;
        };
        let player = &self.players[index];
        if let Some(position) = position
            && self.is_false_inventory(player, position, &stock)
        {
            self.distrust_answers(index, observer);
            return;
        }
        if !self.dialect.counts_food_in_ticks
            && player.shows_food_in_ticks(stock[Resource::Food], self.now.tick)
        {
            self.start_counting_food_in_ticks(observer);
        }
        if self.dialect.counts_food_in_ticks {
            convert_food_from_ticks(&mut stock);
        }
        self.note_food(index, stock[Resource::Food]);
        self.store_inventory(index, stock);
        if let Some(position) = position {
            self.apply_inventory_position(index, position, observer);
        }
    }

    /// Notes when a player has eaten or gone hungry, from the food that it now has.
    #[inline]
    fn note_food(&mut self, index: usize, food: u32) {
        let player = &mut self.players[index];
        // Food that is counted in ticks runs down all the time, and not at one moment.
        if !self.dialect.counts_food_in_ticks && player.is_digesting(food) {
            player.digested_at = Some(self.now.tick);
        }
        let has_gained = player.food_gain(food).is_some_and(|gain| gain > 0);
        if has_gained && player.tracking.food_handled == 0 {
            // The server has not told the take.
            player.last_meal = Some(self.now);
        }
    }

    /// Keeps an inventory, and notes what it shows of whether the game is paused.
    #[inline(always)]
    fn store_inventory(&mut self, index: usize, stock: Stock) {
        let player = &mut self.players[index];
        let food_gain = player.food_gain(stock[Resource::Food]);
        let food_handled = player.tracking.food_handled;
        let is_hunger = food_handled >= 0 && food_gain.is_some_and(|gain| gain < 0);
        let is_unchanged = player.inventory == Some(stock);
        if food_gain != Some(0) || food_handled != 0 {
            player.tracking.food_changed_at = self.now.tick;
        }
        player.inventory = Some(stock);
        player.inventory_at = self.now.tick;
        player.tracking.food_handled = 0;
        player.tracking.items_handled = 0;
        if is_unchanged {
            self.note_unchanged_inventory(index);
        } else {
            self.note_change();
        }
        if is_hunger {
            self.note_hunger(index);
        }
    }

    #[inline]
    fn apply_inventory_position(
        &mut self,
        index: usize,
        position: Position,
        observer: &mut impl Observer,
    ) {
        let player = &mut self.players[index];
        if player.position == Some(position) {
            self.ejects.confirm_position(player);
        } else {
            self.weigh_other_position(index, position, observer);
        }
    }

    /// Moves a player to the different position in its `pin`, if that is to be believed.
    ///
    /// Some servers put a false position there, so it counts only where `ppo` has said nothing.
    #[cold]
    fn weigh_other_position(
        &mut self,
        index: usize,
        position: Position,
        observer: &mut impl Observer,
    ) {
        let player = &mut self.players[index];
        // Its true `pin` disagrees too, so a `ppo` that was set aside may have been right.
        player.tracking.gets_false_answers = false;
        let mut is_believed = true;
        if player.position.is_some() {
            observer.finding(Code::UntoldMove);
            let contradicts_ppo = self.dialect.sends_ppo && !self.ejects.may_have_moved(player);
            if contradicts_ppo {
                self.dialect.pin_misplaces = true;
            }
            is_believed = !self.dialect.pin_misplaces;
        }
        if self.check_on_map(position, observer) && is_believed {
            self.move_player(index, position, None, observer);
        }
    }

    /// Notes that this server counts food in ticks, and corrects the inventories told so far.
    #[cold]
    fn start_counting_food_in_ticks(&mut self, observer: &mut impl Observer) {
        self.dialect.counts_food_in_ticks = true;
        observer.finding(Code::FoodInTicks);
        for player in self.players.iter_mut() {
            if let Some(inventory) = &mut player.inventory {
                convert_food_from_ticks(inventory);
            }
        }
    }
}

/// Turns ticks left to live into food. One that is partly used up still counts.
fn convert_food_from_ticks(stock: &mut Stock) {
    stock[Resource::Food] = stock[Resource::Food].div_ceil(FOOD_TICKS);
}
