//! Learns how `pnw` and `ppo` number orientations. Some servers count from 0 in only one of them.

use protocol::{Facing, Position};

use super::WorldState;
use crate::{Code, Observer};

/// Without a 0 to show it, a shift is believed after this many steps that all agree.
const STEPS_TO_PROVE_SHIFT: u32 = 2;

/// Which of the two numbers that give away a way of counting a message has held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Extremes {
    zero: bool,
    four: bool,
}

impl Extremes {
    /// Returns whether this told anything new.
    #[inline]
    fn note(&mut self, facing: Facing) -> bool {
        let before = *self;
        self.zero |= facing.get() == 0;
        self.four |= facing.get() == 4;
        *self != before
    }
}

/// The evidence on how the two messages count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Facings {
    in_joins: Extremes,
    in_moves: Extremes,
    /// A step turns nobody, so a player's first one should repeat the number in its `pnw`.
    /// These count the first steps whose number was one higher, and the others.
    steps_one_higher: u32,
    other_steps: u32,
    /// What to add to a number in `pnw` to get the one that `ppo` would give.
    shift: i32,
}

impl Facings {
    fn moves_count_from_zero(&self) -> bool {
        if self.in_moves.zero {
            return true;
        }
        let moves_count_from_one = self.in_moves.four || self.steps_one_higher > self.other_steps;
        self.in_joins.zero && !moves_count_from_one
    }

    fn joins_count_from_zero(&self) -> bool {
        if self.in_joins.four {
            // One that has both numbers may be counting in any way, so it is left as it is.
            return self.in_joins.zero && self.moves_count_from_zero();
        }
        let steps_agree = self.steps_one_higher >= STEPS_TO_PROVE_SHIFT && self.other_steps == 0;
        self.in_joins.zero || self.in_moves.zero || steps_agree
    }

    fn likeliest_shift(&self) -> i32 {
        i32::from(self.joins_count_from_zero()) - i32::from(self.moves_count_from_zero())
    }
}

fn shifted(facing: Facing, shift: i32) -> Facing {
    let number = u32::from(facing.get()).checked_add_signed(shift);
    number.and_then(Facing::new).unwrap_or(facing)
}

impl WorldState {
    /// Learns from the orientation in a `pnw`, and returns it as `ppo` would number it.
    pub(super) fn read_join_facing(
        &mut self,
        facing: Facing,
        observer: &mut impl Observer,
    ) -> Facing {
        if facing.get() == 0 {
            observer.finding(Code::BadOrientation);
        }
        if self.facings.in_joins.note(facing) {
            self.relearn_facings(observer);
        }
        shifted(facing, self.facings.shift)
    }

    /// Learns from the orientation in a `ppo`, before the player is moved.
    #[inline]
    pub(super) fn read_move_facing(
        &mut self,
        index: usize,
        position: Position,
        facing: Facing,
        observer: &mut impl Observer,
    ) {
        if facing.get() == 0 {
            observer.finding(Code::BadOrientation);
        }
        let mut is_news = self.facings.in_moves.note(facing);
        if let Some(joined) = self.players[index].join_facing
            && self.steps_to(&self.players[index], position) == Some(1)
        {
            let steps = if facing.get() == joined.get() + 1 {
                &mut self.facings.steps_one_higher
            } else {
                &mut self.facings.other_steps
            };
            *steps = steps.saturating_add(1);
            is_news = true;
        }
        if is_news {
            self.relearn_facings(observer);
        }
        self.players[index].join_facing = None;
    }

    #[cold]
    fn relearn_facings(&mut self, observer: &mut impl Observer) {
        self.compass
            .count_from_zero(self.facings.moves_count_from_zero());
        let shift = self.facings.likeliest_shift();
        if shift == self.facings.shift {
            return;
        }
        self.facings.shift = shift;
        if shift > 0 {
            observer.finding(Code::JoinOrientation);
        }
        for player in self.players.values_mut() {
            if let Some(joined) = player.join_facing {
                player.facing = Some(shifted(joined, shift));
            }
        }
    }
}
