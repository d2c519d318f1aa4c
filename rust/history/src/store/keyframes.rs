//! Keyframes are saved states to seek from. They are thinned to a budget as the game grows.

use std::sync::Arc;

use world::Moment;

use super::Replayable;

/// The memory that the keyframes of one track may take.
const BUDGET_BYTES: usize = 84 << 20;

/// This many are kept however large they are, or every seek would replay the whole game.
const FEWEST_KEYFRAMES: usize = 4;

const FIRST_STRIDE_PAGES: usize = 2;

/// The state just before a page.
#[derive(Clone, Debug)]
pub(super) struct Keyframe<State> {
    pub page_number: usize,
    /// The last line that the state includes.
    pub at: Moment,
    pub state: Arc<State>,
}

impl<State: Default> Keyframe<State> {
    /// Returns the keyframe before the first line, which every track has.
    pub fn at_start() -> Self {
        Self {
            page_number: 0,
            at: Moment::default(),
            state: Arc::default(),
        }
    }
}

/// What became of a state that was offered as a keyframe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Offer {
    /// It was not worth keeping.
    Declined,
    /// It is now the last keyframe.
    Added,
    /// It went past the budget, so some of the keyframes were removed.
    Thinned,
}

/// The keyframes of one track, in order of time. There is always at least one.
#[derive(Debug)]
pub(super) struct Keyframes<State> {
    pub all: Vec<Keyframe<State>>,
    /// Roughly the memory that they take.
    bytes: usize,
    /// The fewest pages between two keyframes.
    stride_pages: usize,
}

impl<State: Replayable> Keyframes<State> {
    /// Starts with only the keyframe before the first line.
    pub fn new() -> Self {
        Self {
            all: vec![Keyframe::at_start()],
            bytes: 0,
            stride_pages: FIRST_STRIDE_PAGES,
        }
    }

    /// Returns the latest keyframe, which is the one before the first line until another is kept.
    pub fn last(&self) -> &Keyframe<State> {
        &self.all[self.all.len() - 1]
    }

    /// Keeps the state before a page, if enough has happened since the last keyframe.
    pub fn offer(&mut self, page_number: usize, at: Moment, state: &State) -> Offer {
        let pages_since_last = page_number - self.last().page_number;
        if pages_since_last < self.stride_pages {
            return Offer::Declined;
        }

        // A large state that changes everywhere is worth saving only if it spares a long replay.
        let bytes = state.bytes_beyond(Some(&self.last().state));
        let line_bytes_spared = pages_since_last * State::PAGE_BYTES;
        if bytes > line_bytes_spared * State::KEYFRAME_BYTES_PER_LINE_BYTE {
            return Offer::Declined;
        }

        self.all.push(Keyframe {
            page_number,
            at,
            state: Arc::new(state.keyframe()),
        });
        self.bytes += bytes;
        if self.bytes <= BUDGET_BYTES || self.all.len() <= FEWEST_KEYFRAMES {
            return Offer::Added;
        }
        self.thin(page_number);
        Offer::Thinned
    }

    /// Widens the stride to half as much again as the average gap, and removes what lies closer.
    fn thin(&mut self, page_count: usize) {
        let wider_stride = page_count * 3 / 2 / self.all.len();
        self.stride_pages = wider_stride.max(self.stride_pages + 1);

        let mut next_page_to_keep = 0;
        for keyframe in std::mem::take(&mut self.all) {
            if keyframe.page_number >= next_page_to_keep {
                next_page_to_keep = keyframe.page_number + self.stride_pages;
                self.all.push(keyframe);
            }
        }

        // Neighbours share what has not changed between them, so the total must be counted afresh.
        self.bytes = 0;
        for [earlier, later] in self.all.array_windows() {
            self.bytes += later.state.bytes_beyond(Some(&earlier.state));
        }
    }
}
