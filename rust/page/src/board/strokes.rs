//! Draws what lies flat on the screen: the bots' texts, and the whole of a grid game.

use app::App;
use geometry::{Color, Rect, Stroke, Text, Triangles, Vec2};
use glam::UVec2;
use page_assets::{Culling, Shader};
use web_sys::{WebGl2RenderingContext as Gl, WebGlBuffer, WebGlVertexArrayObject};

use super::batch::{Corner, describe_corners};
use super::images::Images;
use super::lettering::Lettering;
use super::program::Program;
use super::texture::Texture;
use crate::resources::Resources;

/// The places in [`Rect::corners`] that make a rectangle of two triangles.
const TWO_TRIANGLES: [usize; 6] = [0, 1, 2, 0, 2, 3];

/// Draws [`Stroke`]s over whatever the canvas holds.
pub struct StrokeRenderer {
    gl: Gl,
    program: Program,
    layout: Option<WebGlVertexArrayObject>,
    buffer: Option<WebGlBuffer>,
    /// The picture of a shape that has none.
    white: Texture,
    images: Images,
    lettering: Lettering,
}

impl StrokeRenderer {
    /// Compiles its shader. The error is the compiler's.
    pub fn new(gl: &Gl, resources: &Resources) -> Result<Self, String> {
        let shader = Shader {
            vertex: include_str!("../../../../web/shaders/flat.vert").to_owned(),
            fragment: include_str!("../../../../web/shaders/flat.frag").to_owned(),
            culling: Culling::Disabled,
            is_transparent: true,
            tests_depth: false,
        };
        let layout = gl.create_vertex_array();
        let buffer = gl.create_buffer();
        gl.bind_vertex_array(layout.as_ref());
        describe_corners(gl, buffer.as_ref());
        Ok(Self {
            gl: gl.clone(),
            program: Program::new(gl, &shader)?,
            layout,
            buffer,
            white: Texture::of_pixels(gl, UVec2::ONE, &[[u8::MAX; 4]]),
            images: Images::new(gl, &resources.images["missing"]),
            lettering: Lettering::new(gl, resources.assets.text_outline.into()),
        })
    }

    /// Lets go of the images of the last game.
    pub fn forget_game(&mut self) {
        self.images.clear();
    }

    /// Uploads the images that the browser has finished decoding. Returns whether there were any.
    pub fn take_in_images(&mut self) -> bool {
        self.images.take_in_decoded()
    }

    /// Draws from the bottom up. `pixel_ratio` is how many of the canvas's pixels make one of the camera's.
    pub fn draw(&mut self, app: &App, strokes: &[Stroke], pixel_ratio: f32) {
        let screen_size = app.camera().screen().size().to_array();
        self.program.select(|_| Some(&screen_size), |_| None);
        self.gl.bind_vertex_array(self.layout.as_ref());
        self.gl.bind_buffer(Gl::ARRAY_BUFFER, self.buffer.as_ref());
        // A bot's text must be legible on any ground. A grid game chooses its own colours.
        self.lettering.begin_frame(app.shows_zappy(), pixel_ratio);

        for stroke in strokes {
            let corners = match stroke {
                Stroke::Triangles(triangles) => self.prepare_triangles(app, triangles),
                Stroke::Text(text) => self.prepare_text(text),
            };
            let bytes = bytemuck::cast_slice(&corners);
            self.gl
                .buffer_data_with_u8_array(Gl::ARRAY_BUFFER, bytes, Gl::STREAM_DRAW);
            self.gl.draw_arrays(Gl::TRIANGLES, 0, corners.len() as i32);
        }
    }

    /// Binds the triangles' picture, and returns their corners.
    fn prepare_triangles(&mut self, app: &App, triangles: &Triangles) -> Vec<Corner> {
        let picture = match &triangles.image {
            Some(name) => self.images.get(app, name),
            None => Some(&self.white),
        };
        // An image that is still being decoded shows in a later frame.
        let Some(picture) = picture else {
            return Vec::new();
        };
        picture.bind_to_unit(0);
        let mut corners = Vec::new();
        for (index, point) in triangles.points.iter().enumerate() {
            let uv = triangles.uvs.get(index).copied().unwrap_or_default();
            corners.push(corner(*point, uv, triangles.colors[index]));
        }
        corners
    }

    /// Binds the picture of a text, and returns the corners of its rectangle.
    fn prepare_text(&mut self, text: &Text) -> Vec<Corner> {
        let points = self.lettering.bind(text).corners();
        let uvs = Rect::from_size(Vec2::ONE).corners();
        TWO_TRIANGLES
            .map(|index| corner(points[index], uvs[index], text.color))
            .into()
    }
}

fn corner(point: Vec2, uv: Vec2, color: Color) -> Corner {
    Corner {
        position: point.extend(0.0).into(),
        normal: [0.0; 3],
        uv: uv.into(),
        color: color.into(),
    }
}
