//! The lines that could not be understood, and whether they leave the board empty or wrong.

use std::sync::Arc;

use protocol::{Message, Quirks, Verb, printable};
use words::tr;
use world::{Code, Observer, WorldState};

use super::Index;

const QUOTED_CHARS: usize = 80;

/// This many lines that are no message at all explain a board with no players. Fewer are a stray
/// `ok` in a game that nobody has joined yet.
const MANY_UNKNOWN_LINES: u64 = 10;

/// A message without which a part of the board cannot be drawn.
struct Essential {
    verb: Verb,
    word: &'static str,
    /// Says what the board lacks without it.
    lacking: fn() -> String,
}

/// The most glaring lack comes first.
const ESSENTIALS: [Essential; 4] = [
    Essential {
        verb: Verb::Pnw,
        word: "pnw",
        lacking: || tr!("lacking-players"),
    },
    Essential {
        verb: Verb::Bct,
        word: "bct",
        lacking: || tr!("lacking-resources"),
    },
    Essential {
        verb: Verb::Ppo,
        word: "ppo",
        lacking: || tr!("lacking-moves"),
    },
    Essential {
        verb: Verb::Enw,
        word: "enw",
        lacking: || tr!("lacking-eggs"),
    },
];

/// Learns whether one line was understood, by watching it being applied.
#[derive(Debug, Default)]
pub(crate) struct LineOutcome {
    is_understood: bool,
    last_finding: Option<Code>,
}

impl LineOutcome {
    /// Returns the fault for which the line was thrown away, if it was.
    #[inline]
    pub fn rejected_for(&self) -> Option<Code> {
        if self.is_understood {
            return None;
        }
        self.last_finding
    }
}

impl Observer for LineOutcome {
    #[inline]
    fn message(&mut self, _: &WorldState, _: &Message<'_>, _: Quirks) {
        self.is_understood = true;
    }

    #[inline]
    fn finding(&mut self, code: Code) {
        self.last_finding = Some(code);
    }
}

/// The rejected lines of a game, counted by kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rejected {
    /// One for each of [`ESSENTIALS`].
    essential: [Option<RejectedCount>; ESSENTIALS.len()],
    /// The lines that are no message of the protocol.
    unknown: Option<RejectedCount>,
}

/// How many lines of one kind were rejected, with the first of them.
#[derive(Clone, Debug)]
struct RejectedCount {
    count: u64,
    fault: Code,
    line: u32,
    text: Arc<str>,
}

impl Rejected {
    /// Counts the rejected line that has this number and text.
    #[cold]
    pub fn add(&mut self, fault: Code, line: u32, text: &[u8]) {
        let text = text.trim_ascii();
        let essential = ESSENTIALS
            .iter()
            .position(|essential| text.starts_with(essential.word.as_bytes()));
        let slot = match essential {
            Some(place) => &mut self.essential[place],
            None if fault == Code::UnknownMessage => &mut self.unknown,
            None => return,
        };
        let tally = slot.get_or_insert_with(|| RejectedCount {
            count: 0,
            fault,
            line,
            text: printable(text, QUOTED_CHARS).into(),
        });
        tally.count += 1;
    }
}

impl Index {
    /// Explains a board that lacks much because the server's lines cannot be understood.
    ///
    /// That is so while most lines of an essential kind are rejected. A few bad lines among good
    /// ones are only findings. The text quotes the first line at fault, and `lines_before` is
    /// added to its number.
    pub fn why_board_is_wrong(&self, lines_before: u64) -> Option<String> {
        let quote = |tally: &RejectedCount| {
            let line = lines_before + u64::from(tally.line);
            tr!(
                "rejected-quote",
                fault = tally.fault.fault(),
                line = line,
                text = &*tally.text
            )
        };
        for (essential, tally) in ESSENTIALS.iter().zip(&self.rejected.essential) {
            if let Some(tally) = tally
                && tally.count > self.understood(essential.verb)
            {
                return Some(tr!(
                    "rejected-essential",
                    lacking = (essential.lacking)(),
                    verb = essential.word,
                    quote = quote(tally)
                ));
            }
        }

        let unknown = self.rejected.unknown.as_ref()?;
        if unknown.count < MANY_UNKNOWN_LINES || !self.lives.is_empty() {
            return None;
        }
        Some(tr!("rejected-unknown", quote = quote(unknown)))
    }

    /// Returns how many messages of one type were understood.
    fn understood(&self, wanted: Verb) -> u64 {
        let mut counts = self.findings.messages();
        counts
            .find(|(verb, _)| *verb == wanted)
            .map_or(0, |(_, count)| count)
    }
}
