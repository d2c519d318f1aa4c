//! What a server should push by a time, and will be asked for after it.

use std::time::Duration;

use protocol::Request;

/// Most debts are paid by the very next lines, and never need hashing.
const MOST_RECENT: usize = 4;
const MOST_OLDER: usize = world::Limit::PLAYERS * 4;

#[derive(Debug, Default)]
pub(super) struct Debts {
    recent: Vec<(Request, Duration)>,
    older: indexmap::IndexMap<Request, Duration, foldhash::fast::RandomState>,
    /// Most lines are positions, and most servers never owe one.
    has_owed_position: bool,
}

impl Debts {
    #[inline]
    pub fn add(&mut self, request: Request, due: Duration) {
        if self.recent.len() == MOST_RECENT {
            self.age();
        }
        self.has_owed_position |= matches!(request, Request::Position(_));
        self.recent.push((request, due));
    }

    /// Returns whether it was owed.
    #[inline]
    pub fn pay(&mut self, request: Request) -> bool {
        if matches!(request, Request::Position(_)) && !self.has_owed_position {
            return false;
        }
        let before = self.recent.len();
        self.recent.retain(|(owed, _)| *owed != request);
        (self.recent.len() < before)
            | (!self.older.is_empty() && self.older.swap_remove(&request).is_some())
    }

    pub fn take_due(&mut self, now: Duration) -> impl Iterator<Item = Request> {
        self.age();
        self.older
            .extract_if(.., move |_, due| *due <= now)
            .map(|(request, _)| request)
    }

    fn age(&mut self) {
        for (request, due) in self
            .recent
            .drain(..)
            .take(MOST_OLDER.saturating_sub(self.older.len()))
        {
            self.older.entry(request).or_insert(due);
        }
    }
}
