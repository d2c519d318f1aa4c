//! Lets a history's writer go on while its old pages are stored.

use std::collections::VecDeque;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};

use history::{Page, PageArchive};
use parking_lot::Mutex;

/// How many pages may wait for the archive before the writer has to. That is about 4 MiB.
const MOST_WAITING_PAGES: usize = 32;

/// Hands pages to another archive from a thread of its own, and keeps them at hand until then.
#[derive(Debug)]
pub(crate) struct QueuedArchive<Archive> {
    shared: Arc<Shared<Archive>>,
    /// Leads to the thread, which starts with the first page and ends when this is dropped.
    pages_to_store: OnceLock<SyncSender<Page>>,
}

#[derive(Debug)]
struct Shared<Archive> {
    archive: Archive,
    backlog: Mutex<Backlog>,
}

/// The pages that the archive does not have yet.
#[derive(Debug, Default)]
struct Backlog {
    /// The number of the first of `pages`. The archive has all before it.
    first_number: usize,
    pages: VecDeque<Page>,
}

impl<Archive: PageArchive + 'static> QueuedArchive<Archive> {
    /// Puts a queue in front of an empty archive.
    pub fn new(archive: Archive) -> Self {
        Self {
            shared: Arc::new(Shared {
                archive,
                backlog: Mutex::default(),
            }),
            pages_to_store: OnceLock::new(),
        }
    }

    fn start_thread(&self) -> SyncSender<Page> {
        let (sender, pages) = sync_channel(MOST_WAITING_PAGES);
        let shared = Arc::clone(&self.shared);
        std::thread::spawn(move || {
            for page in pages {
                shared.archive.add(page);
                let mut backlog = shared.backlog.lock();
                backlog.pages.pop_front();
                backlog.first_number += 1;
            }
        });
        sender
    }
}

impl<Archive: PageArchive + 'static> PageArchive for QueuedArchive<Archive> {
    fn add(&self, page: Page) {
        let kept = Arc::clone(&page);
        self.shared.backlog.lock().pages.push_back(kept);
        let sender = self.pages_to_store.get_or_init(|| self.start_thread());
        // Should the thread have died, the page stays in the backlog and is not lost.
        drop(sender.send(page));
    }

    fn read(&self, number: usize) -> Page {
        let backlog = self.shared.backlog.lock();
        if let Some(place) = number.checked_sub(backlog.first_number) {
            return Arc::clone(&backlog.pages[place]);
        }
        // Reading may wait for a disk, and the writer must not.
        drop(backlog);
        self.shared.archive.read(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An archive that stores nothing while its gate is locked.
    #[derive(Debug, Default)]
    struct SlowArchive {
        gate: Arc<Mutex<()>>,
        pages: Mutex<Vec<Page>>,
    }

    impl PageArchive for SlowArchive {
        fn add(&self, page: Page) {
            let _open = self.gate.lock();
            self.pages.lock().push(page);
        }

        fn read(&self, number: usize) -> Page {
            Arc::clone(&self.pages.lock()[number])
        }
    }

    #[test]
    fn pages_read_back_while_they_wait_and_once_they_are_stored() {
        let slow = SlowArchive::default();
        let gate = Arc::clone(&slow.gate);
        let archive = QueuedArchive::new(slow);
        let page = |number: usize| Arc::new(number.to_le_bytes().to_vec());

        let shut = gate.lock();
        for number in 0..MOST_WAITING_PAGES {
            archive.add(page(number));
            assert_eq!(archive.read(number), page(number));
        }
        drop(shut);

        let count = 10 * MOST_WAITING_PAGES;
        for number in MOST_WAITING_PAGES..count {
            archive.add(page(number));
        }
        assert!(archive.shared.backlog.lock().pages.len() < 2 * MOST_WAITING_PAGES);
        for number in 0..count {
            assert_eq!(archive.read(number), page(number));
        }
    }
}
