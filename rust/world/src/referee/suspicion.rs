//! Faults that one line cannot prove.
//!
//! A bug in the way that a server words a message shows every time, whereas a top-up, a late join
//! or an operator makes an odd line now and then. So such a fault is reported only after enough
//! signs, and only if the server has had time to do the right thing and never has.

use strum::EnumCount;

use super::quote::Quote;
use crate::rules::RITUAL_TICKS;
use crate::{Code, Findings};

/// The ticks of play between a fault's first sign and its report. No action takes as long.
const WAIT_TICKS: f64 = 1.5 * RITUAL_TICKS as f64;

/// How many signs it takes to report a fault. The likelier a sign is to come by chance, the more
/// are needed.
fn signs_needed(code: Code) -> u64 {
    match code {
        Code::TileUnchanged => 6,
        Code::HatchingElsewhere
        | Code::RitualTooQuick
        | Code::StonesKept
        | Code::TileIsInventory
        | Code::UntoldEject
        | Code::UntoldFork
        | Code::UntoldTake => 3,
        Code::HatchingAsDeath
        | Code::InventoryIsTile
        | Code::InventoryUnchanged
        | Code::ResourceOrder
        | Code::TakeAndDropSwapped
        | Code::UntoldDrop
        | Code::UntoldHatching
        | Code::WrongResource => 2,
        _ => 1,
    }
}

/// The signs of one fault.
#[derive(Debug, Default)]
pub(super) struct Suspicion {
    is_disproved: bool,
    first_sign: Option<Quote>,
    signs: u64,
    reported_signs: u64,
}

impl Suspicion {
    /// Counts one more sign, unless the fault is disproved. Only the first sign's line is kept.
    pub fn add_sign(&mut self, quote: &Quote) {
        if self.is_disproved {
            return;
        }
        self.signs += 1;
        if self.first_sign.is_none() {
            self.first_sign = Some(quote.clone());
        }
    }

    /// Rules the fault out for good. Whatever has been reported already stays in the findings.
    #[inline]
    pub fn disprove(&mut self) {
        self.is_disproved = true;
    }

    /// Returns whether nothing has ruled the fault out, whether or not it has had a sign.
    #[inline]
    pub fn is_possible(&self) -> bool {
        !self.is_disproved
    }

    /// Whether the fault has this many signs, and nothing against it.
    pub fn has_signs(&self, needed: u64) -> bool {
        !self.is_disproved && self.signs >= needed
    }

    /// Adds the signs that have not been reported yet to the findings.
    pub fn report(&mut self, code: Code, findings: &mut Findings) {
        let Some(first_sign) = &self.first_sign else {
            return;
        };
        for _ in self.reported_signs..self.signs {
            first_sign.report(code, findings);
        }
        self.reported_signs = self.signs;
    }
}

/// When a fault had its first sign.
#[derive(Debug)]
struct FirstSign {
    code: Code,
    /// The ticks of play at its first sign.
    played: f64,
}

/// One suspicion for each code, so no stream can make it grow.
#[derive(Debug)]
pub(super) struct Suspicions {
    by_code: Box<[Suspicion; Code::COUNT]>,
    first_signs: Vec<FirstSign>,
}

impl Default for Suspicions {
    fn default() -> Self {
        Self {
            by_code: Box::new(std::array::from_fn(|_| Suspicion::default())),
            first_signs: Vec::new(),
        }
    }
}

impl Suspicions {
    /// Counts a sign of a fault. `played` is the ticks of play so far, from which the wait before a
    /// report runs if this sign is the first.
    pub fn add_sign(&mut self, code: Code, quote: &Quote, played: f64) {
        let suspicion = &mut self.by_code[code as usize];
        if suspicion.is_possible() && suspicion.signs == 0 {
            self.first_signs.push(FirstSign { code, played });
        }
        suspicion.add_sign(quote);
    }

    /// Rules a fault out for the rest of the game, since the server has done the right thing once.
    #[inline]
    pub fn disprove(&mut self, code: Code) {
        self.by_code[code as usize].disprove();
    }

    /// Returns whether a fault has not been ruled out, so that its check is still worth running.
    #[inline]
    pub fn is_possible(&self, code: Code) -> bool {
        self.by_code[code as usize].is_possible()
    }

    /// Whether this fault has had a sign, and nothing against it.
    pub fn is_suspected(&self, code: Code) -> bool {
        self.by_code[code as usize].has_signs(1)
    }

    /// Reports the faults that have enough signs and have waited long enough.
    pub fn review(&mut self, played: f64, findings: &mut Findings) {
        for first in &self.first_signs {
            let suspicion = &mut self.by_code[first.code as usize];
            let has_waited = played - first.played > WAIT_TICKS;
            if has_waited && suspicion.has_signs(signs_needed(first.code)) {
                suspicion.report(first.code, findings);
            }
        }
    }

    /// Reports every fault that has enough signs, since no line will come to clear it.
    pub fn finish(&mut self, findings: &mut Findings) {
        self.review(f64::INFINITY, findings);
    }
}
