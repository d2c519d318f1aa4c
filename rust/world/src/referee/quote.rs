//! Copies of lines that a later line may show to be at fault.

use crate::findings::QUOTED_BYTES;
use crate::{Code, Findings};

/// An earlier line, with as much of its text as a finding shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Quote {
    pub line: u32,
    text: Vec<u8>,
}

impl Quote {
    /// Copies the line with this number, keeping at most `QUOTED_BYTES` of its text.
    pub fn new(line: u32, text: &[u8]) -> Self {
        let mut quote = Self::default();
        quote.overwrite(line, text);
        quote
    }

    /// Quotes another line in the same memory.
    #[inline]
    pub fn overwrite(&mut self, line: u32, text: &[u8]) {
        self.line = line;
        self.text.clear();
        self.text
            .extend_from_slice(&text[..text.len().min(QUOTED_BYTES)]);
    }

    /// Reports the quoted line.
    pub fn report(&self, code: Code, findings: &mut Findings) {
        findings.add(code, self.line, &self.text);
    }
}

/// A short line, such as a `pgt`. Most of a game is takes, so this copy needs no allocation.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShortQuote {
    pub line: u32,
    /// The start of the line, padded with spaces.
    text: [u8; Self::BYTES],
}

impl ShortQuote {
    const BYTES: usize = 32;

    /// Copies the line with this number, keeping at most `Self::BYTES` of its text.
    #[inline]
    pub fn new(line: u32, whole_text: &[u8]) -> Self {
        let kept = whole_text.len().min(Self::BYTES);
        let mut text = [b' '; Self::BYTES];
        text[..kept].copy_from_slice(&whole_text[..kept]);
        Self { line, text }
    }

    /// Reports the quoted line.
    #[cold]
    pub fn report(&self, code: Code, findings: &mut Findings) {
        findings.add(code, self.line, self.text.trim_ascii_end());
    }

    /// Returns the line without its padding, in the form that a suspicion keeps. This allocates.
    pub fn to_quote(self) -> Quote {
        Quote::new(self.line, self.text.trim_ascii_end())
    }
}
