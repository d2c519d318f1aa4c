//! Learns what a server's orientation numbers mean from the way its players walk.

use protocol::{Facing, Heading};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub enum North {
    #[serde(rename = "y-1")]
    MinusY,
    #[serde(rename = "y+1")]
    PlusY,
}

/// An eject also moves a player one tile, any way, so it takes a majority to overrule the document.
const DOCUMENT_VOTES: u32 = 1;
/// The lead at which a heading is certain enough to blame the server for it.
const CERTAIN_LEAD: u32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Compass {
    steps: [[u32; 4]; Facing::COUNT],
    headings: [Heading; Facing::COUNT],
    from_zero: bool,
}

impl Default for Compass {
    fn default() -> Self {
        let mut compass = Self {
            steps: Default::default(),
            headings: [Heading::MinusY; 5],
            from_zero: false,
        };
        compass.relearn();
        compass
    }
}

impl Compass {
    #[inline]
    pub fn heading(&self, facing: Facing) -> Heading {
        self.headings[usize::from(facing.get())]
    }

    /// 1 to 4 for north, east, south and west.
    pub fn orientation(&self, facing: Facing) -> u8 {
        let heading = self.heading(facing);
        let mirrored = self.north() == Some(North::PlusY) && heading.step().0 == 0;
        heading.turned(if mirrored { 2 } else { 0 }) as u8 + 1
    }

    /// `None` until a player has walked along y.
    pub fn north(&self) -> Option<North> {
        let walked = |(steps, heading): (&[u32; 4], Heading)| {
            heading.step().0 == 0 && steps[heading as usize] > 0
        };
        self.steps.iter().zip(self.headings).any(walked).then(|| {
            match self.headings[self.first_number()] {
                Heading::PlusY => North::PlusY,
                _ => North::MinusY,
            }
        })
    }

    /// Sets whether the numbers run from 0 to 3, or from 1 to 4.
    pub(crate) fn count_from_zero(&mut self, from_zero: bool) {
        if self.from_zero != from_zero {
            self.from_zero = from_zero;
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
        // Until someone has walked, north may lie either way, and numbers from 0 in any order.
        let may_be_mirrored = heading == ahead.turned(2) && heading.step().0 == 0;
        is_confirmed || !(may_be_mirrored || self.from_zero)
    }

    /// Counts a step. Returns true on the one that proves this number to differ from the document's.
    #[inline]
    pub(crate) fn walked(&mut self, facing: Facing, heading: Heading) -> bool {
        let number = usize::from(facing.get());
        let steps = &mut self.steps[number];
        steps[heading as usize] = steps[heading as usize].saturating_add(1);
        let count = steps[heading as usize];
        if heading != self.headings[number] || count == 1 {
            self.relearn();
        }
        let documented = self.documented(number);
        heading != documented
            && count == self.steps[number][documented as usize].saturating_add(CERTAIN_LEAD)
    }

    /// Takes back a step that has turned out to be a push.
    pub(crate) fn was_pushed(&mut self, facing: Facing, heading: Heading) {
        let steps = &mut self.steps[usize::from(facing.get())][heading as usize];
        *steps = steps.saturating_sub(1);
        self.relearn();
    }

    fn first_number(&self) -> usize {
        usize::from(!self.from_zero)
    }

    #[inline]
    fn documented(&self, number: usize) -> Heading {
        Heading::ALL[(number + 4 - self.first_number()) % 4]
    }

    /// Numbers take their headings in order of evidence, each heading once.
    #[cold]
    fn relearn(&mut self) {
        let numbers = self.first_number()..self.first_number() + 4;
        let claim = |number: usize, heading: Heading| {
            let documented = self.documented(number);
            let prior = if heading == documented {
                DOCUMENT_VOTES
            } else {
                0
            };
            let votes = self.steps[number][heading as usize].saturating_add(prior);
            (
                votes,
                heading == documented,
                heading == documented.turned(2),
            )
        };
        let mut claims: Vec<_> = numbers
            .flat_map(|n| Heading::ALL.map(|heading| (n, heading)))
            .collect();
        claims.sort_by_key(|&(number, heading)| std::cmp::Reverse(claim(number, heading)));

        let mut learnt = [None; Facing::COUNT];
        for (number, heading) in claims {
            if learnt[number].is_none() && !learnt.contains(&Some(heading)) {
                learnt[number] = Some(heading);
            }
        }
        self.headings =
            std::array::from_fn(|number| learnt[number].unwrap_or(self.documented(number)));
        if !self.from_zero {
            // A 0 then comes only from a `pnw`, for which it is the first orientation.
            self.headings[0] = self.headings[1];
        }
    }
}
