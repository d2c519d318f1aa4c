//! A reader's place in a track.

use world::Moment;

use super::SeekTarget;
use crate::store::page_format::read_line;

/// A place between two lines of a track.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TrackPlace {
    /// The page in which the next line lies.
    pub page_number: usize,
    /// Where in that page the next line starts.
    pub offset: usize,
    /// The line before this place.
    pub at: Moment,
}

impl TrackPlace {
    /// Returns the place before a page's first line. `at` is the last line of the page before.
    pub fn start_of_page(page_number: usize, at: Moment) -> Self {
        Self {
            page_number,
            offset: 0,
            at,
        }
    }

    /// Steps over the page's next line and returns it, if there is one before the target.
    #[inline]
    pub fn next_line<'a>(&mut self, page: &'a [u8], target: SeekTarget) -> Option<&'a [u8]> {
        let line = read_line(page, self.offset)?;
        let at = Moment {
            line: self.at.line.saturating_add(1),
            tick: line.new_tick.unwrap_or(self.at.tick),
        };
        if !target.includes(at) {
            return None;
        }
        self.offset = line.next_offset;
        self.at = at;
        Some(line.text)
    }
}
