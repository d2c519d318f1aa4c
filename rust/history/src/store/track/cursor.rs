//! Reads a track as the state at one place in it.

use world::Moment;

use super::place::TrackPlace;
use super::{Replayable, SeekTarget, Track};
use crate::store::keyframes::Keyframe;

/// The state at one place in a track. It starts before the first line.
#[derive(Clone, Debug, Default)]
pub struct Cursor<State> {
    state: State,
    place: TrackPlace,
}

impl<State: Replayable> Cursor<State> {
    /// Returns the state here.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Gives up the cursor for its state.
    pub fn into_state(self) -> State {
        self.state
    }

    /// Returns the moment of the last line applied.
    pub fn at(&self) -> Moment {
        self.place.at
    }

    /// Moves to a target, from here or from the nearest keyframe, whichever is less work.
    pub fn seek(&mut self, track: &Track<State>, target: SeekTarget) {
        let goes_forwards = target.includes(self.place.at);
        if goes_forwards && track.end().line == self.place.at.line {
            return;
        }

        // Copying a keyframe's state costs about as much as replaying a page.
        let keyframe = track.last_keyframe_before(target);
        let spares_a_page = keyframe.page_number > self.place.page_number + 1;
        if !goes_forwards || spares_a_page {
            self.state = State::clone(&keyframe.state);
            self.place = TrackPlace::start_of_page(keyframe.page_number, keyframe.at);
        }
        self.replay_until(track, target);
    }

    fn replay_until(&mut self, track: &Track<State>, target: SeekTarget) {
        // Fixed now, so that a writer that outruns this loop cannot keep it going.
        let last_page_number = track.contents.lock().finished_pages.len();
        loop {
            let page = track.page(self.place.page_number);
            while let Some(line) = self.place.next_line(&page.bytes, target) {
                self.state.replay(line, self.place.at.tick);
            }

            let has_used_page = page.is_finished && self.place.offset == page.bytes.len();
            if !has_used_page || self.place.page_number >= last_page_number {
                return;
            }
            self.place = TrackPlace::start_of_page(self.place.page_number + 1, self.place.at);
        }
    }
}

impl<State: Replayable> Track<State> {
    fn last_keyframe_before(&self, target: SeekTarget) -> Keyframe<State> {
        let keyframes = &self.contents.lock().keyframes;
        // Every target includes the keyframe at the start, so the count is at least 1.
        let count = keyframes.partition_point(|keyframe| target.includes(keyframe.at));
        keyframes[count - 1].clone()
    }
}
