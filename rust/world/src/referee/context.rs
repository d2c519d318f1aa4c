//! What all the checks share: the findings, what is known so far, and the line being applied.

use protocol::Verb;

use super::change::{ToldInventory, ToldTile};
use super::freshness::Freshness;
use super::play_clock::PlayClock;
use super::quote::Quote;
use super::suspicion::Suspicions;
use crate::{Code, Findings};

/// What the referee keeps of a game for every check to use.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub findings: Findings,
    pub suspicions: Suspicions,
    pub freshness: Freshness,
    pub clock: PlayClock,
    /// The latest `bct` before the line being applied.
    pub last_tile: Option<ToldTile>,
    /// The latest `pin` before the line being applied.
    pub last_inventory: Option<ToldInventory>,
    /// The observer has sent `ppo`, so a `ppo` from the server may be an answer and not a push.
    pub asked_for_positions: bool,
}

impl Notes {
    /// Notes one sign of a fault that takes several signs, or some time, to be sure of.
    pub fn suspect(&mut self, code: Code, quote: &Quote) {
        self.suspicions.add_sign(code, quote, self.clock.played());
    }

    /// Notes that the server has been seen to do the right thing, which ends the suspicion for
    /// good.
    #[inline]
    pub fn disprove(&mut self, code: Code) {
        self.suspicions.disprove(code);
    }

    /// Whether the server may still have this fault. Checks skip their work once it cannot.
    #[inline]
    pub fn is_possible(&self, code: Code) -> bool {
        self.suspicions.is_possible(code)
    }

    /// Whether this fault has been reported.
    pub fn has_found(&self, code: Code) -> bool {
        self.findings.get(code).is_some()
    }

    /// Whether the server pushes every move, so that the state's positions are up to date.
    pub fn positions_are_current(&self) -> bool {
        self.findings.message_count(Verb::Ppo) > 0
            && !self.asked_for_positions
            && !self.has_found(Code::Jump)
            && !self.has_found(Code::UntoldMove)
    }
}

/// The notes, and the line being applied.
pub(super) struct Context<'a> {
    pub notes: &'a mut Notes,
    pub line: u32,
    pub text: &'a [u8],
    /// The type of the line's message, once it has been understood.
    pub verb: Option<Verb>,
}

impl Context<'_> {
    /// Reports the line being applied.
    #[inline]
    pub fn report(&mut self, code: Code) {
        self.notes.findings.add(code, self.line, self.text);
    }

    /// Notes the line being applied as one sign of a fault.
    pub fn suspect(&mut self, code: Code) {
        if self.notes.is_possible(code) {
            let quote = self.quote();
            self.notes.suspect(code, &quote);
        }
    }

    /// A copy of the line being applied.
    pub fn quote(&self) -> Quote {
        Quote::new(self.line, self.text)
    }

    /// Whether the line being applied comes at most `lines` after `earlier`.
    #[inline]
    pub fn is_within(&self, lines: u32, earlier: u32) -> bool {
        self.line - earlier <= lines
    }
}
