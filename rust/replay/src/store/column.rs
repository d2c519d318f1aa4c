//! A growing list of fixed-size rows, kept in pages on the shelf.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use parking_lot::Mutex;

use super::shelf::{Bytes, PageId, Shelf};

const PAGE_ROWS: usize = 4096;

#[derive(Debug)]
pub struct Column<T> {
    shelf: Arc<Shelf>,
    shared: Mutex<Shared<T>>,
}

#[derive(Debug)]
struct Shared<T> {
    /// Each finished page, with its last row so that a search need not open it.
    pages: Vec<(PageId, T)>,
    open: Bytes,
}

impl<T: Pod> Column<T> {
    const ROW_BYTES: usize = size_of::<T>();

    pub(crate) fn new(shelf: Arc<Shelf>) -> Self {
        Self {
            shelf,
            shared: Mutex::new(Shared {
                pages: Vec::new(),
                open: Bytes::default(),
            }),
        }
    }

    pub fn len(&self) -> usize {
        let shared = self.shared.lock();
        shared.pages.len() * PAGE_ROWS + shared.open.len() / Self::ROW_BYTES
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<T> {
        Self::row(&self.page(index / PAGE_ROWS), index % PAGE_ROWS)
    }

    /// The rows of a range that exist, from either end.
    pub fn rows(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = T> {
        let Range { start, end } = range.start..range.end.min(self.len());
        (start / PAGE_ROWS..end.div_ceil(PAGE_ROWS)).flat_map(move |page| {
            let (bytes, first) = (self.page(page), page * PAGE_ROWS);
            (start.max(first)..end.min(first + PAGE_ROWS))
                .filter_map(move |index| Self::row(&bytes, index - first))
        })
    }

    /// As `slice::partition_point`.
    pub(crate) fn partition_point(&self, before: impl Fn(&T) -> bool) -> usize {
        let page = self
            .shared
            .lock()
            .pages
            .partition_point(|(_, last)| before(last));
        let bytes = self.page(page);
        let (mut low, mut high) = (0, bytes.len() / Self::ROW_BYTES);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if Self::row(&bytes, middle).is_some_and(|row| before(&row)) {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        page * PAGE_ROWS + low
    }

    /// Only the history's one writer calls this.
    pub(crate) fn extend(&self, mut rows: &[T]) {
        while !rows.is_empty() {
            let mut shared = self.shared.lock();
            let room = PAGE_ROWS - shared.open.len() / Self::ROW_BYTES;
            let (taken, rest) = rows.split_at(rows.len().min(room));
            rows = rest;
            if taken.len() < room {
                Arc::make_mut(&mut shared.open).extend_from_slice(bytemuck::cast_slice(taken));
            } else {
                let page = [&shared.open[..], bytemuck::cast_slice(taken)].concat();
                let id = parking_lot::MutexGuard::unlocked(&mut shared, || self.shelf.put(page));
                shared.pages.push((id, taken[room - 1]));
                Arc::make_mut(&mut shared.open).clear();
            }
        }
    }

    fn page(&self, page: usize) -> Bytes {
        let shared = self.shared.lock();
        match shared.pages.get(page) {
            Some(&(id, _)) => {
                drop(shared);
                self.shelf.get(id)
            }
            None if page == shared.pages.len() => Arc::clone(&shared.open),
            None => Bytes::default(),
        }
    }

    #[inline]
    fn row(page: &[u8], index: usize) -> Option<T> {
        page.get(index * Self::ROW_BYTES..(index + 1) * Self::ROW_BYTES)
            .map(bytemuck::pod_read_unaligned)
    }
}
