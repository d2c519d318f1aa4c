//! The time of a server that tells its own, because its clock jumps.

use std::time::Duration;

use protocol::ClockMark;

/// No game is this long. The limit keeps sums of times from overflowing, whatever a server says.
const LONGEST_GAME: Duration = Duration::from_secs(u32::MAX as u64);

/// Gives lines the time that the server's marks tell, from the first mark on.
#[derive(Debug, Default)]
pub(crate) struct ToldClock {
    marks: Option<Marks>,
}

#[derive(Debug)]
struct Marks {
    /// When the first one arrived, on the connection's clock.
    first_arrival: Duration,
    first: Duration,
    latest: Duration,
}

impl ToldClock {
    /// Takes in a mark that has just arrived.
    #[cold]
    pub fn note(&mut self, mark: ClockMark, now: Duration) {
        let told = mark.0.min(LONGEST_GAME);
        let marks = self.marks.get_or_insert(Marks {
            first_arrival: now,
            first: told,
            latest: told,
        });
        marks.latest = marks.latest.max(told);
    }

    /// Returns the time to give to what happens now. Without marks, that is `now` itself.
    #[inline]
    pub fn time(&self, now: Duration) -> Duration {
        match &self.marks {
            Some(marks) => marks.first_arrival + (marks.latest - marks.first),
            None => now,
        }
    }
}
