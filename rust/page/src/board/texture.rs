//! A picture in the memory of the GPU.

use glam::UVec2;
use web_sys::{HtmlCanvasElement, WebGl2RenderingContext as Gl, WebGlTexture};

/// How a texture is read between its pixels.
#[derive(Clone, Copy)]
pub enum Filter {
    /// The nearest pixel is taken.
    Nearest,
    /// The four nearest are blended.
    Linear,
    /// The same, from smaller copies where the picture is drawn small.
    Mipmaps,
}

/// A texture. Dropping it frees its memory.
///
/// Filling one fails only if the context is lost, and then the whole board is made again.
pub struct Texture {
    gl: Gl,
    pub handle: Option<WebGlTexture>,
}

impl Texture {
    /// Makes a texture with no pixels yet, and leaves it bound.
    pub fn new(gl: &Gl, filter: Filter) -> Self {
        let texture = Self {
            gl: gl.clone(),
            handle: gl.create_texture(),
        };
        texture.bind_to_unit(0);
        let [shrinking, enlarging] = match filter {
            Filter::Nearest => [Gl::NEAREST, Gl::NEAREST],
            Filter::Linear => [Gl::LINEAR, Gl::LINEAR],
            Filter::Mipmaps => [Gl::LINEAR_MIPMAP_LINEAR, Gl::LINEAR],
        };
        let set = |name, value: u32| gl.tex_parameteri(Gl::TEXTURE_2D, name, value as i32);
        set(Gl::TEXTURE_MIN_FILTER, shrinking);
        set(Gl::TEXTURE_MAG_FILTER, enlarging);
        set(Gl::TEXTURE_WRAP_S, Gl::CLAMP_TO_EDGE);
        set(Gl::TEXTURE_WRAP_T, Gl::CLAMP_TO_EDGE);
        texture
    }

    /// Makes a texture of what a canvas shows.
    pub fn of_canvas(gl: &Gl, canvas: &HtmlCanvasElement, filter: Filter) -> Self {
        let texture = Self::new(gl, filter);
        let _ = gl.tex_image_2d_with_u32_and_u32_and_html_canvas_element(
            Gl::TEXTURE_2D,
            0,
            Gl::RGBA8 as i32,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            canvas,
        );
        if let Filter::Mipmaps = filter {
            gl.generate_mipmap(Gl::TEXTURE_2D);
        }
        texture
    }

    /// Makes a texture of pixels that each have red, green, blue and opacity, row by row.
    pub fn of_pixels(gl: &Gl, size: UVec2, pixels: &[[u8; 4]]) -> Self {
        let texture = Self::new(gl, Filter::Nearest);
        let _ = gl.tex_image_2d_with_i32_and_i32_and_i32_and_format_and_type_and_opt_u8_array(
            Gl::TEXTURE_2D,
            0,
            Gl::RGBA8 as i32,
            size.x as i32,
            size.y as i32,
            0,
            Gl::RGBA,
            Gl::UNSIGNED_BYTE,
            Some(pixels.as_flattened()),
        );
        texture
    }

    /// Makes a texture of one number for each pixel, row by row.
    pub fn of_heights(gl: &Gl, size: UVec2, heights: &[f32]) -> Self {
        let texture = Self::new(gl, Filter::Linear);
        let _ = gl
            .tex_image_2d_with_i32_and_i32_and_i32_and_format_and_type_and_opt_array_buffer_view(
                Gl::TEXTURE_2D,
                0,
                // WebGL2 blends between half floats, but not between full ones.
                Gl::R16F as i32,
                size.x as i32,
                size.y as i32,
                0,
                Gl::RED,
                Gl::FLOAT,
                Some(&js_sys::Float32Array::from(heights)),
            );
        texture
    }

    /// Has the sampler of a unit read this texture.
    pub fn bind_to_unit(&self, unit: u32) {
        self.gl.active_texture(Gl::TEXTURE0 + unit);
        self.gl.bind_texture(Gl::TEXTURE_2D, self.handle.as_ref());
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.gl.delete_texture(self.handle.as_ref());
    }
}
