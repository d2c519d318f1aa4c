//! The event log under a filter.
//!
//! Rows are matched a slice at a time, so that a log of millions never holds up a frame.

mod filter;
mod folding;
mod search;

use history::{Entry, EntryKind, History};

pub use filter::{Filter, Topic};
use folding::Folds;
pub(crate) use search::Search;
use search::WORK_TO_SEARCH_TEXT;

/// How much work one call of [`LogView::scan`] does, which is about 3 milliseconds' worth.
///
/// Work is counted and not timed, since this crate reads no clock. One unit is looking at one event.
const WORK_PER_SCAN: usize = 150_000;

/// Raw lines are searched a page at a time, so this many take only one unit.
const RAW_LINES_PER_UNIT: usize = 4;

/// The rows of one history that pass one filter.
#[derive(Clone, Debug, Default)]
pub struct LogView {
    filter: Filter,
    search: Option<Search>,
    /// The rows found so far. It stays empty while the filter lets everything through.
    matches: Vec<Match>,
    folds: Folds,
    /// How many of the rows are broadcasts or the server's messages.
    message_rows: usize,
    /// How many events, or raw lines, have been looked at.
    scanned: usize,
}

#[derive(Clone, Copy, Debug)]
struct Match {
    /// Its place among all the events or all the raw lines, counted from 0.
    place: u32,
    /// Its line, counted from 1.
    line: u32,
    /// How many later events have been folded into it.
    repeats: u32,
}

impl LogView {
    /// Makes a view that has no rows until it has been [scanned](Self::scan).
    pub fn new(filter: Filter) -> Self {
        Self {
            search: Search::new(&filter.text),
            filter,
            ..Self::default()
        }
    }

    /// Forgets what its search has found, since the rows now read differently.
    pub fn search_again(&mut self) {
        if self.search.is_some() {
            *self = Self::new(self.filter.clone());
        }
    }

    /// Returns which rows it shows.
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    /// Looks at a slice of the rows that it has not seen yet. Returns whether it has caught up.
    pub fn scan(&mut self, history: &History) -> bool {
        let total = if self.filter.raw {
            history.world.end().line as usize
        } else {
            history.entries.len()
        };
        if self.filter.admits_all() {
            self.scanned = total;
        } else if self.filter.raw {
            self.scan_raw_lines(history, total);
        } else {
            self.scan_events(history, total);
        }
        self.scanned >= total
    }

    /// Returns how many rows have been found so far.
    pub fn len(&self) -> usize {
        if self.filter.admits_all() {
            self.scanned
        } else {
            self.matches.len()
        }
    }

    /// Returns whether no row has been found so far.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Counts the rows at or before a line of the game.
    pub fn rows_until(&self, history: &History, line: u32) -> usize {
        if !self.filter.admits_all() {
            return self.matches.partition_point(|found| found.line <= line);
        }
        let rows = if self.filter.raw {
            line as usize
        } else {
            history.entries.count_until(line)
        };
        rows.min(self.scanned)
    }

    /// Returns the event of a row. Raw rows have none.
    pub fn entry(&self, history: &History, row: usize) -> Option<Entry> {
        if self.filter.raw {
            return None;
        }
        history.entries.get(self.place_of(row)?)
    }

    /// Returns how many later events have been folded into a row.
    pub fn repeats(&self, row: usize) -> u32 {
        self.matches.get(row).map_or(0, |found| found.repeats)
    }

    /// Returns how many of the rows that a filter has let through are texts.
    pub fn message_rows(&self) -> usize {
        self.message_rows
    }

    /// Returns the line of a raw row, counted from 1.
    pub fn line(&self, row: usize) -> Option<u32> {
        if !self.filter.raw {
            return None;
        }
        Some(self.place_of(row)? as u32 + 1)
    }

    fn place_of(&self, row: usize) -> Option<usize> {
        if self.filter.admits_all() {
            return (row < self.scanned).then_some(row);
        }
        Some(self.matches.get(row)?.place as usize)
    }

    fn scan_events(&mut self, history: &History, total: usize) {
        let index = history.index();
        let mut texts = history.texts();
        let mut work = 0;
        for entry in history.entries.rows(self.scanned..total) {
            let mut is_match = self.filter.admits(&entry, &index);
            if is_match && let Some(search) = &mut self.search {
                is_match = search.finds(&entry, &index, &mut texts);
                work += Search::work_for(entry.kind());
            }
            if is_match && self.filter.folds_repeats {
                work += WORK_TO_SEARCH_TEXT;
                match self
                    .folds
                    .row_repeated_by(&entry, self.matches.len(), &mut texts)
                {
                    Some(row) => self.matches[row].repeats += 1,
                    None => self.add_event_row(&entry),
                }
            } else if is_match {
                self.add_event_row(&entry);
            }

            self.scanned += 1;
            work += 1;
            if work >= WORK_PER_SCAN {
                return;
            }
        }
    }

    fn add_event_row(&mut self, entry: &Entry) {
        self.matches.push(Match {
            place: self.scanned as u32,
            line: entry.line,
            repeats: 0,
        });
        if matches!(entry.kind(), EntryKind::Broadcast | EntryKind::ServerText) {
            self.message_rows += 1;
        }
    }

    fn scan_raw_lines(&mut self, history: &History, total: usize) {
        let Some(search) = &self.search else {
            return;
        };
        let mut work = 0;
        while self.scanned < total && work < WORK_PER_SCAN {
            let find = |page: &[u8]| search.first_possible_match(page);
            let check = |line: u32, text: &[u8]| {
                work += WORK_TO_SEARCH_TEXT;
                if search.is_in(text) {
                    self.matches.push(Match {
                        place: line - 1,
                        line,
                        repeats: 0,
                    });
                }
            };
            let last_line = history.world.search_page(self.scanned as u32, find, check) as usize;
            work += (last_line - self.scanned) / RAW_LINES_PER_UNIT;
            self.scanned = last_line;
        }
    }
}
