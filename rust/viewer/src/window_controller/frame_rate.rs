//! How often the engine runs a frame: quickly while things move, and seldom while nothing does.

use app::App;
use godot::classes::{Engine, Os, Window};
use godot::prelude::*;

use super::is_headless;

// The least time that a frame takes, in microseconds. The first input after a rest waits for up to one frame.
const MOVING_FRAME: i32 = 4_000;
const MOVING_FRAME_WITHOUT_GPU: i32 = 16_600;
const SHORT_REST_FRAME: i32 = 40_000;
const LONG_REST_FRAME: i32 = 100_000;
const BACKGROUND_FRAME: i32 = 200_000;

const SECONDS_BEFORE_SHORT_REST: f64 = 0.6;
const SECONDS_BEFORE_LONG_REST: f64 = 4.0;
/// Asking whether the window is hidden costs a round trip to the display server.
const SECONDS_BETWEEN_CHECKS: f64 = 0.15;
/// The most frames a second while a server sends faster than it can be shown line by line.
const FLOOD_FPS: i32 = 500;
/// The engine's value for a frame rate without a limit.
const UNLIMITED_FPS: i32 = 0;

/// Tells the engine how long to wait between frames.
pub struct FrameRate {
    /// The length of a frame while things move. It is `None` for `render`, which never waits.
    moving_frame: Option<i32>,
    /// The limit that the engine was started with.
    usual_fps: i32,
    is_flooded: bool,
    seconds_still: f64,
    seconds_unchecked: f64,
    is_window_hidden: bool,
}

impl FrameRate {
    /// Picks the frame rate that suits the renderer and the job.
    pub fn new(app: &App) -> Self {
        let moving_frame = if app.is_rendering() {
            Os::singleton().set_low_processor_usage_mode(false);
            None
        } else if app.has_software_renderer() {
            Some(MOVING_FRAME_WITHOUT_GPU)
        } else {
            Some(MOVING_FRAME)
        };
        Self {
            moving_frame,
            usual_fps: Engine::singleton().get_max_fps(),
            is_flooded: false,
            seconds_still: 0.0,
            seconds_unchecked: 0.0,
            is_window_hidden: false,
        }
    }

    /// Ends a rest, because something has moved.
    pub fn wake(&mut self) {
        self.seconds_still = 0.0;
    }

    /// Says whether the window was minimised when things last moved.
    pub fn is_window_hidden(&self) -> bool {
        self.is_window_hidden
    }

    /// Caps the frame rate during a flood, so that the threads that read and record keep the cores.
    pub fn limit(&mut self, is_flooded: bool) {
        if self.is_flooded == is_flooded {
            return;
        }
        self.is_flooded = is_flooded;
        let is_usually_faster = self.usual_fps == UNLIMITED_FPS || self.usual_fps > FLOOD_FPS;
        if is_flooded && is_usually_faster {
            Engine::singleton().set_max_fps(FLOOD_FPS);
        } else {
            Engine::singleton().set_max_fps(self.usual_fps);
        }
    }

    /// Lets `seconds` pass, and sets the wait before the next frame.
    pub fn pace(&mut self, seconds: f64, window: &Gd<Window>) {
        if self.is_flooded {
            // A script may have lifted the cap. The threads that read and record still go first on a shared core.
            std::thread::yield_now();
        }
        self.seconds_still += seconds;
        self.seconds_unchecked += seconds;
        if !self.is_resting() && self.seconds_unchecked >= SECONDS_BETWEEN_CHECKS {
            self.seconds_unchecked = 0.0;
            self.is_window_hidden = !window.can_draw() && !is_headless();
        }
        Os::singleton().set_low_processor_usage_mode_sleep_usec(self.frame_length(window));
    }

    fn is_resting(&self) -> bool {
        self.seconds_still >= SECONDS_BEFORE_SHORT_REST
    }

    fn frame_length(&self, window: &Gd<Window>) -> i32 {
        let Some(moving_frame) = self.moving_frame else {
            return 0;
        };
        let is_in_background = if self.is_resting() {
            !window.has_focus()
        } else {
            self.is_window_hidden
        };
        if is_in_background {
            BACKGROUND_FRAME
        } else if !self.is_resting() {
            moving_frame
        } else if self.seconds_still < SECONDS_BEFORE_LONG_REST {
            SHORT_REST_FRAME
        } else {
            LONG_REST_FRAME
        }
    }
}
