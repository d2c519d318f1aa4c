//! Learns from which number `pnw` and `ppo` count orientations.
//!
//! The subject counts from 1 to 4. Some servers count from 0 to 3, and some do so in only one of
//! the two messages. The state keeps every orientation as `ppo` would number it.

use protocol::{Facing, Position};

use super::WorldState;
use crate::{Code, Observer};

/// Without a 0 to show it, a shift is believed after this many steps that all agree.
const STEPS_TO_PROVE_SHIFT: u32 = 2;

/// Which of the two numbers that show a way of counting one message has held.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct NumbersSeen {
    zero: bool,
    four: bool,
}

impl NumbersSeen {
    /// Notes an orientation, and returns whether it has shown anything new.
    #[inline]
    fn note(&mut self, facing: Facing) -> bool {
        let was_seen = match facing.get() {
            0 => std::mem::replace(&mut self.zero, true),
            4 => std::mem::replace(&mut self.four, true),
            _ => true,
        };
        !was_seen
    }
}

/// The evidence on how the two messages count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Numbering {
    in_joins: NumbersSeen,
    in_moves: NumbersSeen,
    /// A step turns nobody, so a player's first one should repeat the number in its `pnw`. This
    /// counts the first steps whose number was one higher.
    steps_one_higher: u32,
    /// This counts all other first steps.
    other_steps: u32,
    /// What to add to a number in `pnw` to get the one that `ppo` would give.
    shift: i32,
}

impl Numbering {
    /// Counts a player's first step, by the orientations in its `pnw` and in that step's `ppo`.
    fn count_first_step(&mut self, in_join: Facing, in_move: Facing) {
        if in_move.get() == in_join.get() + 1 {
            self.steps_one_higher = self.steps_one_higher.saturating_add(1);
        } else {
            self.other_steps = self.other_steps.saturating_add(1);
        }
    }

    fn moves_count_from_zero(&self) -> bool {
        if self.in_moves.zero {
            return true;
        }
        // Until something shows otherwise, `ppo` is taken to count as `pnw` does.
        let moves_count_from_one = self.in_moves.four || self.steps_one_higher > self.other_steps;
        self.in_joins.zero && !moves_count_from_one
    }

    fn joins_count_from_zero(&self) -> bool {
        if self.in_joins.four {
            // A `pnw` that has held both numbers may be counting in any way, so it is not shifted.
            return self.in_joins.zero && self.moves_count_from_zero();
        }
        let steps_agree = self.steps_one_higher >= STEPS_TO_PROVE_SHIFT && self.other_steps == 0;
        self.in_joins.zero || self.in_moves.zero || steps_agree
    }

    /// Returns 1 if only `pnw` counts from zero, -1 if only `ppo` does, and otherwise 0.
    fn likeliest_shift(&self) -> i32 {
        i32::from(self.joins_count_from_zero()) - i32::from(self.moves_count_from_zero())
    }

    /// Returns the orientation of a `pnw` as `ppo` would number it, or as it is if none fits.
    fn shifted(&self, facing: Facing) -> Facing {
        let number = u32::from(facing.get()).checked_add_signed(self.shift);
        number.and_then(Facing::new).unwrap_or(facing)
    }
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
        if self.dialect.numbering.in_joins.note(facing) {
            self.relearn_numbering(observer);
        }
        self.dialect.numbering.shifted(facing)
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
        let mut is_news = self.dialect.numbering.in_moves.note(facing);
        let player = &self.players[index];
        if let Some(join_facing) = player.tracking.join_facing
            && self.steps_to(player, position) == Some(1)
        {
            self.dialect.numbering.count_first_step(join_facing, facing);
            is_news = true;
        }
        if is_news {
            self.relearn_numbering(observer);
        }
        self.players[index].tracking.join_facing = None;
    }

    #[cold]
    fn relearn_numbering(&mut self, observer: &mut impl Observer) {
        let numbering = &mut self.dialect.numbering;
        self.dialect
            .compass
            .set_counts_from_zero(numbering.moves_count_from_zero());
        let shift = numbering.likeliest_shift();
        if shift == numbering.shift {
            return;
        }
        numbering.shift = shift;
        if shift > 0 {
            observer.finding(Code::JoinOrientation);
        }
        // Those whose orientation is still the one in their `pnw` have it read again.
        for player in self.players.iter_mut() {
            if let Some(join_facing) = player.tracking.join_facing {
                player.facing = Some(numbering.shifted(join_facing));
            }
        }
    }
}
