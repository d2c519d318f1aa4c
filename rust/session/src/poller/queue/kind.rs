//! The kinds of request, and what the queue keeps for each.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use protocol::Request;
use strum::{EnumCount, VariantArray};

use super::FIRST_TIMEOUT;

/// The longest pause before an unanswered kind of request is tried again.
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// A kind that goes unanswered this many times running is taken to be ignored by the server.
const MISSES_OF_IGNORED_KIND: u32 = 2;

/// A request without its arguments. The kinds take their turns in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub(in crate::poller) enum Kind {
    SetTimeUnit,
    MapSize,
    Teams,
    TimeUnit,
    Position,
    Level,
    Inventory,
    AllTiles,
    Tile,
}

impl Kind {
    /// Returns the kind of a request.
    #[inline]
    pub(super) fn of(request: Request) -> Self {
        match request {
            Request::SetTimeUnit(_) => Self::SetTimeUnit,
            // `GRAPHIC` is never queued. What answers it first is the map's size.
            Request::Graphic | Request::MapSize => Self::MapSize,
            Request::Teams => Self::Teams,
            Request::TimeUnit => Self::TimeUnit,
            Request::Position(_) => Self::Position,
            Request::Level(_) => Self::Level,
            Request::Inventory(_) => Self::Inventory,
            Request::AllTiles => Self::AllTiles,
            Request::Tile(_) => Self::Tile,
        }
    }

    /// Returns the kind whose turn comes after this one's. After the last comes the first.
    pub(super) fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::COUNT]
    }

    /// Returns whether the messages that answer this kind are also pushed in the course of a game.
    pub(super) fn is_also_pushed(self) -> bool {
        matches!(
            self,
            Self::Position | Self::Level | Self::Inventory | Self::Tile
        )
    }
}

/// One value for each kind of request.
#[derive(Debug, Default)]
pub(super) struct PerKind<T>(pub [T; Kind::COUNT]);

impl<T> Index<Kind> for PerKind<T> {
    type Output = T;

    #[inline]
    fn index(&self, kind: Kind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> IndexMut<Kind> for PerKind<T> {
    #[inline]
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        &mut self.0[kind as usize]
    }
}

/// The waiting requests of one kind, and how the server has treated that kind so far.
#[derive(Debug, Default)]
pub(super) struct KindState {
    /// The requests that wait to be sent, oldest first and each once.
    pub wanted: IndexSet<Request, RandomState>,
    /// Whether a batch of this kind has ever been answered in full.
    pub was_ever_answered: bool,
    /// Whether the server has said that it does not know this request.
    pub is_refused: bool,
    /// Nothing of this kind is sent before this time.
    pub paused_until: Duration,
    /// How many batches running have gone unanswered.
    misses: u32,
}

impl KindState {
    /// Returns whether the last batch was answered. Until one is, requests are sent one by one.
    pub fn is_working(&self) -> bool {
        self.was_ever_answered && self.misses == 0
    }

    /// Returns whether the server has neither refused this kind nor been found to ignore it.
    pub fn gets_answers(&self) -> bool {
        !self.is_refused && self.misses < MISSES_OF_IGNORED_KIND
    }

    /// Takes note of a batch that was answered in full.
    pub fn note_answer(&mut self) {
        self.was_ever_answered = true;
        self.misses = 0;
        self.paused_until = Duration::ZERO;
    }

    /// Takes note that the server does not know this request.
    pub fn note_refusal(&mut self) {
        self.is_refused = true;
        self.wanted.clear();
    }

    /// Takes note of a batch that got no answer.
    ///
    /// After the first miss the kind is asked again at once. Further misses pause it for 1, 3, 7
    /// and so on times the timeout.
    pub fn note_miss(&mut self, now: Duration) {
        let timeouts = 2_u32.saturating_pow(self.misses) - 1;
        let pause = FIRST_TIMEOUT.saturating_mul(timeouts);
        self.paused_until = now + pause.min(LONGEST_PAUSE);
        self.misses += 1;
    }
}
