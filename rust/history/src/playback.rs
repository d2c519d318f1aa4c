//! A playhead in a history, and the state there.

mod transport;

use std::sync::Arc;

use overlay::Scene;
use world::{Moment, WorldState};

use crate::index::Growth;
use crate::{Cursor, History, Index, Mode, Playhead, STEP_TICKS, SeekTarget, Span};
pub use transport::{Direction, Transport};

/// A live history's clock is set a few dozen times a second. Between two settings the playhead
/// runs on by itself, so that motion stays smooth, but never further ahead than this.
const MOST_SECONDS_AHEAD_OF_CLOCK: f64 = 0.1;

/// A grid game's step is on show for this many ticks, which stop just short of the next step's.
const TICKS_WITHIN_STEP: f64 = STEP_TICKS - 0.001;

/// Plays one history, and holds the state at its playhead.
#[derive(Debug)]
pub struct Playback {
    history: Arc<History>,
    playhead: Playhead,
    /// Many lines share a tick. After a jump to one of them, this holds it until time moves.
    exact_line: Option<u32>,
    /// Whether the playhead got here by a step, so that moves which begin here are shown done.
    shows_moves_done: bool,
    span: Span,
    length: f64,
    rate: f64,
    is_flooded: bool,
    world: Cursor<WorldState>,
    scene: Cursor<Scene>,
}

impl Playback {
    /// Starts at the beginning of a history, or in [`Mode::Live`] at its end.
    pub fn new(history: Arc<History>, mode: Mode) -> Self {
        let mut playback = Self {
            history,
            playhead: Playhead::new(mode),
            exact_line: None,
            shows_moves_done: false,
            span: Span::default(),
            length: 1.0,
            rate: 1.0,
            is_flooded: false,
            world: Cursor::default(),
            scene: Cursor::default(),
        };
        playback.advance(0.0);
        playback
    }

    /// Returns the history that is played.
    pub fn history(&self) -> &Arc<History> {
        &self.history
    }

    /// Returns where the playhead is and how it moves.
    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    /// Returns how far the playhead can go.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Returns the game's length in ticks. The span goes a little further, for the last effects.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// Returns the state of the game at the playhead.
    pub fn world(&self) -> &WorldState {
        self.world.state()
    }

    /// Returns the drawings at the playhead.
    pub fn scene(&self) -> &Scene {
        self.scene.state()
    }

    /// Returns the tick that decides which drawings have run out of their lifetime.
    ///
    /// In a grid game, lifetimes count steps, so nothing runs out until the next step comes.
    pub fn scene_tick(&self) -> f64 {
        if self.history.board.is_none() {
            return self.playhead.tick;
        }
        let end_of_step = self.scene.at().tick + TICKS_WITHIN_STEP;
        self.playhead.tick.min(end_of_step)
    }

    /// Returns how many steps of drawings lie at or before the playhead.
    pub fn steps(&self) -> u32 {
        self.scene.at().line
    }

    /// Returns the playhead, as a line and a tick.
    pub fn now(&self) -> Moment {
        Moment {
            line: self.world.at().line,
            tick: self.playhead.tick,
        }
    }

    /// Returns how many ticks make a second at the playhead, at normal speed.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Returns the tick at which motion and effects are to be drawn.
    pub fn picture_tick(&self) -> f64 {
        if self.shows_moves_done {
            self.playhead.tick + STEP_TICKS
        } else {
            self.playhead.tick
        }
    }

    /// Returns whether the playhead follows a flood: a server that sends faster than it is read.
    ///
    /// The state then changes only a few hundred times a second, so a front should not ask for
    /// more frames than that. They would take processor time from reading and recording.
    pub fn is_flooded(&self) -> bool {
        self.is_flooded
    }

    /// Lets real time pass, and brings the state to the playhead.
    pub fn advance(&mut self, seconds: f64) {
        let index = self.history.index();
        self.span = index.span(self.live_tick(&index, seconds));
        self.length = index.within_game(self.span.end).max(1.0);

        let ticks = seconds * index.time_scale.rate_at(self.playhead.tick);
        self.playhead.advance(ticks, self.span);
        self.rate = index.time_scale.rate_at(self.playhead.tick);
        self.is_flooded = index.is_flooded && self.playhead.mode == Mode::Live;

        if self.playhead.mode != Mode::Paused {
            self.exact_line = None;
            self.shows_moves_done = false;
        }
        self.bring_state_to_playhead();
    }

    /// Returns what tick it is now in a live game, `seconds` after the last call.
    fn live_tick(&self, index: &Index, seconds: f64) -> f64 {
        let Growth::Live { clock_tick } = index.growth else {
            return 0.0;
        };
        let run_on = index.tick_after(self.span.end, seconds);
        if self.history.board.is_some() {
            // A grid game has no clock. Its latest step plays out, and then time stands still.
            return run_on.clamp(index.last_tick, index.last_tick + TICKS_WITHIN_STEP);
        }
        let furthest = index.tick_after(clock_tick, MOST_SECONDS_AHEAD_OF_CLOCK);
        run_on.clamp(clock_tick, furthest)
    }

    fn bring_state_to_playhead(&mut self) {
        let by_tick = match self.playhead.mode {
            Mode::Live => SeekTarget::Tick(f64::INFINITY),
            Mode::Playing | Mode::Rewinding | Mode::Paused => SeekTarget::Tick(self.playhead.tick),
        };
        let line = self.exact_line.or_else(|| self.flood_line());
        let by_line = line.map_or(by_tick, SeekTarget::Line);
        self.world.seek(&self.history.world, by_line);

        // A grid game's "lines" are its steps. Over a Zappy game, drawings go by time.
        let is_grid_game = self.history.board.is_some();
        let scene_target = if is_grid_game { by_line } else { by_tick };
        self.scene.seek(&self.history.drawings, scene_target);

        // Lines may have come since the span was read.
        let latest_applied = self.world.at().tick.max(self.scene.at().tick);
        self.playhead.tick = self.playhead.tick.max(latest_applied);
    }

    /// A flood is followed from keyframe to keyframe, because replaying its lines would take the
    /// processor time that reading them needs.
    fn flood_line(&self) -> Option<u32> {
        if !self.is_flooded {
            return None;
        }
        let keyframe_line = self.history.world.recent_keyframe_line()?;
        Some(keyframe_line.max(self.world.at().line))
    }
}
