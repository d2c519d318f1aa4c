//! A playhead in a history, and the state there.

use std::sync::Arc;
use std::time::Duration;

use sketch::Scene;
use world::{Moment, WorldState};

use crate::{Cursor, History, Marker, Mode, Playhead, SPEEDS, STEP_TICKS, Span, Target};

/// About how long the next one takes to come.
const KEYFRAME_WAIT: Duration = Duration::from_micros(1500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    Forward,
}

impl Way {
    fn sign(self) -> f64 {
        if self == Self::Back { -1.0 } else { 1.0 }
    }
}

/// What a video player's buttons do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    TogglePause,
    Pause,
    Play(Way),
    /// Slower or faster.
    StepSpeed(Way),
    Speed(f64),
    StepEvent(Way),
    StepAction(Way),
    Marker(Way),
    /// By seconds of game time.
    Skip(f64),
    Start,
    /// Live, in a game that is.
    End,
    Tick(f64),
    /// Just after this line of the game.
    Line(u32),
    /// Just after this step of a grid game.
    Step(u32),
    Loop,
}

#[derive(Debug)]
pub struct Viewing {
    history: Arc<History>,
    playhead: Playhead,
    /// Many lines share a tick. This picks one among them, until time moves.
    line: Option<u32>,
    /// Reached by a step, so the moves that begin here are shown done.
    settled: bool,
    span: Span,
    length: f64,
    rate: f64,
    world: Cursor<WorldState>,
    scene: Cursor<Scene>,
}

impl Viewing {
    pub fn new(history: Arc<History>, mode: Mode) -> Self {
        let (playhead, span, (world, scene)) =
            (Playhead::new(mode), Span::default(), Default::default());
        let mut viewing = Self {
            history,
            playhead,
            line: None,
            settled: false,
            span,
            length: 1.0,
            rate: 1.0,
            world,
            scene,
        };
        viewing.advance(0.0);
        viewing
    }

    pub fn history(&self) -> &Arc<History> {
        &self.history
    }

    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub fn span(&self) -> Span {
        self.span
    }

    /// In ticks. The span goes on a little further, while the last effects play out.
    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn world(&self) -> &WorldState {
        self.world.state()
    }

    pub fn scene(&self) -> &Scene {
        self.scene.state()
    }

    /// How many drawing steps have been applied.
    pub fn steps(&self) -> u32 {
        self.scene.at().line
    }

    /// The playhead, as a line and a tick.
    pub fn now(&self) -> Moment {
        Moment {
            line: self.world.at().line,
            tick: self.playhead.tick,
        }
    }

    /// Ticks a second at the playhead, at normal speed.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// The tick for motion and effects.
    pub fn picture_tick(&self) -> f64 {
        self.playhead.tick + if self.settled { STEP_TICKS } else { 0.0 }
    }

    /// Lets real time pass, and brings the state to the playhead.
    pub fn advance(&mut self, seconds: f64) {
        let index = self.history.index();
        self.span = index.span();
        self.length = index.within_game(self.span.end).max(1.0);
        self.playhead
            .advance(seconds * index.tempo.rate_at(self.playhead.tick), self.span);
        self.rate = index.tempo.rate_at(self.playhead.tick);
        let is_flooded = index.is_flooded && self.playhead.mode == Mode::Live;
        drop(index);
        if self.playhead.mode != Mode::Paused {
            (self.line, self.settled) = (None, false);
        }
        let tick = Target::Tick(if self.playhead.mode == Mode::Live {
            f64::INFINITY
        } else {
            self.playhead.tick
        });
        let line = self
            .line
            .or_else(|| is_flooded.then(|| self.await_keyframe())?)
            .map_or(tick, Target::Line);
        self.world.seek(&self.history.world, line);
        self.scene.seek(
            &self.history.drawings,
            if self.history.board.is_some() {
                line
            } else {
                tick
            },
        );
        // Lines may have come since the span was read.
        self.playhead.tick = self
            .playhead
            .tick
            .max(self.world.at().tick)
            .max(self.scene.at().tick);
    }

    /// Returns the marker, when the command went to one.
    pub fn command(&mut self, transport: Transport) -> Option<Marker> {
        let Playhead {
            tick, mode, speed, ..
        } = self.playhead;
        let mut marker = None;
        match transport {
            Transport::TogglePause if mode == Mode::Paused => self.play(Way::Forward),
            Transport::TogglePause | Transport::Pause => self.playhead.mode = Mode::Paused,
            Transport::Play(way) => self.play(way),
            Transport::StepSpeed(Way::Back) => self
                .playhead
                .set_speed(SPEEDS.into_iter().rfind(|it| *it < speed).unwrap_or(speed)),
            Transport::StepSpeed(Way::Forward) => self
                .playhead
                .set_speed(SPEEDS.into_iter().find(|it| *it > speed).unwrap_or(speed)),
            Transport::Speed(speed) => self.playhead.set_speed(speed),
            Transport::StepEvent(way) | Transport::StepAction(way)
                if self.history.board.is_some() =>
            {
                self.go_to_step(self.steps().saturating_add_signed(way.sign() as i32));
            }
            Transport::StepEvent(way) => self.step_event(way),
            Transport::StepAction(way) => {
                self.seek(tick + way.sign() * STEP_TICKS);
                (self.playhead.mode, self.settled) = (Mode::Paused, true);
            }
            Transport::Marker(way) => {
                marker = self.nearest_marker(way);
                marker.inspect(|marker| self.go_to_line(marker.at.line));
            }
            Transport::Skip(seconds) => self.seek(tick + seconds * self.rate),
            Transport::Start => self.seek(0.0),
            Transport::End if self.span.live => self.playhead.go_live(),
            Transport::End => self.seek(self.span.end),
            Transport::Tick(tick) => self.seek(tick),
            Transport::Line(line) => self.go_to_line(line),
            Transport::Step(step) => self.go_to_step(step),
            Transport::Loop => self.playhead.mark_loop(),
        }
        self.advance(0.0);
        marker
    }

    /// For a game whose server has gone, where [`Transport::End`] only seeks.
    pub fn follow_end(&mut self) {
        self.playhead.go_live();
    }

    /// A flood is followed from keyframe to keyframe. Replaying its lines would take the core that reading them needs.
    fn await_keyframe(&self) -> Option<u32> {
        if self.history.world.fresh_keyframe()? <= self.world.at().line {
            std::thread::sleep(KEYFRAME_WAIT);
        }
        self.history
            .world
            .fresh_keyframe()
            .map(|line| line.max(self.world.at().line))
    }

    fn play(&mut self, way: Way) {
        if way == Way::Forward && self.span.complete && self.playhead.tick >= self.span.end {
            self.playhead.tick = 0.0;
        }
        if way == Way::Back {
            self.playhead.mode = Mode::Rewinding;
        } else if self.playhead.mode != Mode::Live {
            self.playhead.mode = Mode::Playing;
        }
    }

    fn seek(&mut self, tick: f64) {
        (self.playhead.tick, self.line, self.settled) =
            (tick.max(0.0).min(self.span.end), None, false);
        if self.playhead.mode == Mode::Live {
            self.playhead.mode = Mode::Playing;
        }
    }

    fn go_to_line(&mut self, line: u32) {
        let line = line.min(self.history.world.end().line);
        self.playhead.tick = self
            .history
            .world
            .lines()
            .get(line)
            .map_or(0.0, |(_, tick)| tick);
        (self.playhead.mode, self.line, self.settled) = (Mode::Paused, Some(line), true);
    }

    fn go_to_step(&mut self, step: u32) {
        let step = step.min(self.history.drawings.end().line);
        self.playhead.tick = f64::from(step.saturating_sub(1)) * STEP_TICKS;
        (self.playhead.mode, self.line, self.settled) = (Mode::Paused, Some(step), true);
    }

    fn step_event(&mut self, way: Way) {
        let (entries, line) = (&self.history.entries, self.world.at().line);
        let index = match way {
            Way::Back => entries.count_until(line.saturating_sub(1)).checked_sub(1),
            Way::Forward => Some(entries.count_until(line)),
        };
        self.playhead.mode = Mode::Paused;
        if let Some(entry) = index.and_then(|index| entries.get(index)) {
            self.go_to_line(entry.line);
        }
    }

    fn nearest_marker(&self, way: Way) -> Option<Marker> {
        self.history
            .index()
            .markers
            .nearest(self.world.at().line, way)
    }
}
