//! Finished pages. The newest stay in memory, and older ones go to an archive.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::sync::Arc;

use parking_lot::Mutex;

/// How much stays in memory: about 70,000 lines with their events.
const RECENT_BYTES: usize = 2 << 20;

/// How many pages are kept after they were read back from the archive.
const CACHED_PAGES: usize = 8;

/// A block of a history's bytes, which readers share.
pub type Page = Arc<Vec<u8>>;

/// Keeps a history's old pages somewhere cheaper than memory, such as in a temporary file.
///
/// One thread adds pages while others read them back. It must never lose one.
pub trait PageArchive: Debug + Send + Sync {
    /// Keeps the next page. Pages are numbered from 0 in the order in which they are added.
    fn add(&self, page: Page);

    /// Returns a page that was added.
    fn read(&self, number: usize) -> Page;
}

/// Names a page in its [`PageStore`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PageId(usize);

/// Holds all the finished pages of one history.
#[derive(Debug)]
pub(crate) struct PageStore {
    memory: Mutex<PagesInMemory>,
    /// Without one, every page stays in memory.
    archive: Option<Box<dyn PageArchive>>,
}

#[derive(Debug, Default)]
struct PagesInMemory {
    /// How many pages the archive has. They are the oldest, so this is the number of `recent[0]`.
    archived: usize,
    recent: VecDeque<Page>,
    recent_bytes: usize,
    /// The pages last read back from the archive, the latest first.
    cache: VecDeque<CachedPage>,
}

#[derive(Debug)]
struct CachedPage {
    id: PageId,
    page: Page,
}

impl PageStore {
    /// Makes an empty store. Old pages will move to `archive`, or stay in memory if there is none.
    pub fn new(archive: Option<Box<dyn PageArchive>>) -> Self {
        Self {
            memory: Mutex::default(),
            archive,
        }
    }

    /// Keeps a finished page. Only the history's one writer calls this.
    pub fn add(&self, bytes: Vec<u8>) -> PageId {
        let id = self.memory.lock().add(bytes);
        if let Some(archive) = &self.archive {
            self.archive_old_pages(archive.as_ref());
        }
        id
    }

    /// Returns a page that this store has added. An old one may have to be read back from the
    /// archive, which can wait for a disk.
    pub fn get(&self, id: PageId) -> Page {
        if let Some(page) = self.memory.lock().find(id) {
            return page;
        }
        let archive = self.archive.as_ref();
        let archive = archive.expect("only an archive takes pages out of memory");
        let page = archive.read(id.0);
        self.memory.lock().cache(id, Arc::clone(&page));
        page
    }

    /// The lock is not held while the archive works, so readers never wait for a disk. A page
    /// leaves memory only once the archive has it.
    fn archive_old_pages(&self, archive: &dyn PageArchive) {
        loop {
            let Some(oldest) = self.memory.lock().oldest_past_budget() else {
                return;
            };
            archive.add(oldest);
            self.memory.lock().forget_oldest();
        }
    }
}

impl PagesInMemory {
    fn add(&mut self, bytes: Vec<u8>) -> PageId {
        let id = PageId(self.archived + self.recent.len());
        self.recent_bytes += bytes.len();
        self.recent.push_back(Arc::new(bytes));
        id
    }

    fn find(&self, id: PageId) -> Option<Page> {
        if let Some(place) = id.0.checked_sub(self.archived) {
            return Some(Arc::clone(&self.recent[place]));
        }
        let cached = self.cache.iter().find(|cached| cached.id == id)?;
        Some(Arc::clone(&cached.page))
    }

    fn cache(&mut self, id: PageId, page: Page) {
        self.cache.push_front(CachedPage { id, page });
        self.cache.truncate(CACHED_PAGES);
    }

    fn oldest_past_budget(&self) -> Option<Page> {
        if self.recent_bytes <= RECENT_BYTES {
            return None;
        }
        self.recent.front().cloned()
    }

    fn forget_oldest(&mut self) {
        if let Some(page) = self.recent.pop_front() {
            self.recent_bytes -= page.len();
            self.archived += 1;
        }
    }
}
