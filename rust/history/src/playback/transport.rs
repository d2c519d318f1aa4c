//! The buttons of a video player, and what each does to a playback.

use super::Playback;
use crate::{Marker, Mode, SPEEDS, STEP_TICKS};

/// One of the two ways along a timeline, or along any other scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Earlier, or less.
    Back,
    /// Later, or more.
    Forward,
}

impl Direction {
    /// Returns -1 for back and 1 for forward.
    pub fn sign(self) -> i8 {
        match self {
            Self::Back => -1,
            Self::Forward => 1,
        }
    }
}

/// A way to move the playhead, as a video player's buttons do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    /// Plays if paused, and otherwise pauses.
    TogglePause,
    /// Pauses.
    Pause,
    /// Plays forwards or backwards.
    Play(Direction),
    /// Goes to the next slower or faster of the [`SPEEDS`].
    StepSpeed(Direction),
    /// Sets the speed, where 1 is normal.
    Speed(f64),
    /// Pauses on the previous or the next event.
    StepEvent(Direction),
    /// Pauses one action (7 ticks) earlier or later.
    StepAction(Direction),
    /// Pauses on the previous or the next marker.
    Marker(Direction),
    /// Jumps by so many seconds of game time, backwards if they are negative.
    Skip(f64),
    /// Jumps to the start.
    Start,
    /// Jumps to the end. In a live game, follows it from there on.
    End,
    /// Jumps to a tick.
    Tick(f64),
    /// Pauses just after this line of the game.
    Line(u32),
    /// Pauses just after this step of a grid game.
    Step(u32),
    /// Marks one end of a loop, then the other, then clears it.
    Loop,
}

impl Playback {
    /// Moves the playhead. Returns the marker that it went to, for [`Transport::Marker`].
    pub fn command(&mut self, transport: Transport) -> Option<Marker> {
        let mut marker = None;
        match transport {
            Transport::TogglePause => self.toggle_pause(),
            Transport::Pause => self.playhead.mode = Mode::Paused,
            Transport::Play(direction) => self.play(direction),
            Transport::StepSpeed(direction) => self.step_speed(direction),
            Transport::Speed(speed) => self.playhead.set_speed(speed),
            Transport::StepEvent(direction) | Transport::StepAction(direction)
                if self.history.board.is_some() =>
            {
                let step = self.steps().saturating_add_signed(direction.sign().into());
                self.go_to_step(step);
            }
            Transport::StepEvent(direction) => self.step_event(direction),
            Transport::StepAction(direction) => self.step_action(direction),
            Transport::Marker(direction) => marker = self.step_marker(direction),
            Transport::Skip(seconds) => self.go_to_tick(self.playhead.tick + seconds * self.rate),
            Transport::Start => self.go_to_tick(0.0),
            Transport::End if self.span.live => self.follow_end(),
            Transport::End => self.go_to_tick(self.span.end),
            Transport::Tick(tick) => self.go_to_tick(tick),
            Transport::Line(line) => self.go_to_line(line),
            Transport::Step(step) => self.go_to_step(step),
            Transport::Loop => self.playhead.mark_loop(),
        }
        self.advance(0.0);
        marker
    }

    /// Follows the end of the history, even if its server has gone.
    pub fn follow_end(&mut self) {
        self.playhead.go_live();
    }

    fn toggle_pause(&mut self) {
        if self.playhead.mode == Mode::Paused {
            self.play(Direction::Forward);
        } else {
            self.playhead.mode = Mode::Paused;
        }
    }

    fn play(&mut self, direction: Direction) {
        if direction == Direction::Back {
            self.playhead.mode = Mode::Rewinding;
            return;
        }
        let has_played_out = self.span.complete && self.playhead.tick >= self.span.end;
        if has_played_out {
            self.playhead.tick = 0.0;
        }
        if self.playhead.mode != Mode::Live {
            self.playhead.mode = Mode::Playing;
        }
    }

    fn step_speed(&mut self, direction: Direction) {
        let current = self.playhead.speed;
        let next = match direction {
            Direction::Back => SPEEDS.into_iter().rfind(|speed| *speed < current),
            Direction::Forward => SPEEDS.into_iter().find(|speed| *speed > current),
        };
        if let Some(speed) = next {
            self.playhead.set_speed(speed);
        }
    }

    fn step_event(&mut self, direction: Direction) {
        let entries = &self.history.entries;
        let line = self.world.at().line;
        let place = match direction {
            // The last event on an earlier line.
            Direction::Back => entries.count_until(line.saturating_sub(1)).checked_sub(1),
            Direction::Forward => Some(entries.count_until(line)),
        };
        self.playhead.mode = Mode::Paused;
        if let Some(entry) = place.and_then(|place| entries.get(place)) {
            self.go_to_line(entry.line);
        }
    }

    fn step_action(&mut self, direction: Direction) {
        self.go_to_tick(self.playhead.tick + f64::from(direction.sign()) * STEP_TICKS);
        self.playhead.mode = Mode::Paused;
        self.shows_moves_done = true;
    }

    fn step_marker(&mut self, direction: Direction) -> Option<Marker> {
        let index = self.history.index();
        let marker = index.markers.nearest(self.world.at().line, direction)?;
        self.go_to_line(marker.at.line);
        Some(marker)
    }

    fn go_to_tick(&mut self, tick: f64) {
        self.playhead.tick = tick.max(0.0).min(self.span.end);
        self.exact_line = None;
        self.shows_moves_done = false;
        if self.playhead.mode == Mode::Live {
            self.playhead.mode = Mode::Playing;
        }
    }

    fn go_to_line(&mut self, line: u32) {
        let line = line.min(self.history.world.end().line);
        let mut lines = self.history.world.lines();
        // Line 0 is the moment before the first line.
        let tick = lines.get(line).map_or(0.0, |found| found.tick);
        self.pause_at(line, tick);
    }

    fn go_to_step(&mut self, step: u32) {
        let step = step.min(self.history.drawings.end().line);
        // The first step is made at tick 0.
        let tick = f64::from(step.saturating_sub(1)) * STEP_TICKS;
        self.pause_at(step, tick);
    }

    fn pause_at(&mut self, line: u32, tick: f64) {
        self.playhead.tick = tick;
        self.playhead.mode = Mode::Paused;
        self.exact_line = Some(line);
        self.shows_moves_done = true;
    }
}
