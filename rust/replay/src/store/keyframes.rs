//! Saved states to seek from, thinned to a budget as the game grows.

use std::sync::Arc;

use world::Moment;

use super::Fold;

const BUDGET_BYTES: usize = 84 << 20;

/// The state just before a page.
#[derive(Clone, Debug)]
pub(super) struct Keyframe<S> {
    pub page: usize,
    pub at: Moment,
    pub state: Arc<S>,
}

#[derive(Debug)]
pub(super) struct Keyframes<S> {
    pub all: Vec<Keyframe<S>>,
    bytes: usize,
    /// The fewest pages between two keyframes.
    stride: usize,
}

impl<S: Fold> Keyframes<S> {
    pub fn new() -> Self {
        Self {
            all: vec![Keyframe {
                page: 0,
                at: Moment::default(),
                state: Arc::default(),
            }],
            bytes: 0,
            stride: 2,
        }
    }

    /// Keeps the state if enough has happened since the last one. Returns whether it did.
    pub fn offer(&mut self, page: usize, at: Moment, state: &S) -> bool {
        let last = &self.all[self.all.len() - 1];
        let pages = page - last.page;
        if pages < self.stride {
            return false;
        }
        // A large state that changes everywhere is worth saving only after a long replay.
        let bytes = state.bytes_beyond(Some(&last.state));
        if bytes > pages * S::PAGE_BYTES * S::KEYFRAME_BYTES_PER_LINE_BYTE {
            return false;
        }
        self.all.push(Keyframe {
            page,
            at,
            state: Arc::new(state.keyframe()),
        });
        self.bytes += bytes;
        if self.bytes > BUDGET_BYTES && self.all.len() > 4 {
            self.thin(page);
        }
        true
    }

    fn thin(&mut self, pages: usize) {
        self.stride = (self.stride + 1).max(pages * 3 / 2 / self.all.len());
        let (stride, mut next) = (self.stride, 0);
        self.all.retain(|keyframe| {
            let kept = keyframe.page >= next;
            next = if kept { keyframe.page + stride } else { next };
            kept
        });
        self.bytes = self
            .all
            .windows(2)
            .map(|pair| pair[1].state.bytes_beyond(Some(&pair[0].state)))
            .sum();
    }
}
