//! The ways to read a track: as the state at one place, or as lines of text.

use world::Moment;

use super::{Fold, Target, Track};
use crate::store::keyframes::Keyframe;
use crate::store::page::read_line;
use crate::store::shelf::Bytes;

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
        let at = Moment {
            line: self.at.line.saturating_add(1),
            tick: tick.unwrap_or(self.at.tick),
        };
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
            let nearest = &shared.keyframes[shared
                .keyframes
                .partition_point(|it| target.includes(it.at))
                - 1];
            (backwards || nearest.page > self.place.page + 1).then(|| nearest.clone())
        };
        if let Some(Keyframe { page, at, state }) = keyframe {
            (self.state, self.place) = (
                S::clone(&state),
                Place {
                    page,
                    offset: 0,
                    at,
                },
            );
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
        let skip = |lines: &mut Self| {
            while lines.place.next(&lines.bytes, Target::Line(line)).is_some() {}
        };
        skip(self);
        if self.place.at.line != line || self.place.offset == self.bytes.len() {
            let shared = self.track.shared.lock();
            let page = shared.pages.partition_point(|&(_, end)| end <= line);
            let line = page
                .checked_sub(1)
                .map_or(0, |previous| shared.pages[previous].1);
            drop(shared);
            (self.bytes, self.place) = (
                self.track.page(page).0,
                Place {
                    page,
                    offset: 0,
                    at: Moment { line, tick: 0.0 },
                },
            );
            skip(self);
        }
    }
}

impl<S: Fold> Track<S> {
    /// A reader of the lines' text, quickest when asked in rising order.
    pub fn lines(&self) -> Lines<'_, S> {
        Lines {
            track: self,
            bytes: Bytes::default(),
            place: Place::default(),
        }
    }

    /// Shows `candidate` each line after `after`, up to the end of its page, in which `find` may have something.
    /// Returns the last line looked at. `find` is run over the whole page, which is far quicker than line by line,
    /// but may hit the bytes between two lines.
    pub fn search_page(
        &self,
        after: u32,
        find: impl Fn(&[u8]) -> Option<usize>,
        mut candidate: impl FnMut(u32, &[u8]),
    ) -> u32 {
        let mut lines = self.lines();
        lines.go_after(after);
        let Lines {
            bytes, mut place, ..
        } = lines;
        let mut hit = None;
        loop {
            let next_hit = *hit.get_or_insert_with(|| {
                find(&bytes[place.offset..]).map_or(usize::MAX, |at| place.offset + at)
            });
            let Some(line) = place.next(&bytes, Target::Line(u32::MAX)) else {
                return place.at.line;
            };
            if next_hit < place.offset {
                hit = None;
                candidate(place.at.line, line);
            }
        }
    }
}
