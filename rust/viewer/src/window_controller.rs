//! The window: its size and mode, how often it is drawn, and how it gets along with the desktop.

mod frame_rate;
mod screen;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use app::{App, Command};
use godot::classes::window::Mode;
use godot::classes::{DisplayServer, InputEvent, Window};
use godot::prelude::*;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::commands::ZappyCommand;
use crate::convert::vec2;
use crate::view::View;
use frame_rate::FrameRate;
pub use screen::Screen;

/// Sets the window's size, scale, mode and frame rate. It also handles dropped files, Ctrl-C and the screen saver.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct WindowController {
    #[init(val = OnReady::from_base_fn(|node| node.get_window().expect("a node in the tree has a window")))]
    window: OnReady<Gd<Window>>,
    interrupted: Arc<AtomicBool>,
    size: Vector2i,
    /// How much denser than usual the screen's pixels are taken to be.
    density: f32,
    /// The interface's scale, as the app was last told it.
    told_scale: f32,
    is_fullscreen: bool,
    /// This is `None` until the first frame has told what the window is for.
    frame_rate: Option<FrameRate>,
    /// Whether a live grid game waits for input, which a resting window would pass on late.
    is_played: bool,
    wants_screen_on: bool,
    /// Whether the desktop has been asked to hold its screen saver back.
    pub blocks_screen_saver: bool,
    base: Base<Node>,
}

#[godot_api]
impl INode for WindowController {
    fn ready(&mut self) {
        for signal in [SIGINT, SIGTERM] {
            if let Err(error) = self.catch(signal) {
                godot_warn!("Ctrl-C will cut the recording short: {error}");
            }
        }
        let window = self.window.clone();
        window
            .signals()
            .files_dropped()
            .connect_other(self, Self::open_first);
    }

    fn input(&mut self, _event: Gd<InputEvent>) {
        if let Some(frame_rate) = &mut self.frame_rate {
            frame_rate.wake();
        }
    }

    fn process(&mut self, delta: f64) {
        if self.interrupted.load(Ordering::Relaxed) {
            self.base().get_tree().quit();
        }
        if self.size != self.window.get_size() {
            self.size = self.window.get_size();
            self.signals()
                .resized()
                .emit(&ZappyCommand::of(Command::Refresh));
        }
        let scale = self.window.get_content_scale_factor();
        if scale != self.told_scale {
            self.told_scale = scale;
            self.signals()
                .resized()
                .emit(&ZappyCommand::of(Command::ScreenScale(scale)));
        }
        let Some(frame_rate) = &mut self.frame_rate else {
            return;
        };
        if self.is_played {
            frame_rate.wake();
        }
        frame_rate.pace(delta, &self.window);
        let is_watched = self.wants_screen_on && !frame_rate.is_window_hidden();
        self.block_screen_saver(is_watched);
    }

    fn exit_tree(&mut self) {
        self.block_screen_saver(false);
    }
}

#[godot_api]
impl WindowController {
    /// The user has dropped a file on the window.
    #[signal]
    fn file_dropped(command: Gd<ZappyCommand>);

    /// The window has another size, or its interface another scale.
    #[signal]
    fn resized(command: Gd<ZappyCommand>);

    /// The window follows the app at the pace of the panels, which is quick enough for its scale and its mode.
    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if self.frame_rate.is_none() {
            if !app.is_rendering() {
                self.suit_screen();
            }
            self.frame_rate = Some(FrameRate::new(&app));
        }
        self.apply_scale(&app);
        self.apply_mode(&app);
        self.is_played = app.is_played();
        self.wants_screen_on = app.is_presenting() || is_playing(&app);
    }

    #[func]
    fn _on_frame_ready(&mut self, view: View) {
        if let Some(frame_rate) = &mut self.frame_rate {
            frame_rate.limit(
                view.app()
                    .playback()
                    .is_some_and(history::Playback::is_flooded),
            );
        }
    }

    #[func]
    fn _on_picture_changed(&mut self, _view: View) {
        if let Some(frame_rate) = &mut self.frame_rate {
            frame_rate.wake();
        }
    }

    /// A window that fills the screen stays as it is, since the user has chosen that.
    #[func]
    fn _on_resize_requested(&mut self, pixels: Vector2) {
        if is_headless() || self.window.get_mode() != Mode::WINDOWED {
            return;
        }
        let screen = Screen::of(&self.window);
        let wanted = pixels
            .round()
            .to_vector2i()
            .coord_max(screen.smallest_window());
        self.center_at_size(&screen, screen.cut_to_fit(wanted));
    }

    #[func]
    fn _on_text_copied(&self, text: GString) {
        DisplayServer::singleton().clipboard_set(&text);
    }

    #[func]
    fn _on_quit_requested(&self) {
        self.base().get_tree().quit();
    }
}

impl WindowController {
    fn open_first(&mut self, paths: PackedStringArray) {
        if let Some(path) = paths.get(0) {
            let command = ZappyCommand::of(Command::Open {
                path: path.to_string().into(),
                game: None,
            });
            self.signals().file_dropped().emit(&command);
        }
    }

    /// Makes a first signal quit in good order, which lets the recording finish, and a second end the process at once.
    fn catch(&self, signal: i32) -> std::io::Result<()> {
        signal_hook::flag::register_conditional_default(signal, Arc::clone(&self.interrupted))?;
        signal_hook::flag::register(signal, Arc::clone(&self.interrupted))?;
        Ok(())
    }

    fn suit_screen(&mut self) {
        if is_headless() {
            return;
        }
        let screen = Screen::of(&self.window);
        self.window.set_min_size(screen.smallest_window());
        let is_size_chosen = std::env::args_os().any(|word| word == "--resolution");
        if is_size_chosen {
            return;
        }
        self.density = screen.density();
        self.center_at_size(&screen, screen.window_size(self.window.get_size()));
    }

    fn center_at_size(&mut self, screen: &Screen, size: Vector2i) {
        if size != self.window.get_size() {
            self.window.set_size(size);
            self.window.set_position(screen.room.center() - size / 2);
        }
    }

    fn apply_scale(&mut self, app: &App) {
        let size = vec2(self.window.get_size().to_vector2());
        let display_scale = DisplayServer::singleton().screen_get_scale();
        let scale = app.interface_scale(size, display_scale.max(self.density));
        if scale != self.window.get_content_scale_factor() {
            self.window.set_content_scale_factor(scale);
        }
    }

    fn apply_mode(&mut self, app: &App) {
        if self.is_fullscreen == app.is_fullscreen() {
            return;
        }
        self.is_fullscreen = app.is_fullscreen();
        if self.is_fullscreen {
            self.window.set_mode(Mode::FULLSCREEN);
        } else {
            self.window.set_mode(Mode::WINDOWED);
        }
    }

    fn block_screen_saver(&mut self, block: bool) {
        if self.blocks_screen_saver == block {
            return;
        }
        self.blocks_screen_saver = block;
        if !is_headless() {
            DisplayServer::singleton().screen_set_keep_on(block);
        }
    }
}

/// Says whether a game is moving on screen.
fn is_playing(app: &App) -> bool {
    let Some(playback) = app.playback() else {
        return false;
    };
    // A menu stops the playhead, and nobody watches a video being made.
    if app.menu().is_some() || app.is_rendering() {
        return false;
    }
    match playback.playhead().mode {
        history::Mode::Paused => false,
        history::Mode::Playing | history::Mode::Rewinding => true,
        // The playhead stays live after the game is won or its server is gone.
        history::Mode::Live => playback.span().live && playback.world().winner().is_none(),
    }
}

/// Says whether the engine runs with no window.
pub fn is_headless() -> bool {
    DisplayServer::singleton().get_name() == "headless"
}
