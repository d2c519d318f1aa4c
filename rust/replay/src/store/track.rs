//! Timed lines with keyframes, from which the state after any of them can be had quickly.

mod reading;
mod writer;

use std::sync::Arc;

use parking_lot::Mutex;
use world::Moment;

use super::keyframes::{Keyframe, Keyframes};
use super::shelf::{Bytes, PageId, Shelf};

pub use reading::{Cursor, Lines};
pub(crate) use writer::TrackWriter;

const FRESH_PAGES: usize = 6;

/// A state that is a pure function of the lines applied to it.
pub trait Fold: Clone + Default {
    /// About what replays in a third of a millisecond.
    const PAGE_BYTES: usize;
    /// How much memory a keyframe may take for each byte of lines that it saves replaying.
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize;

    fn replay(&mut self, line: &[u8], tick: f64);

    fn keyframe(&self) -> Self {
        self.clone()
    }

    /// Roughly the memory that this state holds and `other` does not share.
    fn bytes_beyond(&self, other: Option<&Self>) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Every line up to and including this tick.
    Tick(f64),
    /// This many lines.
    Line(u32),
}

impl Target {
    #[inline]
    fn includes(self, moment: Moment) -> bool {
        match self {
            Self::Tick(tick) => moment.tick <= tick || moment.line == 0,
            Self::Line(line) => moment.line <= line,
        }
    }
}

#[derive(Debug)]
pub struct Track<S> {
    shelf: Arc<Shelf>,
    shared: Mutex<Shared<S>>,
}

#[derive(Debug)]
struct Shared<S> {
    /// Each finished page, with the count of lines up to its end.
    pages: Vec<(PageId, u32)>,
    open: Bytes,
    end: Moment,
    keyframes: Vec<Keyframe<S>>,
}

impl<S: Fold> Track<S> {
    pub(crate) fn new(shelf: Arc<Shelf>) -> Self {
        let keyframes = Keyframes::new().all;
        Self {
            shelf,
            shared: Mutex::new(Shared {
                pages: Vec::new(),
                open: Bytes::default(),
                end: Moment::default(),
                keyframes,
            }),
        }
    }

    /// The latest line.
    pub fn end(&self) -> Moment {
        self.shared.lock().end
    }

    /// The line of the newest keyframe, unless this state is too large to be saved every few pages.
    pub(crate) fn fresh_keyframe(&self) -> Option<u32> {
        let shared = self.shared.lock();
        let newest = shared
            .keyframes
            .last()
            .filter(|it| it.page > 0 && shared.pages.len() - it.page < FRESH_PAGES);
        newest.map(|keyframe| keyframe.at.line)
    }

    /// A page's bytes, and whether it is finished.
    fn page(&self, page: usize) -> (Bytes, bool) {
        let shared = self.shared.lock();
        match shared.pages.get(page) {
            Some(&(id, _)) => {
                drop(shared);
                (self.shelf.get(id), true)
            }
            None => (Arc::clone(&shared.open), false),
        }
    }
}
