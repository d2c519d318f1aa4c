//! What a server got wrong, gathered by kind.

mod code;

use protocol::{Verb, printable};
use strum::{EnumCount, VariantArray};

pub use code::{Code, Severity};

/// How much of a line a finding shows.
const QUOTED_CHARS: usize = 160;

/// Enough bytes for [`QUOTED_CHARS`] characters of any script, and for one more to show that the
/// line goes on.
pub(crate) const QUOTED_BYTES: usize = (QUOTED_CHARS + 1) * char::MAX_LEN_UTF8;

/// One kind of fault: where it first showed, and how often.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The kind of fault.
    pub code: Code,
    /// The first line at fault, counted from the game's first line.
    pub line: u32,
    /// That line, safe to print.
    pub text: String,
    /// The text is a request sent after that line, and not the line itself.
    pub is_request: bool,
    /// How many times the fault was seen.
    pub count: u64,
}

/// The findings of a game, and a count of its messages. It has one entry for each code, so no
/// stream can make it grow.
#[derive(Clone, Debug, PartialEq)]
pub struct Findings {
    by_code: [Option<Finding>; Code::COUNT],
    messages: [u64; Verb::COUNT],
}

impl Default for Findings {
    fn default() -> Self {
        Self {
            by_code: [const { None }; Code::COUNT],
            messages: [0; Verb::COUNT],
        }
    }
}

impl Findings {
    /// Counts a fault in the line with this number and text. Only the first line of each code is
    /// kept.
    #[inline]
    pub fn add(&mut self, code: Code, line: u32, text: &[u8]) {
        self.add_many(code, 1, line, text);
    }

    /// Counts so many faults, of which the first is in the line with this number and text.
    #[inline]
    pub fn add_many(&mut self, code: Code, count: u64, line: u32, text: &[u8]) {
        let finding = self.by_code[code as usize].get_or_insert_with(|| Finding {
            code,
            line,
            text: printable(text, QUOTED_CHARS),
            is_request: false,
            count: 0,
        });
        finding.count += count;
    }

    /// Counts a fault in the answer to `request`. The finding quotes every request that it is
    /// about.
    pub fn add_request(&mut self, code: Code, line: u32, request: &str) {
        let finding = self.by_code[code as usize].get_or_insert_with(|| Finding {
            code,
            line,
            text: String::new(),
            is_request: true,
            count: 0,
        });
        if finding.count > 0 {
            finding.text += "; ";
        }
        finding.text += request;
        finding.count += 1;
    }

    /// The finding with this code, if the fault was seen.
    pub fn get(&self, code: Code) -> Option<&Finding> {
        self.by_code[code as usize].as_ref()
    }

    /// All the findings: errors first, then by line.
    pub fn sorted(&self) -> Vec<&Finding> {
        let mut findings: Vec<_> = self.by_code.iter().flatten().collect();
        findings.sort_by_key(|finding| (finding.code.severity(), finding.line));
        findings
    }

    /// How many kinds of fault have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.by_code
            .iter()
            .flatten()
            .filter(|finding| finding.code.severity() == severity)
            .count()
    }

    /// How many messages of each type were understood.
    pub fn messages(&self) -> impl Iterator<Item = (Verb, u64)> {
        Verb::VARIANTS.iter().copied().zip(self.messages)
    }

    pub(crate) fn message_count(&self, verb: Verb) -> u64 {
        self.messages[verb as usize]
    }

    #[inline]
    pub(crate) fn count_message(&mut self, verb: Verb) {
        self.messages[verb as usize] += 1;
    }
}
