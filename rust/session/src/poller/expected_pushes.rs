//! The messages that a server should push soon, and will be asked for if it does not.

use std::time::Duration;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use protocol::Request;

/// How many entries are kept in the short list, which is searched without hashing.
const MOST_RECENT: usize = 4;

/// Bounds the memory. It allows a position, a level, an inventory and a tile for every player.
const MOST_OLDER: usize = world::Limit::PLAYERS * 4;

/// The expected messages, each named by the request that would ask for it.
///
/// Most of them come in the very next lines. So a new entry goes into a short list, and only one
/// that outlasts the list is moved to the hash map.
#[derive(Debug, Default)]
pub(super) struct ExpectedPushes {
    recent: Vec<Expected>,
    /// When each request is due.
    older: IndexMap<Request, Duration, RandomState>,
    /// Most lines are positions, and of most servers none is ever expected. The poller then skips them.
    has_expected_position: bool,
}

#[derive(Debug)]
struct Expected {
    request: Request,
    due: Duration,
}

impl ExpectedPushes {
    /// Expects the answer to `request` to be pushed before the time `due`.
    #[inline]
    pub fn add(&mut self, request: Request, due: Duration) {
        if self.recent.len() == MOST_RECENT {
            self.move_recent_to_older();
        }
        if matches!(request, Request::Position(_)) {
            self.has_expected_position = true;
        }
        self.recent.push(Expected { request, due });
    }

    /// Returns whether any position has ever been expected.
    #[inline]
    pub fn may_hold_position(&self) -> bool {
        self.has_expected_position
    }

    /// Takes note that the answer to `request` has come, and returns whether it was expected.
    #[inline]
    pub fn remove(&mut self, request: Request) -> bool {
        // The same request may be in both places, so both are searched.
        let count_before = self.recent.len();
        self.recent.retain(|expected| expected.request != request);
        let was_recent = self.recent.len() < count_before;
        let was_older = !self.older.is_empty() && self.older.swap_remove(&request).is_some();
        was_recent || was_older
    }

    /// Removes and returns the requests whose answers have not come in time.
    pub fn take_due(&mut self, now: Duration) -> impl Iterator<Item = Request> {
        self.move_recent_to_older();
        self.older
            .extract_if(.., move |_, due| *due <= now)
            .map(|(request, _)| request)
    }

    /// Empties the short list. Entries for which there is no room are lost.
    fn move_recent_to_older(&mut self) {
        let room = MOST_OLDER.saturating_sub(self.older.len());
        for expected in self.recent.drain(..).take(room) {
            // The earlier time stands, or a busy player could put the request off for ever.
            self.older.entry(expected.request).or_insert(expected.due);
        }
    }
}
