//! Sets aside answers that are about someone else.
//!
//! Asked about one player, a server may describe a blank player or another one. No line says
//! whether it was asked for, so such an answer is known by what it holds: its player would have
//! both leapt across the map and changed its inventory, with no message for either.

use protocol::{Facing, Level, Position, Resource, Stock};

use super::WorldState;
use crate::rules::{FOOD_TICKS, STARTING_FOOD};
use crate::{Code, Observer, Player};

/// Where a player stands whose fields were never filled in.
const BLANK_POSITION: Position = Position::new(0, 0);

/// Returns whether this is the inventory of a player who has only just been made.
fn is_blank(stock: &Stock) -> bool {
    // Its food may be unset, or the starting amount in units or in ticks.
    let untouched_food = [0, STARTING_FOOD, STARTING_FOOD * FOOD_TICKS];
    untouched_food.contains(&stock[Resource::Food]) && has_same_stones(stock, &Stock::default())
}

fn has_same_stones(one: &Stock, other: &Stock) -> bool {
    Resource::stones().all(|stone| one[stone] == other[stone])
}

impl Player {
    /// Returns whether hunger and the takes and drops that were told can have led to `stock`.
    fn may_hold(&self, stock: &Stock) -> bool {
        let Some(held) = &self.inventory else {
            return true;
        };
        let mut changes = u64::from(stock[Resource::Food].saturating_sub(held[Resource::Food]));
        for stone in Resource::stones() {
            changes += u64::from(stock[stone].abs_diff(held[stone]));
        }
        changes <= u64::from(self.tracking.items_handled)
    }
}

impl WorldState {
    /// Returns whether a `pin` that names `player` describes someone else, and so is ignored.
    #[inline]
    pub fn is_false_inventory(&self, player: &Player, position: Position, stock: &Stock) -> bool {
        player.position != Some(position) && self.describes_another(player, position, stock)
    }

    /// Judges a `pin` whose position is not the one known for its player.
    #[cold]
    fn describes_another(&self, player: &Player, position: Position, stock: &Stock) -> bool {
        let Some(steps) = self.steps_to(player, position) else {
            return false;
        };
        let may_have_been_ejected = steps == 1 && self.may_be_displaced(player);
        if may_have_been_ejected {
            return false;
        }
        let is_possible = player.may_hold(stock);
        if position == BLANK_POSITION && is_blank(stock) {
            let has_leapt = steps > 1 && self.dialect.sends_ppo;
            return player.tracking.gets_false_answers || !is_possible || has_leapt;
        }
        // Where takes are not told, any inventory is possible.
        if is_possible || !self.dialect.tells_takes {
            return false;
        }
        // The line fits another player exactly.
        self.players_on(position)
            .any(|other| other.inventory.as_ref() == Some(stock))
    }

    /// Notes that the server has answered a request about this player with someone else's data.
    #[cold]
    pub(super) fn distrust_answers(&mut self, index: usize, observer: &mut impl Observer) {
        observer.finding(Code::ContradictingAnswer);
        let player = &mut self.players[index];
        player.tracking.gets_false_answers = true;
        // A level that has fallen passed for an operator's doing, but was such an answer too.
        if let Some(level) = player.tracking.level_before_fall.take() {
            player.level = Some(level);
        }
    }

    /// For a player who gets false answers, returns whether a `ppo` is one. A `ppo` that the server
    /// sends unasked holds a step or a turn, and never both.
    #[cold]
    pub(super) fn is_false_position(
        &self,
        player: &Player,
        position: Position,
        facing: Option<Facing>,
    ) -> bool {
        match self.steps_to(player, position) {
            None | Some(0) => false,
            Some(1) => facing != player.facing,
            Some(_) => true,
        }
    }

    /// For a player who gets false answers, returns whether a `plv` is one. A `plv` that the server
    /// sends unasked holds the next level.
    #[cold]
    pub(super) fn is_false_level(player: &Player, level: Level) -> bool {
        let Some(held) = player.level else {
            return false;
        };
        level != held && Some(level) != held.next()
    }

    /// Returns how far a player would have to walk, if its place and the map's size are known.
    pub(super) fn steps_to(&self, player: &Player, position: Position) -> Option<u32> {
        Some(self.size()?.distance(player.position?, position))
    }
}
