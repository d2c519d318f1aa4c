//! The event log under a filter. Matching is done a slice at a time, so a million rows never cost a frame.

use std::time::{Duration, Instant};

use replay::{Entry, EntryKind, History, Index};
use world::{Life, Position, TeamId};

use crate::describe;

const ROWS_BETWEEN_CLOCK_CHECKS: usize = 2048;

/// A group of event kinds that is switched on or off as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Lives,
    Items,
    Eggs,
    Ejects,
    Rituals,
    Messages,
}

impl Topic {
    pub const ALL: [Self; 6] =
        [Self::Lives, Self::Items, Self::Eggs, Self::Ejects, Self::Rituals, Self::Messages];

    fn of(kind: EntryKind) -> Self {
        match kind {
            EntryKind::Joined | EntryKind::Died | EntryKind::GameOver => Self::Lives,
            EntryKind::Took | EntryKind::Dropped => Self::Items,
            EntryKind::Forked | EntryKind::EggLaid | EntryKind::EggHatched | EntryKind::EggDied => Self::Eggs,
            EntryKind::Ejected => Self::Ejects,
            EntryKind::RitualStarted | EntryKind::RitualEnded | EntryKind::Leveled => Self::Rituals,
            EntryKind::Broadcast | EntryKind::ServerText => Self::Messages,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    /// With none, every topic shows.
    pub topics: Vec<Topic>,
    pub team: Option<TeamId>,
    pub player: Option<Life>,
    pub tile: Option<Position>,
    /// Found anywhere in the row's text, in any case.
    pub text: String,
    /// Rows are the server's own lines, which only `text` filters.
    pub raw: bool,
}

impl Filter {
    fn admits_all(&self) -> bool {
        self.text.is_empty() && (self.raw || *self == Self::default())
    }

    #[inline]
    fn admits(&self, entry: &Entry, index: &Index) -> bool {
        let in_ritual = |life| {
            entry.ritual().and_then(|id| index.ritual(id)).is_some_and(|it| it.players.contains(&life))
        };
        (self.topics.is_empty() || self.topics.contains(&Topic::of(entry.kind())))
            && self.team.is_none_or(|team| entry.team() == Some(team))
            && self.tile.is_none_or(|tile| entry.position() == Some(tile))
            && self
                .player
                .is_none_or(|life| entry.player().is_some_and(|(own, _)| own == life) || in_ritual(life))
    }
}

/// The rows of one history that pass one filter.
#[derive(Clone, Debug, Default)]
pub struct LogView {
    filter: Filter,
    /// Each match as its place among the entries, and its line. Unused when everything matches.
    matches: Vec<(u32, u32)>,
    scanned: usize,
}

impl LogView {
    pub fn new(filter: Filter) -> Self {
        Self { filter, ..Self::default() }
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Looks at rows not yet seen, for about `budget`. Returns whether it has caught up.
    pub fn scan(&mut self, history: &History, budget: Duration) -> bool {
        let total = if self.filter.raw { history.world.end().line as usize } else { history.entries.len() };
        if self.filter.admits_all() {
            self.scanned = total;
        }
        let (started, needle) = (Instant::now(), self.filter.text.to_lowercase());
        let (finder, mut lines) = (memchr::memmem::Finder::new(&needle), history.world.lines());
        let has_needle = |text: &str| finder.find(text.to_lowercase().as_bytes()).is_some();
        // Rows without free text read the same whenever these agree, so each wording is searched once.
        let mut verdicts = foldhash::HashMap::default();
        while self.scanned < total {
            let rows = self.scanned..total.min(self.scanned + ROWS_BETWEEN_CLOCK_CHECKS);
            self.scanned = rows.end;
            if self.filter.raw {
                let found = |line: &u32| {
                    lines.get(*line).is_some_and(|(text, _)| has_needle(&String::from_utf8_lossy(text)))
                };
                self.matches.extend(
                    (rows.start as u32 + 1..=rows.end as u32).filter(found).map(|line| (line - 1, line)),
                );
            } else {
                let entries: Vec<_> = history.entries.rows(rows.clone()).collect();
                let index = history.index();
                for (place, entry) in rows.zip(entries).filter(|(_, entry)| self.filter.admits(entry, &index))
                {
                    let found = match entry.kind() {
                        _ if needle.is_empty() => true,
                        EntryKind::Broadcast | EntryKind::ServerText => has_needle(&describe(
                            &entry,
                            &index,
                            History::text_of(&entry, &mut lines),
                            usize::MAX,
                        )),
                        kind @ (EntryKind::Took | EntryKind::Dropped) => *verdicts
                            .entry((kind as u8, entry.player(), entry.resource()))
                            .or_insert_with(|| has_needle(&describe(&entry, &index, &[], 0))),
                        _ => has_needle(&describe(&entry, &index, &[], 0)),
                    };
                    self.matches.extend(found.then_some((place as u32, entry.line)));
                }
            }
            if started.elapsed() >= budget {
                break;
            }
        }
        self.scanned >= total
    }

    pub fn len(&self) -> usize {
        if self.filter.admits_all() { self.scanned } else { self.matches.len() }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many rows lie at or before a line of the game.
    pub fn rows_until(&self, history: &History, line: u32) -> usize {
        match (self.filter.admits_all(), self.filter.raw) {
            (true, true) => self.scanned.min(line as usize),
            (true, false) => self.scanned.min(history.entries.count_until(line)),
            (false, _) => self.matches.partition_point(|&(_, own)| own <= line),
        }
    }

    /// The event of a row, unless the rows are raw.
    pub fn entry(&self, history: &History, row: usize) -> Option<Entry> {
        history.entries.get(self.place(row).filter(|_| !self.filter.raw)?)
    }

    /// The line of a raw row.
    pub fn line(&self, row: usize) -> Option<u32> {
        self.place(row).filter(|_| self.filter.raw).map(|place| place as u32 + 1)
    }

    fn place(&self, row: usize) -> Option<usize> {
        if self.filter.admits_all() {
            (row < self.scanned).then_some(row)
        } else {
            Some(self.matches.get(row)?.0 as usize)
        }
    }
}
