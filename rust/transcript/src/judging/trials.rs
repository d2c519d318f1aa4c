//! Counts how often one check has passed and failed.

use world::{Code, Findings};

/// How much of a reply a finding quotes, which leaves room for the truth after it.
const QUOTED_BYTES: usize = 100;

/// The reply that a finding shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Quote {
    /// The observer's latest line at the time.
    line: u32,
    text: Vec<u8>,
}

impl Quote {
    /// Quotes a reply, with the truth about it in brackets.
    pub fn new(line: u32, reply: &[u8], truth: &str) -> Self {
        let mut text = reply[..reply.len().min(QUOTED_BYTES)].to_vec();
        if reply.len() > QUOTED_BYTES {
            text.extend_from_slice("…".as_bytes());
        }
        text.extend_from_slice(format!("  ({truth})").as_bytes());
        Self { line, text }
    }
}

/// When faults are too many to be chance: both their number and their share must be reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold {
    pub faults: u64,
    pub share: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trials {
    count: u64,
    pub faults: u64,
    first_fault: Option<Quote>,
}

impl Trials {
    pub fn add(&mut self, is_right: bool, quote: impl FnOnce() -> Quote) {
        self.count += 1;
        if !is_right {
            self.faults += 1;
            self.first_fault.get_or_insert_with(quote);
        }
    }

    pub fn is_past(&self, threshold: Threshold) -> bool {
        self.faults >= threshold.faults && self.faults as f64 >= threshold.share * self.count as f64
    }

    /// Adds a finding, if the faults are past the threshold.
    pub fn report(&self, code: Code, threshold: Threshold, findings: &mut Findings) {
        if self.is_past(threshold)
            && let Some(quote) = &self.first_fault
        {
            findings.add_many(code, self.faults, quote.line, &quote.text);
        }
    }
}
