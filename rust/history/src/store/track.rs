//! Timed lines with keyframes, from which the state after any line can be had quickly.

mod cursor;
mod line_reader;
mod place;
mod writer;

use std::sync::Arc;

use parking_lot::Mutex;
use world::Moment;

use super::keyframes::Keyframe;
use super::page_store::{Page, PageId, PageStore};
pub use cursor::Cursor;
pub use line_reader::{LineReader, TimedLine};
pub(crate) use writer::TrackWriter;

/// A keyframe counts as recent until this many pages have been finished after it.
const RECENT_PAGES: usize = 6;

/// A state that depends on nothing but the lines applied to it, so that replaying them rebuilds it.
pub trait Replayable: Clone + Default {
    /// The size of a page: about as many bytes of lines as replay in a third of a millisecond.
    const PAGE_BYTES: usize;

    /// How much memory a keyframe may take for each byte of lines that it spares replaying.
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize;

    /// Applies one line.
    fn replay(&mut self, line: &[u8], tick: f64);

    /// Returns a copy that will be kept for long, and so should waste no memory.
    fn keyframe(&self) -> Self {
        self.clone()
    }

    /// Returns roughly the memory that this state holds and does not share with `other`.
    fn bytes_beyond(&self, other: Option<&Self>) -> usize;
}

/// A place in a track to seek to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SeekTarget {
    /// After every line up to and including this tick.
    Tick(f64),
    /// After this many lines.
    Line(u32),
}

impl SeekTarget {
    /// Returns whether the line at a moment comes before this place.
    #[inline]
    fn includes(self, moment: Moment) -> bool {
        match self {
            // Line 0 is the start of the track, and no tick lies before that.
            Self::Tick(tick) => moment.tick <= tick || moment.line == 0,
            Self::Line(line) => moment.line <= line,
        }
    }
}

/// Lines in order of time. A [`Cursor`] reads them as a state, and a [`LineReader`] as text.
#[derive(Debug)]
pub struct Track<State> {
    store: Arc<PageStore>,
    contents: Mutex<Contents<State>>,
}

/// What the writer has published.
#[derive(Debug)]
struct Contents<State> {
    finished_pages: Vec<FinishedPage>,
    /// The lines after those, too few to fill a page.
    open_page: Page,
    /// The latest line.
    end: Moment,
    keyframes: Vec<Keyframe<State>>,
}

#[derive(Debug)]
struct FinishedPage {
    id: PageId,
    last_line: u32,
}

/// A page as a reader got it.
struct PageView {
    bytes: Page,
    /// The open page is not: more lines may follow those that the reader sees.
    is_finished: bool,
}

impl<State: Replayable> Track<State> {
    pub(crate) fn new(store: Arc<PageStore>) -> Self {
        let contents = Contents {
            finished_pages: Vec::new(),
            open_page: Page::default(),
            end: Moment::default(),
            keyframes: vec![Keyframe::at_start()],
        };
        Self {
            store,
            contents: Mutex::new(contents),
        }
    }

    /// Returns the moment of the latest line.
    pub fn end(&self) -> Moment {
        self.contents.lock().end
    }

    /// Returns the line of the newest keyframe, if that is near the end. It is not when the state
    /// is too large to be saved every few pages.
    pub(crate) fn recent_keyframe_line(&self) -> Option<u32> {
        let contents = self.contents.lock();
        let newest = contents.keyframes.last()?;
        let pages_since = contents.finished_pages.len() - newest.page_number;
        if newest.page_number == 0 || pages_since >= RECENT_PAGES {
            return None;
        }
        Some(newest.at.line)
    }

    fn page(&self, page_number: usize) -> PageView {
        let contents = self.contents.lock();
        let Some(finished) = contents.finished_pages.get(page_number) else {
            return PageView {
                bytes: Arc::clone(&contents.open_page),
                is_finished: false,
            };
        };
        let id = finished.id;
        // Reading a page back may take a while, and the writer must not wait for that.
        drop(contents);
        PageView {
            bytes: self.store.get(id),
            is_finished: true,
        }
    }
}
