//! Adds to a track, a page at a time.

use std::sync::Arc;

use world::Moment;

use super::{Fold, Track};
use crate::store::keyframes::Keyframes;
use crate::store::page::{write_line, write_stamp};
use crate::store::shelf::Bytes;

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
        Self {
            page: Vec::new(),
            pages: 0,
            published: 0,
            end: Moment::default(),
            keyframes: Keyframes::new(),
        }
    }

    /// Returns whether the page is full, and due for [`TrackWriter::turn_page`].
    #[inline]
    #[must_use]
    pub fn append(&mut self, line: &[u8], tick: f64) -> bool {
        if self.page.is_empty() || tick != self.end.tick {
            write_stamp(&mut self.page, tick);
        }
        write_line(&mut self.page, line);
        self.end = Moment {
            line: self.end.line.saturating_add(1),
            tick,
        };
        self.page.len() >= S::PAGE_BYTES
    }

    /// `state` is the fold of every line so far.
    pub fn turn_page(&mut self, track: &Track<S>, state: &S) {
        let id = track.shelf.put(std::mem::replace(
            &mut self.page,
            Vec::with_capacity(S::PAGE_BYTES + 256),
        ));
        (self.pages, self.published) = (self.pages + 1, 0);
        let known = self.keyframes.all.len();
        let kept = self.keyframes.offer(self.pages, self.end, state);

        let mut shared = track.shared.lock();
        shared.pages.push((id, self.end.line));
        (shared.open, shared.end) = (Bytes::default(), self.end);
        if self.keyframes.all.len() > known {
            shared
                .keyframes
                .extend_from_slice(&self.keyframes.all[known..]);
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
