//! Adds lines to a track, a page at a time.

use std::sync::Arc;

use world::Moment;

use super::{FinishedPage, Replayable, Track};
use crate::Page;
use crate::store::keyframes::{Keyframes, Offer};
use crate::store::page_format::{write_line, write_tick};

/// The line that fills a page runs a little past its size. This much room spares a reallocation.
const PAGE_OVERRUN_BYTES: usize = 256;

/// Gathers lines without taking a lock, and shows them to the track's readers in batches.
#[derive(Debug)]
pub(crate) struct TrackWriter<State> {
    open_page: Vec<u8>,
    /// How much of the open page readers have been given.
    published_bytes: usize,
    finished_pages: usize,
    /// The latest line.
    end: Moment,
    keyframes: Keyframes<State>,
}

impl<State: Replayable> TrackWriter<State> {
    /// Makes a writer for a track that has no lines yet.
    pub fn new() -> Self {
        Self {
            open_page: Vec::new(),
            published_bytes: 0,
            finished_pages: 0,
            end: Moment::default(),
            keyframes: Keyframes::new(),
        }
    }

    /// Adds a line that came at `tick` to the open page. Readers see it only once it is published.
    #[inline]
    pub fn append(&mut self, line: &[u8], tick: f64) {
        // A page opens with a tick, so that it can be read without the one before.
        if self.open_page.is_empty() || tick != self.end.tick {
            write_tick(&mut self.open_page, tick);
        }
        write_line(&mut self.open_page, line);
        self.end = Moment {
            line: self.end.line.saturating_add(1),
            tick,
        };
    }

    /// Returns whether it is time for [`Self::finish_page`].
    #[inline]
    pub fn is_page_full(&self) -> bool {
        self.open_page.len() >= State::PAGE_BYTES
    }

    /// Publishes the open page and starts another. `state` is the state after every line so far.
    pub fn finish_page(&mut self, track: &Track<State>, state: &State) {
        let next_page = Vec::with_capacity(State::PAGE_BYTES + PAGE_OVERRUN_BYTES);
        let full_page = std::mem::replace(&mut self.open_page, next_page);
        let id = track.store.add(full_page);
        self.finished_pages += 1;
        self.published_bytes = 0;
        let offer = self.keyframes.offer(self.finished_pages, self.end, state);

        let mut contents = track.contents.lock();
        contents.finished_pages.push(FinishedPage {
            id,
            last_line: self.end.line,
        });
        contents.open_page = Page::default();
        contents.end = self.end;
        match offer {
            Offer::Declined => {}
            Offer::Added => contents.keyframes.push(self.keyframes.last().clone()),
            Offer::Thinned => {
                let thinned = self.keyframes.all.clone();
                let old_keyframes = std::mem::replace(&mut contents.keyframes, thinned);
                // Freeing many states takes a while, so readers are let in first.
                drop(contents);
                drop(old_keyframes);
            }
        }
    }

    /// Lets readers see every line so far.
    pub fn publish(&mut self, track: &Track<State>) {
        let unpublished = &self.open_page[self.published_bytes..];
        if unpublished.is_empty() {
            return;
        }
        let mut contents = track.contents.lock();
        // A reader that holds the open page keeps its own, older copy.
        Arc::make_mut(&mut contents.open_page).extend_from_slice(unpublished);
        contents.end = self.end;
        self.published_bytes = self.open_page.len();
    }
}
