//! Learns what a server's orientation numbers mean from the way its players walk.
//!
//! The subject numbers north, east, south and west from 1 to 4, and does not say whether north is
//! at y-1 or y+1. Some servers count from 0, or in another order. So each step is a vote that the
//! walker's number (a [`Facing`]) means the direction in which it went (a [`Heading`]).

use std::cmp::Reverse;

use protocol::{Facing, Heading};

/// Which way along the y axis a server's north lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum North {
    /// A step north takes one from y.
    #[serde(rename = "y-1")]
    MinusY,
    /// A step north adds one to y.
    #[serde(rename = "y+1")]
    PlusY,
}

/// The votes that a number's usual meaning starts with. An eject also moves a player by one tile,
/// in any direction, so one odd step must not be enough to overrule it.
const VOTES_FOR_USUAL_HEADING: u32 = 1;
/// The lead in votes at which an unusual meaning is certain enough to blame the server for it.
const CERTAIN_LEAD: u32 = 8;
const HEADING_COUNT: usize = Heading::ALL.len();

/// What each orientation number of one server means, as far as its players' steps have shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Compass {
    /// For each number, how many steps went along each heading.
    steps: [[u32; HEADING_COUNT]; Facing::COUNT],
    /// For each number, the heading that it is taken to mean.
    headings: [Heading; Facing::COUNT],
    /// The number of north: 1, or 0 on a server that counts from 0.
    first_number: usize,
}

/// A possible meaning of a number.
struct Meaning {
    number: usize,
    heading: Heading,
}

/// How well a [`Meaning`] is supported. Each field breaks a tie in those before it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Support {
    votes: u32,
    is_usual: bool,
    is_opposite_of_usual: bool,
}

impl Default for Compass {
    fn default() -> Self {
        let mut compass = Self {
            steps: Default::default(),
            headings: [Heading::MinusY; Facing::COUNT],
            first_number: 1,
        };
        compass.relearn();
        compass
    }
}

impl Compass {
    /// Returns the direction on the map that one of the server's numbers means.
    #[inline]
    pub fn heading(&self, facing: Facing) -> Heading {
        self.headings[usize::from(facing.get())]
    }

    /// Returns one of the server's numbers as the subject has it: 1 to 4 for north, east, south
    /// and west.
    pub fn orientation(&self, facing: Facing) -> u8 {
        let mut heading = self.heading(facing);
        if self.is_reversed(heading) {
            heading = heading.opposite();
        }
        heading as u8 + 1
    }

    /// Returns where north lies, or `None` until a player has walked along the y axis.
    pub fn north(&self) -> Option<North> {
        if !self.has_seen_step_along_y() {
            return None;
        }
        if self.headings[self.first_number] == Heading::PlusY {
            Some(North::PlusY)
        } else {
            Some(North::MinusY)
        }
    }

    /// Returns whether this heading runs along the y axis of a server whose north is at y+1.
    pub(crate) fn is_reversed(&self, heading: Heading) -> bool {
        heading.is_along_y() && self.north() == Some(North::PlusY)
    }

    /// Sets whether the numbers run from 0 to 3, and not from 1 to 4.
    pub(crate) fn set_counts_from_zero(&mut self, counts_from_zero: bool) {
        let first_number = if counts_from_zero { 0 } else { 1 };
        if self.first_number != first_number {
            self.first_number = first_number;
            self.relearn();
        }
    }

    /// Returns whether a player who faces this way cannot have walked along `heading`.
    pub(crate) fn rules_out(&self, facing: Facing, heading: Heading) -> bool {
        let ahead = self.heading(facing);
        if heading == ahead {
            return false;
        }
        let is_confirmed = self.steps[usize::from(facing.get())][ahead as usize] > 0;
        if is_confirmed {
            return true;
        }
        // Until someone has walked, north may lie either way, and numbers from 0 in any order.
        let may_be_reversed = heading == ahead.opposite() && heading.is_along_y();
        !may_be_reversed && !self.counts_from_zero()
    }

    /// Counts a step. Returns whether it is the one that proves its number's meaning unusual.
    #[inline]
    pub(crate) fn count_step(&mut self, facing: Facing, heading: Heading) -> bool {
        let number = usize::from(facing.get());
        let count = self.steps[number][heading as usize].saturating_add(1);
        self.steps[number][heading as usize] = count;
        // One more vote for a meaning that is already confirmed changes nothing.
        if heading != self.headings[number] || count == 1 {
            self.relearn();
        }
        let usual = self.usual_heading(number);
        let usual_count = self.steps[number][usual as usize];
        heading != usual && count == usual_count.saturating_add(CERTAIN_LEAD)
    }

    /// Takes back a step that has turned out to be the work of an eject.
    pub(crate) fn take_back_step(&mut self, facing: Facing, heading: Heading) {
        let count = &mut self.steps[usize::from(facing.get())][heading as usize];
        *count = count.saturating_sub(1);
        self.relearn();
    }

    fn counts_from_zero(&self) -> bool {
        self.first_number == 0
    }

    fn has_seen_step_along_y(&self) -> bool {
        let mut numbers = self.steps.iter().zip(self.headings);
        numbers.any(|(steps, heading)| heading.is_along_y() && steps[heading as usize] > 0)
    }

    /// Returns what a number means in the subject's order, with north at y-1.
    #[inline]
    fn usual_heading(&self, number: usize) -> Heading {
        Heading::ALL[(number + HEADING_COUNT - self.first_number) % HEADING_COUNT]
    }

    /// Gives each number a different heading, starting with the best supported meanings.
    #[cold]
    fn relearn(&mut self) {
        let mut meanings = Vec::with_capacity(HEADING_COUNT * HEADING_COUNT);
        for number in self.first_number..self.first_number + HEADING_COUNT {
            for heading in Heading::ALL {
                meanings.push(Meaning { number, heading });
            }
        }
        meanings.sort_by_key(|meaning| Reverse(self.support(meaning)));

        let mut learnt = [None; Facing::COUNT];
        for Meaning { number, heading } in meanings {
            if learnt[number].is_none() && !learnt.contains(&Some(heading)) {
                learnt[number] = Some(heading);
            }
        }
        for (number, heading) in learnt.into_iter().enumerate() {
            self.headings[number] = heading.unwrap_or(self.usual_heading(number));
        }
        if !self.counts_from_zero() {
            // A 0 then comes only from a `pnw`, for which it is the first orientation.
            self.headings[0] = self.headings[1];
        }
    }

    fn support(&self, meaning: &Meaning) -> Support {
        let usual = self.usual_heading(meaning.number);
        let is_usual = meaning.heading == usual;
        let mut votes = self.steps[meaning.number][meaning.heading as usize];
        if is_usual {
            votes = votes.saturating_add(VOTES_FOR_USUAL_HEADING);
        }
        Support {
            votes,
            is_usual,
            is_opposite_of_usual: meaning.heading == usual.opposite(),
        }
    }
}
