//! A point in game time and how it moves. It knows nothing of what happens there.

/// The steps of faster and slower.
pub const SPEEDS: [f64; 10] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Following the end.
    Live,
    Playing,
    Rewinding,
    Paused,
}

/// How far a game goes, from tick 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub end: f64,
    /// A server is adding to it.
    pub live: bool,
    /// Nothing will be added to it.
    pub complete: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Playhead {
    pub tick: f64,
    pub mode: Mode,
    pub speed: f64,
    /// The start of the looped range, and its end once that is set.
    pub looped: Option<(f64, Option<f64>)>,
}

impl Playhead {
    pub fn new(mode: Mode) -> Self {
        Self {
            tick: 0.0,
            mode,
            speed: 1.0,
            looped: None,
        }
    }

    /// Moves on by as many ticks as would pass at normal speed.
    pub(crate) fn advance(&mut self, ticks: f64, span: Span) {
        let (from, step) = match self.mode {
            Mode::Live => return self.tick = span.end.max(self.tick),
            Mode::Paused => return,
            Mode::Playing => (self.tick, ticks * self.speed),
            Mode::Rewinding => (self.tick, -ticks * self.speed),
        };
        self.tick = match self.looped {
            Some((start, Some(end))) if (start..=end).contains(&from) => {
                start + (from + step - start).rem_euclid(end - start)
            }
            _ => (from + step).clamp(0.0, span.end.max(from)),
        };
        match self.mode {
            Mode::Rewinding if self.tick == 0.0 => self.mode = Mode::Paused,
            Mode::Playing if self.tick >= span.end && span.complete => self.mode = Mode::Paused,
            Mode::Playing if self.tick >= span.end && span.live && self.speed >= 1.0 => {
                self.go_live()
            }
            _ => {}
        }
    }

    pub(crate) fn go_live(&mut self) {
        (self.mode, self.speed, self.looped) = (Mode::Live, 1.0, None);
    }

    /// Live is always at normal speed, so another speed leaves it.
    pub(crate) fn set_speed(&mut self, speed: f64) {
        self.speed = speed.clamp(SPEEDS[0], SPEEDS[SPEEDS.len() - 1]);
        if self.mode == Mode::Live && self.speed != 1.0 {
            self.mode = Mode::Playing;
        }
    }

    /// The first call sets one end of the range, the second the other, and the third clears it.
    pub(crate) fn mark_loop(&mut self) {
        self.looped = match self.looped {
            None => Some((self.tick, None)),
            Some((other, None)) if other != self.tick => {
                self.mode = Mode::Playing;
                Some((other.min(self.tick), Some(other.max(self.tick))))
            }
            Some(_) => None,
        };
    }
}
