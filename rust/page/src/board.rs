//! Draws the island and the drawings with WebGL2.

mod batch;
mod images;
mod island;
mod lettering;
mod program;
mod shadows;
mod strokes;
mod surface;
mod texture;

use std::rc::Rc;

use app::{App, Changes, Command, Quality, panels};
use web_sys::WebGl2RenderingContext as Gl;
use words::tr;

use crate::resources::Resources;
use crate::{commands, dom};
pub use images::canvas_of;
use island::IslandRenderer;
use strokes::StrokeRenderer;
pub use surface::Surface;

/// After a browser has taken the graphics away, a new start is made this often.
const RETRY_MILLIS: f64 = 2000.0;

/// The picture under the panels.
pub struct Board {
    resources: Rc<Resources>,
    /// The canvas that was made to learn of the renderer. The low quality can draw on it.
    first_surface: Option<Surface>,
    renderers: Option<Renderers>,
    /// When to try to make the renderers again. Without WebGL2 it is never.
    retry_at: f64,
    /// Whether the user has been told, in this game, that a frame left something out.
    has_told_of_omissions: bool,
}

/// All that lives in one context of WebGL, which is made for one quality.
struct Renderers {
    surface: Surface,
    quality: Quality,
    island: IslandRenderer,
    strokes: StrokeRenderer,
}

impl Board {
    /// Takes the first canvas, which a browser with no WebGL2 has not given.
    pub fn new(surface: Option<Surface>, resources: Rc<Resources>) -> Self {
        let mut retry_at = 0.0;
        if surface.is_none() {
            show_trouble(Some(&tr!("no-webgl")));
            retry_at = f64::INFINITY;
        }
        Self {
            resources,
            first_surface: surface,
            renderers: None,
            retry_at,
            has_told_of_omissions: false,
        }
    }

    /// Draws the app's picture, if it has changed.
    pub fn show(&mut self, app: &App, mut changes: Changes) {
        if self.renew_renderers(app.quality()) {
            changes = Changes::all();
        }
        let Some(renderers) = &mut self.renderers else {
            return;
        };
        if changes.contains(Changes::GAME) {
            self.has_told_of_omissions = false;
            renderers.strokes.forget_game();
        }
        let has_new_light = renderers.island.update(app, changes);
        let has_new_images = renderers.strokes.take_in_images();
        let is_resized = renderers.surface.fit_to_page();
        let seen = Changes::GAME | Changes::VIEW | Changes::TILES | Changes::TINT;
        if !(changes.intersects(seen) || has_new_light || has_new_images || is_resized) {
            return;
        }

        let canvas = app.lay_out_drawings();
        if canvas.is_incomplete() && !self.has_told_of_omissions {
            self.has_told_of_omissions = true;
            commands::send(Command::Notify(panels::too_much_to_draw()));
        }
        let surface = &renderers.surface;
        // A grid game is flat and covers the window.
        if app.game().is_some() && !app.shows_zappy() {
            surface.clear(self.resources.assets.grid_backdrop.into());
        } else {
            renderers.island.draw(surface, app, &canvas.on_ground);
        }
        renderers
            .strokes
            .draw(app, &canvas.strokes, surface.pixel_ratio(app));
    }

    /// Makes the renderers, if there are none that work at this quality. Returns whether it did.
    fn renew_renderers(&mut self, quality: Quality) -> bool {
        if let Some(renderers) = &self.renderers {
            if renderers.quality != quality {
                self.retry_at = 0.0;
            } else if !renderers.surface.gl.is_context_lost() {
                return false;
            }
        }
        if dom::now() < self.retry_at {
            return false;
        }
        self.retry_at = dom::now() + RETRY_MILLIS;
        self.renderers = None;
        let renderers = self.make_renderers(quality);
        show_trouble(renderers.as_ref().err().map(String::as_str));
        self.renderers = renderers.ok();
        self.renderers.is_some()
    }

    fn make_renderers(&mut self, quality: Quality) -> Result<Renderers, String> {
        let first_surface = self.first_surface.take();
        // Only a new canvas can be given anti-aliasing.
        let surface = match quality {
            Quality::Low => first_surface.or_else(Surface::plain),
            Quality::High => Surface::smooth(),
        };
        let surface = surface.ok_or_else(|| tr!("no-webgl"))?;
        let gl: &Gl = &surface.gl;
        let explain = |cause: String| tr!("board-not-drawn", cause = cause);
        let island = IslandRenderer::new(gl, &self.resources, quality).map_err(explain)?;
        let strokes = StrokeRenderer::new(gl, &self.resources).map_err(explain)?;
        dom::append(&dom::by_id("board"), &surface.canvas);
        Ok(Renderers {
            surface,
            quality,
            island,
            strokes,
        })
    }
}

fn show_trouble(words: Option<&str>) {
    dom::show_text(&dom::by_id("board-trouble"), words);
}
