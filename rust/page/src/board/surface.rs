//! The canvas on which the board is drawn.

use app::App;
use geometry::{Color, Vec2};
use wasm_bindgen::JsCast;
use web_sys::{
    HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlContextAttributes, WebglLoseContext,
};

use crate::dom;

/// What the extension `WEBGL_debug_renderer_info` calls the renderer's true name.
const UNMASKED_RENDERER: u32 = 0x9246;

/// More pixels than this along one of the page's cost much and show little.
const MOST_PIXEL_RATIO: f64 = 2.0;

/// As in the engine, depth runs backwards: what is near has the greater value.
pub const FARTHEST_DEPTH: f32 = 0.0;

/// A canvas with its context. Dropping it takes it off the page.
pub struct Surface {
    pub canvas: HtmlCanvasElement,
    pub gl: Gl,
    is_software: bool,
}

impl Surface {
    /// Makes a canvas with no anti-aliasing, unless the browser has no WebGL2.
    pub fn plain() -> Option<Self> {
        let attributes = WebGlContextAttributes::new();
        attributes.set_antialias(false);
        Self::new(&attributes)
    }

    /// Makes a canvas with anti-aliasing, unless the browser has no WebGL2.
    pub fn smooth() -> Option<Self> {
        Self::new(&WebGlContextAttributes::new())
    }

    fn new(attributes: &WebGlContextAttributes) -> Option<Self> {
        attributes.set_alpha(false);
        let canvas: HtmlCanvasElement = dom::create("canvas");
        let context = canvas.get_context_with_context_options("webgl2", attributes);
        let gl: Gl = context.ok()??.unchecked_into();
        gl.front_face(Gl::CW);
        gl.depth_func(Gl::GEQUAL);
        gl.clear_depth(FARTHEST_DEPTH);
        gl.blend_func(Gl::SRC_ALPHA, Gl::ONE_MINUS_SRC_ALPHA);
        let name = renderer_name(&gl).unwrap_or_default();
        Some(Self {
            canvas,
            gl,
            is_software: app::shading::is_software_renderer(&name),
        })
    }

    /// Returns whether the processor does the drawing, for want of a GPU.
    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Gives the canvas as many pixels as its place on the screen has. Returns whether it had others.
    pub fn fit_to_page(&self) -> bool {
        let most_ratio = if self.is_software {
            1.0
        } else {
            MOST_PIXEL_RATIO
        };
        let ratio = dom::window().device_pixel_ratio().min(most_ratio) as f32;
        let size = (dom::area_of(&self.canvas).size() * ratio)
            .round()
            .max(Vec2::ONE)
            .as_uvec2();
        if size.x == self.canvas.width() && size.y == self.canvas.height() {
            return false;
        }
        self.canvas.set_width(size.x);
        self.canvas.set_height(size.y);
        true
    }

    /// Returns how many of the canvas's pixels make one of the camera's.
    pub fn pixel_ratio(&self, app: &App) -> f32 {
        self.canvas.width() as f32 / app.camera().screen().size().x
    }

    /// Begins a picture, by filling the canvas with a colour.
    pub fn clear(&self, color: Color) {
        let gl = &self.gl;
        gl.bind_framebuffer(Gl::FRAMEBUFFER, None);
        gl.viewport(0, 0, gl.drawing_buffer_width(), gl.drawing_buffer_height());
        gl.depth_mask(true);
        gl.clear_color(color.x, color.y, color.z, color.w);
        gl.clear(Gl::COLOR_BUFFER_BIT | Gl::DEPTH_BUFFER_BIT);
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.canvas.remove();
        // A browser allows only a few contexts, and would keep this one until it next tidies up.
        if let Ok(Some(extension)) = self.gl.get_extension("WEBGL_lose_context") {
            extension
                .unchecked_into::<WebglLoseContext>()
                .lose_context();
        }
    }
}

fn renderer_name(gl: &Gl) -> Option<String> {
    gl.get_extension("WEBGL_debug_renderer_info").ok()??;
    gl.get_parameter(UNMASKED_RENDERER).ok()?.as_string()
}
