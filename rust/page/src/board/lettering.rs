//! Turns the texts of drawings into pictures, and keeps each for as long as it is drawn.

use std::collections::HashMap;

use geometry::{Color, Rect, Text, Vec2};
use web_sys::WebGl2RenderingContext as Gl;

use super::texture::{Filter, Texture};
use crate::dom::{self, FlatCanvas};

/// Up to this size, a text is drawn with a font of exactly its size, which keeps it sharp. A
/// larger one is drawn at a power of two and scaled, so that a zoom does not redraw it each frame.
const LARGEST_EXACT_SIZE: u32 = 40;
const LARGEST_SIZE: u32 = 256;
/// Every GPU has room for a picture this wide.
const WIDEST_PICTURE: f32 = 2048.0;
/// The height of a picture, in font sizes.
const LINE_HEIGHT: f32 = 1.4;

/// The pictures of the texts. They are white, and are coloured as they are drawn.
pub struct Lettering {
    gl: Gl,
    canvas: FlatCanvas,
    of_this_frame: HashMap<Wording, Picture>,
    of_last_frame: HashMap<Wording, Picture>,
    /// How wide the dark outline round the letters is, in the canvas's pixels.
    outline: u32,
    outline_color: Color,
    pixel_ratio: f32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Wording {
    words: String,
    font_size: u32,
    outline: u32,
}

struct Picture {
    texture: Texture,
    /// The size at which it shows its text undistorted.
    size: Vec2,
}

impl Lettering {
    /// Starts with no picture.
    pub fn new(gl: &Gl, outline_color: Color) -> Self {
        Self {
            gl: gl.clone(),
            canvas: FlatCanvas::new(Vec2::ONE),
            of_this_frame: HashMap::new(),
            of_last_frame: HashMap::new(),
            outline: 0,
            outline_color,
            pixel_ratio: 1.0,
        }
    }

    /// Lets go of the pictures that the last frame did not draw.
    pub fn begin_frame(&mut self, is_outlined: bool, pixel_ratio: f32) {
        self.of_last_frame = std::mem::take(&mut self.of_this_frame);
        self.pixel_ratio = pixel_ratio;
        self.outline = 0;
        if is_outlined {
            self.outline = (Text::OUTLINE_PIXELS * pixel_ratio) as u32;
        }
    }

    /// Binds the picture of a text, and returns where it goes on the screen.
    pub fn bind(&mut self, text: &Text) -> Rect {
        let wanted_size = text.pixels * self.pixel_ratio;
        let mut font_size = (wanted_size.round() as u32).clamp(1, LARGEST_SIZE);
        let mut scale = self.pixel_ratio.recip();
        if font_size > LARGEST_EXACT_SIZE {
            font_size = font_size.next_power_of_two();
            scale = text.pixels / font_size as f32;
        }
        let wording = Wording {
            words: text.words.clone(),
            font_size,
            outline: self.outline,
        };
        if !self.of_this_frame.contains_key(&wording) {
            let kept = self.of_last_frame.remove(&wording);
            let picture = kept.unwrap_or_else(|| self.draw(&wording));
            self.of_this_frame.insert(wording.clone(), picture);
        }
        let picture = &self.of_this_frame[&wording];
        picture.texture.bind_to_unit(0);

        // Letters are sharpest when their pixels lie on the canvas's.
        let size = picture.size * scale;
        let min = ((text.center - size / 2.0) * self.pixel_ratio).round() / self.pixel_ratio;
        Rect {
            min,
            max: min + size,
        }
    }

    /// Drawing on a canvas fails only for numbers that are not finite, and then leaves it empty.
    fn draw(&self, wording: &Wording) -> Picture {
        let context = &self.canvas.context;
        let font = format!("600 {}px system-ui, sans-serif", wording.font_size);
        context.set_font(&font);
        let width = context
            .measure_text(&wording.words)
            .map_or(0.0, |metrics| metrics.width());
        let letters = Vec2::new(width as f32, wording.font_size as f32 * LINE_HEIGHT);
        let size = (letters + wording.outline as f32 + 2.0).ceil();

        let squeeze = (WIDEST_PICTURE / size.x).min(1.0);
        self.canvas.resize(size * Vec2::new(squeeze, 1.0));
        let _ = context.scale(squeeze.into(), 1.0);
        context.set_font(&font);
        context.set_text_align("center");
        context.set_text_baseline("middle");
        let middle = (size / 2.0).as_dvec2();
        if wording.outline > 0 {
            context.set_line_join("round");
            context.set_line_width(wording.outline.into());
            context.set_stroke_style_str(&dom::css_color(self.outline_color));
            let _ = context.stroke_text(&wording.words, middle.x, middle.y);
        }
        context.set_fill_style_str("white");
        let _ = context.fill_text(&wording.words, middle.x, middle.y);
        Picture {
            texture: Texture::of_canvas(&self.gl, &self.canvas.element, Filter::Linear),
            size,
        }
    }
}
