//! The event log under a filter. Matching is done a slice at a time, so a million rows never cost a frame.

mod search;

use std::time::{Duration, Instant};

use history::{Entry, EntryKind, History, Index};
use world::{Life, Position, TeamId};

use search::Search;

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
    pub const ALL: [Self; 6] = [
        Self::Lives,
        Self::Items,
        Self::Eggs,
        Self::Ejects,
        Self::Rituals,
        Self::Messages,
    ];

    fn of(kind: EntryKind) -> Self {
        match kind {
            EntryKind::Joined | EntryKind::Died | EntryKind::GameOver => Self::Lives,
            EntryKind::Took | EntryKind::Dropped => Self::Items,
            EntryKind::Forked | EntryKind::EggLaid | EntryKind::EggHatched | EntryKind::EggDied => {
                Self::Eggs
            }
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
    /// Found anywhere in the row's text or its team's name, in any case.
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
            entry
                .ritual()
                .and_then(|id| index.ritual(id))
                .is_some_and(|it| it.players.contains(&life))
        };
        (self.topics.is_empty() || self.topics.contains(&Topic::of(entry.kind())))
            && self.team.is_none_or(|team| entry.team() == Some(team))
            && self.tile.is_none_or(|tile| entry.position() == Some(tile))
            && self
                .player
                .is_none_or(|life| entry.life() == Some(life) || in_ritual(life))
    }
}

/// The rows of one history that pass one filter.
#[derive(Clone, Debug, Default)]
pub struct LogView {
    filter: Filter,
    search: Option<Search>,
    /// Each match as its place among the entries, and its line. Unused when everything matches.
    matches: Vec<(u32, u32)>,
    scanned: usize,
}

impl LogView {
    pub fn new(filter: Filter) -> Self {
        Self {
            search: Search::new(&filter.text),
            filter,
            ..Self::default()
        }
    }

    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Looks at rows not yet seen, for about `budget`. Returns whether it has caught up.
    pub fn scan(&mut self, history: &History, budget: Duration) -> bool {
        let total = if self.filter.raw {
            history.world.end().line as usize
        } else {
            history.entries.len()
        };
        if self.filter.admits_all() {
            self.scanned = total;
        }
        let (started, mut lines) = (Instant::now(), history.world.lines());
        while self.scanned < total {
            if let Some(Search { pattern, loose, .. }) =
                self.search.as_ref().filter(|_| self.filter.raw)
            {
                let find = |text: &[u8]| loose.find(text).map(|found| found.start());
                let found = |line, text: &[u8]| {
                    self.matches
                        .extend(pattern.is_match(text).then_some((line - 1, line)))
                };
                self.scanned = history.world.search_page(self.scanned as u32, find, found) as usize;
            } else {
                let rows = self.scanned..total.min(self.scanned + ROWS_BETWEEN_CLOCK_CHECKS);
                let entries: Vec<_> = history.entries.rows(rows.clone()).collect();
                let index = history.index();
                self.scanned = rows.end;
                for (place, entry) in rows
                    .zip(entries)
                    .filter(|(_, entry)| self.filter.admits(entry, &index))
                {
                    if self
                        .search
                        .as_mut()
                        .is_none_or(|search| search.finds(&entry, &index, &mut lines))
                    {
                        self.matches.push((place as u32, entry.line));
                    }
                }
            }
            if started.elapsed() >= budget {
                break;
            }
        }
        self.scanned >= total
    }

    pub fn len(&self) -> usize {
        if self.filter.admits_all() {
            self.scanned
        } else {
            self.matches.len()
        }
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
        history
            .entries
            .get(self.place(row).filter(|_| !self.filter.raw)?)
    }

    /// The line of a raw row.
    pub fn line(&self, row: usize) -> Option<u32> {
        self.place(row)
            .filter(|_| self.filter.raw)
            .map(|place| place as u32 + 1)
    }

    fn place(&self, row: usize) -> Option<usize> {
        if self.filter.admits_all() {
            (row < self.scanned).then_some(row)
        } else {
            Some(self.matches.get(row)?.0 as usize)
        }
    }
}
