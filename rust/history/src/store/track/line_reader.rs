//! Reads a track as lines of text.

use world::Moment;

use super::place::TrackPlace;
use super::{Replayable, SeekTarget, Track};
use crate::Page;

/// One line of a track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedLine<'a> {
    /// The line as it came, without its newline.
    pub text: &'a [u8],
    /// When it came.
    pub tick: f64,
}

/// Gives any line of a track by its number. It is quickest when asked in rising order.
#[derive(Debug)]
pub struct LineReader<'a, State> {
    track: &'a Track<State>,
    /// The page that holds `place`.
    page: Page,
    place: TrackPlace,
}

impl<State: Replayable> LineReader<'_, State> {
    /// Returns a line, counted from 1.
    pub fn get(&mut self, line: u32) -> Option<TimedLine<'_>> {
        self.go_after(line.checked_sub(1)?);
        let text = self.place.next_line(&self.page, SeekTarget::Line(line))?;
        Some(TimedLine {
            text,
            tick: self.place.at.tick,
        })
    }

    /// Moves to just after a line, in the page that holds the next one.
    fn go_after(&mut self, line: u32) {
        self.skip_in_page_until(line);
        let has_arrived = self.place.at.line == line && self.place.offset < self.page.len();
        if !has_arrived {
            self.open_page_after(line);
            self.skip_in_page_until(line);
        }
    }

    fn skip_in_page_until(&mut self, line: u32) {
        let target = SeekTarget::Line(line);
        while self.place.next_line(&self.page, target).is_some() {}
    }

    fn open_page_after(&mut self, line: u32) {
        let contents = self.track.contents.lock();
        let pages = &contents.finished_pages;
        let page_number = pages.partition_point(|page| page.last_line <= line);
        let lines_before = pages[..page_number].last().map_or(0, |page| page.last_line);
        drop(contents);

        // Every page starts with a tick of its own, so the one given here is never read.
        let at = Moment {
            line: lines_before,
            tick: 0.0,
        };
        self.page = self.track.page(page_number).bytes;
        self.place = TrackPlace::start_of_page(page_number, at);
    }
}

impl<State: Replayable> Track<State> {
    /// Returns a reader of the lines' text.
    pub fn lines(&self) -> LineReader<'_, State> {
        LineReader {
            track: self,
            page: Page::default(),
            place: TrackPlace::default(),
        }
    }

    /// Searches from after a line to the end of its page, and returns the last line searched.
    ///
    /// `find` gives the offset of its first hit in some bytes. It is run over the whole page, which
    /// is far quicker than line by line, but may hit the bytes that lie between two lines. So
    /// `on_candidate` gets the number and text of each line with a hit, and must look again.
    pub fn search_page(
        &self,
        after_line: u32,
        find: impl Fn(&[u8]) -> Option<usize>,
        mut on_candidate: impl FnMut(u32, &[u8]),
    ) -> u32 {
        let mut reader = self.lines();
        reader.go_after(after_line);
        let page = reader.page;
        let mut place = reader.place;

        let first_hit_from = |offset: usize| Some(offset + find(&page[offset..])?);
        let mut next_hit = first_hit_from(place.offset);
        while let Some(line) = place.next_line(&page, SeekTarget::Line(u32::MAX)) {
            if next_hit.is_some_and(|hit| hit < place.offset) {
                on_candidate(place.at.line, line);
                next_hit = first_hit_from(place.offset);
            }
        }
        place.at.line
    }
}
