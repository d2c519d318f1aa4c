use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use app::{App, Changes, Command, Request};
use godot::classes::window::Mode;
use godot::classes::{DisplayServer, Engine, Os, Window};
use godot::prelude::*;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::commands;
use crate::convert::{text, vec2};
use crate::frame::Frame;

const SMALLEST_WINDOW: Vector2i = Vector2i::new(640, 375);
/// The screen that the project's window size is meant for.
const PLAIN_SCREEN_HEIGHT: f32 = 1080.0;
/// Microseconds a frame: while things move, the same without a GPU, and minimised or at rest in the background.
const BUSY_FRAME: i32 = 4_000;
const SOFTWARE_FRAME: i32 = 16_600;
const HIDDEN_FRAME: i32 = 200_000;
/// After so many still seconds, so many microseconds a frame. The first input waits for up to one of them.
const RESTS: [(f64, i32); 2] = [(0.6, 40_000), (4.0, 100_000)];
const CHECK_EVERY: f64 = 0.15;

/// Looks after the window: its scale and mode, dropped files, Ctrl-C, and resting when nothing moves.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct WindowKeeper {
    #[init(val = OnReady::from_base_fn(|node| node.get_window().expect("a node in the tree has a window")))]
    window: OnReady<Gd<Window>>,
    interrupted: Arc<AtomicBool>,
    size: Vector2i,
    /// X11 tells no scale, so it is guessed from the screen's height.
    density: f32,
    fullscreen: bool,
    #[init(val = BUSY_FRAME)]
    busy_frame: i32,
    still_for: f64,
    is_hidden: bool,
    unchecked_for: f64,
    base: Base<Node>,
}

#[godot_api]
impl INode for WindowKeeper {
    fn ready(&mut self) {
        self.suit_screen();
        for signal in [SIGINT, SIGTERM] {
            // The first lets the recording finish. A second ends the process on the spot.
            let registered = signal_hook::flag::register_conditional_default(
                signal,
                Arc::clone(&self.interrupted),
            );
            if let Err(error) = registered
                .and_then(|_| signal_hook::flag::register(signal, Arc::clone(&self.interrupted)))
            {
                godot_warn!("Ctrl-C will cut the recording short: {error}");
            }
        }
        self.window.signals().files_dropped().connect(|paths| {
            paths.get(0).into_iter().for_each(|path| {
                commands::send(Command::Open {
                    path: path.to_string().into(),
                    game: None,
                })
            });
        });
    }

    fn input(&mut self, _event: Gd<godot::classes::InputEvent>) {
        self.still_for = 0.0;
    }

    fn process(&mut self, delta: f64) {
        if self.interrupted.load(Ordering::Relaxed) {
            self.base().get_tree().quit();
        }
        if std::mem::replace(&mut self.size, self.window.get_size()) != self.size {
            commands::send(Command::Refresh);
        }
        (self.still_for, self.unchecked_for) = (self.still_for + delta, self.unchecked_for + delta);
        let rest = RESTS
            .into_iter()
            .rfind(|(after, _)| self.still_for >= *after)
            .map(|(_, frame)| frame);
        // Asking costs a round trip to the display server.
        if rest.is_none() && self.unchecked_for >= CHECK_EVERY {
            self.unchecked_for = 0.0;
            self.is_hidden =
                !self.window.can_draw() && DisplayServer::singleton().get_name() != "headless";
        }
        Os::singleton().set_low_processor_usage_mode_sleep_usec(match rest {
            _ if self.busy_frame == 0 => 0,
            Some(_) if !self.window.has_focus() => HIDDEN_FRAME,
            Some(frame) => frame,
            None if self.is_hidden => HIDDEN_FRAME,
            None => self.busy_frame,
        });
    }
}

#[godot_api]
impl WindowKeeper {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        let frame = frame.bind();
        if frame.changes.contains(Changes::PICTURE) {
            self.still_for = 0.0;
        }
        if frame.changes.contains(Changes::PANELS) {
            self.fit(&frame.app());
        }
        for request in &frame.requests {
            match request {
                Request::Quit => self.base().get_tree().quit(),
                Request::Copy(copied) => DisplayServer::singleton().clipboard_set(&text(copied)),
                _ => {}
            }
        }
    }
}

impl WindowKeeper {
    /// The project's window size would be a postcard on a dense screen.
    fn suit_screen(&mut self) {
        let density = DisplayServer::singleton().screen_get_size().y as f32 / PLAIN_SCREEN_HEIGHT;
        if density > 1.25 && !std::env::args_os().any(|word| word == "--resolution") {
            self.density = density;
            let size = self.window.get_size().to_vector2() * density;
            self.window.set_size(size.to_vector2i());
            self.window.move_to_center();
        }
    }

    fn fit(&mut self, app: &App) {
        let scale = app.interface_scale(
            vec2(self.window.get_size().to_vector2()),
            DisplayServer::singleton()
                .screen_get_scale()
                .max(self.density),
        );
        if scale != self.window.get_content_scale_factor() {
            self.window.set_content_scale_factor(scale);
        }
        if std::mem::replace(&mut self.fullscreen, app.is_fullscreen()) != self.fullscreen {
            self.window.set_mode(if self.fullscreen {
                Mode::FULLSCREEN
            } else {
                Mode::WINDOWED
            });
        }
        if app.is_rendering() {
            self.busy_frame = 0;
            Os::singleton().set_low_processor_usage_mode(false);
        } else if Engine::singleton().get_process_frames() == 0 {
            self.busy_frame = if app.has_software_renderer() {
                SOFTWARE_FRAME
            } else {
                BUSY_FRAME
            };
            self.window.set_min_size(SMALLEST_WINDOW);
        }
    }
}
