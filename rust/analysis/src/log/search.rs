//! What the log's search field finds.

use history::{Entry, EntryKind, History, Index, LineReader};
use regex::bytes::{Regex, RegexBuilder};
use world::{Life, Resource, TeamId, WorldState};

use crate::{describe, team_name};

/// The most that is searched for. It keeps the pattern far below the engine's size limit.
const MOST_CHARS: usize = 200;

/// A player's team may be told after its first events.
type Author = (Option<Life>, Option<TeamId>);

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub pattern: Regex,
    /// Finds at least as much, whatever follows the text.
    pub loose: Regex,
    /// A player's takes and drops of one resource all read the same, so each is searched once.
    verdicts: foldhash::HashMap<(bool, Author, Option<Resource>), bool>,
    /// How a player's broadcasts begin, and whether that or its team matches already.
    openings: foldhash::HashMap<Author, (Vec<u8>, bool)>,
}

impl Search {
    /// `None` for an empty text. `#1` does not find `#10`.
    pub fn new(text: &str) -> Option<Self> {
        let text: String = text.chars().take(MOST_CHARS).collect();
        let is_id = |(_, digits): (&str, &str)| {
            !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit())
        };
        let ending = if text.rsplit_once('#').is_some_and(is_id) {
            r"(?-u:\b)"
        } else {
            ""
        };
        let build = |ending| {
            RegexBuilder::new(&(regex::escape(&text) + ending))
                .case_insensitive(true)
                .build()
                .ok()
        };
        let (pattern, loose) = build(ending).zip(build("")).filter(|_| !text.is_empty())?;
        Some(Self {
            pattern,
            loose,
            verdicts: Default::default(),
            openings: Default::default(),
        })
    }

    /// Whether the text is in an event's row or in its team's name.
    pub fn finds(
        &mut self,
        entry: &Entry,
        index: &Index,
        lines: &mut LineReader<'_, WorldState>,
    ) -> bool {
        let (pattern, author) = (&self.pattern, (entry.life(), entry.team()));
        let in_team = || {
            entry.team().is_some() && pattern.is_match(team_name(index, entry.team()).as_bytes())
        };
        let in_row = || pattern.is_match(describe(entry, index, &[], 0).as_bytes()) || in_team();
        match entry.kind() {
            EntryKind::Broadcast | EntryKind::ServerText => {
                let opening = || (describe(entry, index, &[], 0).into_bytes(), in_row());
                let (row, found) = self.openings.entry(author).or_insert_with(opening);
                *found || {
                    let length = row.len();
                    row.extend_from_slice(History::text_of(entry, lines));
                    let found = pattern.is_match(row);
                    row.truncate(length);
                    found
                }
            }
            kind @ (EntryKind::Took | EntryKind::Dropped) => *self
                .verdicts
                .entry((kind == EntryKind::Took, author, entry.resource()))
                .or_insert_with(in_row),
            _ => in_row(),
        }
    }
}
