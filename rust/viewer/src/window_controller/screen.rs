//! How large a window suits a screen.

use godot::classes::{DisplayServer, Window};
use godot::prelude::*;

const SMALLEST_WINDOW: Vector2i = Vector2i::new(640, 375);
/// The shorter side of the screen that the project's window size is meant for, in pixels.
const USUAL_SHORTER_SIDE: f32 = 1080.0;
/// A screen counts as dense from this many times the usual pixels.
const DENSE_FROM: f32 = 1.25;

/// The screen that a window is on.
pub struct Screen {
    /// Its whole size, in pixels.
    pub size: Vector2i,
    /// Where the window's contents can lie, clear of the desktop's bars and with room for the title bar.
    pub room: Rect2i,
}

impl Screen {
    /// Measures the screen that holds the main window.
    pub fn of(window: &Gd<Window>) -> Self {
        let display = DisplayServer::singleton();
        let usable = display.screen_get_usable_rect();
        let border = window.get_size_with_decorations() - window.get_size();
        let top_left_border = window.get_position() - window.get_position_with_decorations();
        Self {
            size: display.screen_get_size(),
            room: Rect2i::new(usable.position + top_left_border, usable.size - border),
        }
    }

    /// Guesses how much denser than usual the pixels are, since X11 does not tell.
    pub fn density(&self) -> f32 {
        // Turning a screen upright does not make it denser, so its shorter side decides.
        let density = self.size.x.min(self.size.y) as f32 / USUAL_SHORTER_SIDE;
        if density > DENSE_FROM { density } else { 1.0 }
    }

    /// Enlarges a window's usual size for a dense screen, and cuts it down to what fits.
    pub fn window_size(&self, usual: Vector2i) -> Vector2i {
        let enlarged = usual.to_vector2() * self.density();
        self.cut_to_fit(enlarged.to_vector2i())
    }

    /// Gives the size below which the user cannot shrink the window.
    pub fn smallest_window(&self) -> Vector2i {
        self.cut_to_fit(SMALLEST_WINDOW)
    }

    /// Cuts a size down to what fits on the screen.
    pub fn cut_to_fit(&self, size: Vector2i) -> Vector2i {
        // Some desktops tell no usable area.
        if !self.room.has_area() {
            return size;
        }
        size.coord_min(self.room.size)
    }
}
