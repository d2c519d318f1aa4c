//! A point in game time and how it moves. It knows nothing of what happens there.

/// The speeds that "faster" and "slower" step through, from the slowest.
pub const SPEEDS: [f64; 10] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

const NORMAL_SPEED: f64 = 1.0;
const SLOWEST: f64 = SPEEDS[0];
const FASTEST: f64 = SPEEDS[SPEEDS.len() - 1];

/// How the playhead moves as real time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// It follows the end of the history.
    Live,
    /// It moves forwards at its speed.
    Playing,
    /// It moves backwards at its speed.
    Rewinding,
    /// It stays where it is.
    Paused,
}

/// How far a game's timeline goes. It always starts at tick 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    /// The last tick that the playhead can reach.
    pub end: f64,
    /// Whether a server is adding to it.
    pub live: bool,
    /// Whether nothing more will be added to it.
    pub complete: bool,
}

/// The part of a game that plays over and over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoopRange {
    /// The tick at which it starts.
    pub start: f64,
    /// The tick at which it ends, once the user has marked that too.
    pub end: Option<f64>,
}

/// The moment of the game that is shown, and how it moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Playhead {
    /// Where it is.
    pub tick: f64,
    /// Which way it moves.
    pub mode: Mode,
    /// How many seconds of the game pass in a real second.
    pub speed: f64,
    /// The range that it keeps to, if the user has marked one.
    pub looped: Option<LoopRange>,
}

impl Playhead {
    /// Makes a playhead at the start of a game, at normal speed.
    pub fn new(mode: Mode) -> Self {
        Self {
            tick: 0.0,
            mode,
            speed: NORMAL_SPEED,
            looped: None,
        }
    }

    /// Moves on. `ticks` is how many would have passed at normal speed.
    pub(crate) fn advance(&mut self, ticks: f64, span: Span) {
        match self.mode {
            Mode::Paused => {}
            Mode::Live => self.tick = span.end.max(self.tick),
            Mode::Rewinding => {
                self.move_by(-ticks * self.speed, span);
                if self.tick == 0.0 {
                    self.mode = Mode::Paused;
                }
            }
            Mode::Playing => {
                self.move_by(ticks * self.speed, span);
                let is_at_end = self.tick >= span.end;
                if is_at_end && span.complete {
                    self.mode = Mode::Paused;
                } else if is_at_end && span.live && self.speed >= NORMAL_SPEED {
                    // It has caught up. In slow motion it would fall behind again at once.
                    self.go_live();
                }
            }
        }
    }

    /// Wraps round inside the loop, and otherwise stops at the ends of the timeline.
    fn move_by(&mut self, ticks: f64, span: Span) {
        let wanted = self.tick + ticks;
        if let Some(range) = self.looped
            && let Some(end) = range.end
            && (range.start..=end).contains(&self.tick)
        {
            self.tick = range.start + (wanted - range.start).rem_euclid(end - range.start);
        } else {
            self.tick = wanted.clamp(0.0, span.end.max(self.tick));
        }
    }

    pub(crate) fn go_live(&mut self) {
        self.mode = Mode::Live;
        self.speed = NORMAL_SPEED;
        self.looped = None;
    }

    pub(crate) fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(SLOWEST, FASTEST);
        // Live is always at normal speed, so any other speed leaves it.
        if self.mode == Mode::Live && self.speed != NORMAL_SPEED {
            self.mode = Mode::Playing;
        }
    }

    /// The first call sets one end of the loop, the second the other, and the third clears it.
    pub(crate) fn mark_loop(&mut self) {
        let Some(range) = self.looped else {
            self.looped = Some(LoopRange {
                start: self.tick,
                end: None,
            });
            return;
        };
        if range.end.is_some() || range.start == self.tick {
            self.looped = None;
            return;
        }
        // The two ends may be marked in either order.
        self.looped = Some(LoopRange {
            start: range.start.min(self.tick),
            end: Some(range.start.max(self.tick)),
        });
        self.mode = Mode::Playing;
    }
}
