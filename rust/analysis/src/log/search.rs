//! What the log's search field finds.

use foldhash::HashMap;
use history::{Entry, EntryKind, Index, Texts};
use regex::bytes::{Regex, RegexBuilder};
use words::Language;
use world::{Life, Resource, TeamId};

use crate::{describe, team_name};

/// The longest text that is searched for. It keeps the pattern far below `regex`'s size limit.
const MOST_CHARS: usize = 200;

/// Matches where an ASCII word ends, so that `#1` does not find `#10`.
const END_OF_WORD: &str = r"(?-u:\b)";

/// What French rows have and keyboards lack, or users leave out: each as it is typed, and as a pattern.
const FRENCH_SPELLINGS: [(&str, &str); 5] = [
    ("'", "['’]"),
    (" ", "[ \u{a0}]"),
    ("oe", "(?:oe|œ)"),
    ("e", "[eéèê]"),
    ("a", "[aàâ]"),
];

/// The work of reading a message's text in order to search it, in the units of the log's scan.
pub(super) const WORK_TO_SEARCH_TEXT: usize = 5;

/// The work of putting an event into words in order to search it.
const WORK_TO_WORD_EVENT: usize = 25;

/// A text to find, with the answers that are worth remembering.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    pattern: Regex,
    /// The text alone, whatever follows it. In a page, what follows a line is not text.
    loose_pattern: Regex,
    /// One player's takes of one resource all read the same, so only the first is searched.
    found_in_handling: HashMap<TakeOrDrop, bool>,
    /// One player's broadcasts all begin the same, so that beginning is put into words once.
    openings: HashMap<Author, Opening>,
}

/// Who an event is by. The team is part of it, since that may be told after a player's first events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Author {
    life: Option<Life>,
    team: Option<TeamId>,
}

/// All that the words for a take or a drop depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct TakeOrDrop {
    author: Author,
    is_take: bool,
    resource: Option<Resource>,
}

/// What comes before a message's text in its row, such as `#3: `.
#[derive(Clone, Debug)]
struct Opening {
    words: Vec<u8>,
    /// Whether those words or the team's name match already.
    is_match: bool,
}

impl Search {
    /// Returns `None` for an empty text.
    pub fn new(text: &str) -> Option<Self> {
        if text.is_empty() {
            return None;
        }
        let text: String = text.chars().take(MOST_CHARS).collect();
        let loose = pattern_for(&text);
        let mut exact = loose.clone();
        if ends_with_id(&text) {
            exact += END_OF_WORD;
        }

        let compile = |pattern| {
            RegexBuilder::new(pattern)
                .case_insensitive(true)
                .build()
                .ok()
        };
        Some(Self {
            pattern: compile(&exact)?,
            loose_pattern: compile(&loose)?,
            found_in_handling: HashMap::default(),
            openings: HashMap::default(),
        })
    }

    /// Returns how much work it usually is to search an event of this kind.
    pub fn work_for(kind: EntryKind) -> usize {
        match kind {
            EntryKind::Took | EntryKind::Dropped => 0,
            EntryKind::Broadcast | EntryKind::ServerText | EntryKind::Drawn => WORK_TO_SEARCH_TEXT,
            _ => WORK_TO_WORD_EVENT,
        }
    }

    /// Returns whether the text is in one raw line.
    pub fn is_in(&self, line: &[u8]) -> bool {
        self.pattern.is_match(line)
    }

    /// Returns the first offset in a page at which the text may be.
    pub fn first_possible_match(&self, page: &[u8]) -> Option<usize> {
        Some(self.loose_pattern.find(page)?.start())
    }

    /// Returns whether the text is in an event's row or in its team's name.
    pub fn finds(&mut self, entry: &Entry, index: &Index, texts: &mut Texts<'_>) -> bool {
        let author = Author {
            life: entry.life(),
            team: entry.team(),
        };
        let search_row = || is_in_row_or_team(&self.pattern, entry, index);
        match entry.kind() {
            EntryKind::Took | EntryKind::Dropped => {
                let handling = TakeOrDrop {
                    author,
                    is_take: entry.kind() == EntryKind::Took,
                    resource: entry.resource(),
                };
                *self
                    .found_in_handling
                    .entry(handling)
                    .or_insert_with(search_row)
            }
            EntryKind::Broadcast | EntryKind::ServerText => {
                let opening = self.openings.entry(author).or_insert_with(|| Opening {
                    words: words_without_text(entry, index).into_bytes(),
                    is_match: search_row(),
                });
                opening.is_match || opening.matches_with(&self.pattern, texts.of(entry))
            }
            EntryKind::Drawn => search_row() || self.pattern.is_match(texts.of(entry)),
            _ => search_row(),
        }
    }
}

impl Opening {
    /// Searches the whole row, since a match may span its two parts. No row is allocated for that.
    fn matches_with(&mut self, pattern: &Regex, text: &[u8]) -> bool {
        let opening_length = self.words.len();
        self.words.extend_from_slice(text);
        let is_match = pattern.is_match(&self.words);
        self.words.truncate(opening_length);
        is_match
    }
}

/// Returns a pattern that finds a text as the log shows it, however it was typed.
fn pattern_for(text: &str) -> String {
    let mut pattern = regex::escape(text);
    if words::language() == Language::French {
        for (typed, shown) in FRENCH_SPELLINGS {
            pattern = pattern.replace(typed, shown);
        }
    }
    pattern
}

fn ends_with_id(text: &str) -> bool {
    let Some((_, after_hash)) = text.rsplit_once('#') else {
        return false;
    };
    !after_hash.is_empty() && after_hash.bytes().all(|byte| byte.is_ascii_digit())
}

fn words_without_text(entry: &Entry, index: &Index) -> String {
    describe(entry, index, &[], 0)
}

fn is_in_row_or_team(pattern: &Regex, entry: &Entry, index: &Index) -> bool {
    if pattern.is_match(words_without_text(entry, index).as_bytes()) {
        return true;
    }
    entry.team().is_some() && pattern.is_match(team_name(index, entry.team()).as_bytes())
}
