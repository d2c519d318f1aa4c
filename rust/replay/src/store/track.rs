//! Timed lines with keyframes, from which the state after any of them can be had quickly.

use std::sync::Arc;

use parking_lot::Mutex;
use world::Moment;

use super::keyframes::{Keyframe, Keyframes};
use super::page::{read_line, write_line, write_stamp};
use super::shelf::{Bytes, PageId, Shelf};

/// A state that is a pure function of the lines applied to it.
pub trait Fold: Clone + Default {
    /// About what replays in a third of a millisecond.
    const PAGE_BYTES: usize;
    /// How much memory a keyframe may take for each byte of lines that it saves replaying.
    const KEYFRAME_BYTES_PER_LINE_BYTE: usize;

    fn replay(&mut self, line: &[u8], tick: f64);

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

    /// A reader of the lines' text, quickest when asked in rising order.
    pub fn lines(&self) -> Lines<'_, S> {
        Lines { track: self, bytes: Bytes::default(), place: Place::default() }
    }

    /// Tells `found` each line after `after`, up to the end of its page, in which `find` gives an offset.
    /// Returns the last line looked at. `find` is run over the whole page, which is far quicker than line by line.
    pub fn search_page(
        &self,
        after: u32,
        find: impl Fn(&[u8]) -> Option<usize>,
        mut found: impl FnMut(u32),
    ) -> u32 {
        let mut lines = self.lines();
        lines.go_after(after);
        let Lines { bytes, mut place, .. } = lines;
        let mut hit = None;
        loop {
            let next_hit = *hit.get_or_insert_with(|| {
                find(&bytes[place.offset..]).map_or(usize::MAX, |at| place.offset + at)
            });
            let Some(line) = place.next(&bytes, Target::Line(u32::MAX)) else { return place.at.line };
            if next_hit < place.offset {
                hit = None;
                // A hit may lie across the bytes between two lines.
                if find(line).is_some() {
                    found(place.at.line);
                }
            }
        }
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

#[derive(Debug)]
pub(crate) struct TrackWriter<S> {
    page: Vec<u8>,
    pages: usize,
    published: usize,
    end: Moment,
    keyframes: Keyframes<S>,
}

impl<S: Fold> TrackWriter<S> {
    pub fn new() -> Self {
        Self { page: Vec::new(), pages: 0, published: 0, end: Moment::default(), keyframes: Keyframes::new() }
    }

    /// Returns whether the page is full, and due for [`TrackWriter::turn_page`].
    #[inline]
    #[must_use]
    pub fn append(&mut self, line: &[u8], tick: f64) -> bool {
        if self.page.is_empty() || tick != self.end.tick {
            write_stamp(&mut self.page, tick);
        }
        write_line(&mut self.page, line);
        self.end = Moment { line: self.end.line.saturating_add(1), tick };
        self.page.len() >= S::PAGE_BYTES
    }

    /// `state` is the fold of every line so far.
    pub fn turn_page(&mut self, track: &Track<S>, state: &S) {
        let id = track.shelf.put(std::mem::replace(&mut self.page, Vec::with_capacity(S::PAGE_BYTES + 256)));
        (self.pages, self.published) = (self.pages + 1, 0);
        let known = self.keyframes.all.len();
        let kept = self.keyframes.offer(self.pages, self.end, state);

        let mut shared = track.shared.lock();
        shared.pages.push((id, self.end.line));
        (shared.open, shared.end) = (Bytes::default(), self.end);
        if self.keyframes.all.len() > known {
            shared.keyframes.extend_from_slice(&self.keyframes.all[known..]);
        } else if kept {
            let thinned_out = std::mem::replace(&mut shared.keyframes, self.keyframes.all.clone());
            // Freed only once readers can go on.
            drop(shared);
            drop(thinned_out);
        }
    }

    /// Lets readers see every line so far.
    pub fn publish(&mut self, track: &Track<S>) {
        if self.published < self.page.len() {
            let mut shared = track.shared.lock();
            Arc::make_mut(&mut shared.open).extend_from_slice(&self.page[self.published..]);
            (shared.end, self.published) = (self.end, self.page.len());
        }
    }
}

/// Where the next line lies, and the moment of the one before it.
#[derive(Clone, Copy, Debug, Default)]
struct Place {
    page: usize,
    offset: usize,
    at: Moment,
}

impl Place {
    /// Steps over the next line of this page, if there is one and the target includes it.
    #[inline]
    fn next<'a>(&mut self, page: &'a [u8], target: Target) -> Option<&'a [u8]> {
        let (line, tick, offset) = read_line(page, self.offset)?;
        let at = Moment { line: self.at.line.saturating_add(1), tick: tick.unwrap_or(self.at.tick) };
        target.includes(at).then(|| {
            (self.offset, self.at) = (offset, at);
            line
        })
    }
}

/// The state at one place in a track.
#[derive(Clone, Debug, Default)]
pub struct Cursor<S> {
    state: S,
    place: Place,
}

impl<S: Fold> Cursor<S> {
    pub fn state(&self) -> &S {
        &self.state
    }

    pub fn into_state(self) -> S {
        self.state
    }

    /// The last line applied.
    pub fn at(&self) -> Moment {
        self.place.at
    }

    /// Goes on from here or from the nearest keyframe, whichever is less work.
    pub fn seek(&mut self, track: &Track<S>, target: Target) {
        let keyframe = {
            let shared = track.shared.lock();
            let backwards = !target.includes(self.place.at);
            if !backwards && shared.end.line == self.place.at.line {
                return;
            }
            let nearest =
                &shared.keyframes[shared.keyframes.partition_point(|it| target.includes(it.at)) - 1];
            (backwards || nearest.page > self.place.page + 1).then(|| nearest.clone())
        };
        if let Some(Keyframe { page, at, state }) = keyframe {
            (self.state, self.place) = (S::clone(&state), Place { page, offset: 0, at });
        }
        // A writer that outruns this loop must not keep it going.
        let last_page = track.shared.lock().pages.len();
        loop {
            let (page, finished) = track.page(self.place.page);
            while let Some(line) = self.place.next(&page, target) {
                self.state.replay(line, self.place.at.tick);
            }
            if !finished || self.place.offset < page.len() || self.place.page >= last_page {
                return;
            }
            (self.place.page, self.place.offset) = (self.place.page + 1, 0);
        }
    }
}

#[derive(Debug)]
pub struct Lines<'a, S> {
    track: &'a Track<S>,
    bytes: Bytes,
    place: Place,
}

impl<S: Fold> Lines<'_, S> {
    /// The text and tick of a line, counted from 1.
    pub fn get(&mut self, line: u32) -> Option<(&[u8], f64)> {
        self.go_after(line.checked_sub(1)?);
        let text = self.place.next(&self.bytes, Target::Line(line))?;
        Some((text, self.place.at.tick))
    }

    /// Stands in the page of the next line.
    fn go_after(&mut self, line: u32) {
        let skip = |lines: &mut Self| while lines.place.next(&lines.bytes, Target::Line(line)).is_some() {};
        skip(self);
        if self.place.at.line != line || self.place.offset == self.bytes.len() {
            let shared = self.track.shared.lock();
            let page = shared.pages.partition_point(|&(_, end)| end <= line);
            let line = page.checked_sub(1).map_or(0, |previous| shared.pages[previous].1);
            drop(shared);
            (self.bytes, self.place) =
                (self.track.page(page).0, Place { page, offset: 0, at: Moment { line, tick: 0.0 } });
            skip(self);
        }
    }
}
