//! A growing list of fixed-size rows, kept in pages.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use parking_lot::Mutex;

use super::page_store::{Page, PageId, PageStore};

/// A list that may be too long for memory. Rows are only ever added at its end.
#[derive(Debug)]
pub struct Column<Row, const ROWS_PER_PAGE: usize = 4096> {
    store: Arc<PageStore>,
    contents: Mutex<Contents<Row>>,
}

#[derive(Debug)]
struct Contents<Row> {
    finished_pages: Vec<FinishedPage<Row>>,
    /// The rows after those, too few to fill a page.
    open_page: Page,
}

#[derive(Debug)]
struct FinishedPage<Row> {
    id: PageId,
    /// Kept at hand, so that a search need not open the page.
    last_row: Row,
}

impl<Row: Pod, const ROWS_PER_PAGE: usize> Column<Row, ROWS_PER_PAGE> {
    const ROW_BYTES: usize = size_of::<Row>();

    pub(crate) fn new(store: Arc<PageStore>) -> Self {
        let contents = Contents {
            finished_pages: Vec::new(),
            open_page: Page::default(),
        };
        Self {
            store,
            contents: Mutex::new(contents),
        }
    }

    /// Returns how many rows there are.
    pub fn len(&self) -> usize {
        let contents = self.contents.lock();
        contents.finished_pages.len() * ROWS_PER_PAGE + Self::rows_in(&contents.open_page)
    }

    /// Returns whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns the row at a place, counted from 0.
    pub fn get(&self, place: usize) -> Option<Row> {
        let page = self.page(place / ROWS_PER_PAGE);
        Self::row_in(&page, place % ROWS_PER_PAGE)
    }

    /// Goes through the rows at a range of places, from either end, opening each page once.
    pub fn rows(&self, places: Range<usize>) -> impl DoubleEndedIterator<Item = Row> {
        let start = places.start;
        let end = places.end.min(self.len());
        let page_numbers = start / ROWS_PER_PAGE..end.div_ceil(ROWS_PER_PAGE);
        page_numbers.flat_map(move |page_number| {
            let page = self.page(page_number);
            let page_start = page_number * ROWS_PER_PAGE;
            let page_end = page_start + ROWS_PER_PAGE;
            let places_in_page = start.max(page_start)..end.min(page_end);
            places_in_page.filter_map(move |place| Self::row_in(&page, place - page_start))
        })
    }

    /// Counts the leading rows for which `is_before` holds, as `slice::partition_point` does.
    pub(crate) fn partition_point(&self, is_before: impl Fn(&Row) -> bool) -> usize {
        let contents = self.contents.lock();
        let pages = &contents.finished_pages;
        let page_number = pages.partition_point(|page| is_before(&page.last_row));
        drop(contents);

        // A page's bytes are not aligned for `Row`, so it cannot be searched as a slice of rows.
        let page = self.page(page_number);
        let mut low = 0;
        let mut high = Self::rows_in(&page);
        while low < high {
            let middle = low.midpoint(high);
            if Self::row_in(&page, middle).is_some_and(|row| is_before(&row)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        page_number * ROWS_PER_PAGE + low
    }

    /// Adds rows at the end. Only the history's one writer calls this.
    pub(crate) fn extend(&self, mut rows: &[Row]) {
        while !rows.is_empty() {
            let mut contents = self.contents.lock();
            let room = ROWS_PER_PAGE - Self::rows_in(&contents.open_page);
            let Some(filling_rows) = rows.split_off(..room) else {
                // A reader that holds the open page keeps its own, older copy.
                let open_page = Arc::make_mut(&mut contents.open_page);
                open_page.extend_from_slice(bytemuck::cast_slice(rows));
                return;
            };
            let full_page = [&contents.open_page[..], bytemuck::cast_slice(filling_rows)].concat();
            // Storing a page may write to a disk, and readers must not wait for that.
            drop(contents);
            self.finish_page(full_page, filling_rows[room - 1]);
        }
    }

    fn finish_page(&self, bytes: Vec<u8>, last_row: Row) {
        let id = self.store.add(bytes);
        let mut contents = self.contents.lock();
        contents.finished_pages.push(FinishedPage { id, last_row });
        Arc::make_mut(&mut contents.open_page).clear();
    }

    /// A page past the end is empty.
    fn page(&self, page_number: usize) -> Page {
        let contents = self.contents.lock();
        if let Some(finished) = contents.finished_pages.get(page_number) {
            let id = finished.id;
            // Reading a page back may take a while, and the writer must not wait for that.
            drop(contents);
            return self.store.get(id);
        }
        if page_number == contents.finished_pages.len() {
            return Arc::clone(&contents.open_page);
        }
        Page::default()
    }

    fn rows_in(page: &[u8]) -> usize {
        page.len() / Self::ROW_BYTES
    }

    #[inline]
    fn row_in(page: &[u8], place: usize) -> Option<Row> {
        let start = place * Self::ROW_BYTES;
        let bytes = page.get(start..start + Self::ROW_BYTES)?;
        Some(bytemuck::pod_read_unaligned(bytes))
    }
}
