//! What a server got wrong, gathered by kind.

mod code;

use protocol::{Verb, printable};
use strum::{EnumCount, VariantArray};

pub use code::{Code, Severity};

const QUOTED_CHARS: usize = 160;

/// One kind of fault: where it first showed, and how often.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub code: Code,
    /// Counted from the game's first line.
    pub line: u32,
    /// That line, safe to print.
    pub text: String,
    /// The text is a request sent after that line, and not the line itself.
    pub is_request: bool,
    pub count: u64,
}

/// One entry for each code, so no stream can make it grow.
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
    #[inline]
    pub fn add(&mut self, code: Code, line: u32, text: &[u8]) {
        let first = || Finding {
            code,
            line,
            text: printable(text, QUOTED_CHARS),
            is_request: false,
            count: 0,
        };
        self.by_code[code as usize].get_or_insert_with(first).count += 1;
    }

    /// A fault in the answer to `request`. The finding quotes every request that it is about.
    pub fn add_request(&mut self, code: Code, line: u32, request: &str) {
        let first = || Finding {
            code,
            line,
            text: String::new(),
            is_request: true,
            count: 0,
        };
        let finding = self.by_code[code as usize].get_or_insert_with(first);
        finding.text += if finding.count > 0 { "; " } else { "" };
        finding.text += request;
        finding.count += 1;
    }

    pub fn get(&self, code: Code) -> Option<&Finding> {
        self.by_code[code as usize].as_ref()
    }

    /// Errors first, then by line.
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

    #[inline]
    pub(crate) fn count_message(&mut self, verb: Verb) {
        self.messages[verb as usize] += 1;
    }
}
