//! Draws the texts of renderables.

use geometry::Text;
use godot::classes::{Font, RenderingServer};
use godot::prelude::*;

use crate::convert::{color, text, vector2};

/// How far the baseline lies below the middle of a text, as a share of the size of its font.
const BASELINE: f32 = 0.36;

/// Up to this size, a text is drawn with a font of exactly its size, which keeps it sharp.
const LARGEST_EXACT_SIZE: i32 = 40;

/// A larger text is drawn at one of these sizes and then scaled. The engine keeps pictures of the
/// letters for every size that it has ever drawn, so a zoom through hundreds would fill the memory.
const LARGE_SIZES: [i32; 6] = [52, 68, 90, 128, 180, 256];

/// Draws texts into one canvas item.
pub(super) struct Lettering {
    pub item: Rid,
    pub font: Gd<Font>,
    pub is_outlined: bool,
    pub outline_color: Color,
}

impl Lettering {
    /// Draws one line of text around its centre, and leaves the canvas item untransformed.
    pub fn draw(&self, line: &Text) {
        let center = vector2(line.center);
        let size = line.pixels as i32;
        if size <= LARGEST_EXACT_SIZE {
            self.draw_at(center, size, line);
            return;
        }
        let largest = LARGE_SIZES[LARGE_SIZES.len() - 1];
        let size = LARGE_SIZES
            .into_iter()
            .find(|large| *large >= size)
            .unwrap_or(largest);
        let scale = Vector2::splat(line.pixels / size as f32);
        let scaled = Transform2D::IDENTITY.scaled(scale).translated(center);

        let mut server = RenderingServer::singleton();
        server.canvas_item_add_set_transform(self.item, scaled);
        self.draw_at(Vector2::ZERO, size, line);
        server.canvas_item_add_set_transform(self.item, Transform2D::IDENTITY);
    }

    fn draw_at(&self, center: Vector2, size: i32, line: &Text) {
        let words = text(&line.words);
        let width = self
            .font
            .get_string_size_ex(&words)
            .font_size(size)
            .done()
            .x;
        let start = (center + Vector2::new(-width / 2.0, size as f32 * BASELINE)).round();
        if self.is_outlined {
            self.font
                .draw_string_outline_ex(self.item, start, &words)
                .font_size(size)
                .size(Text::OUTLINE_PIXELS as i32)
                .modulate(self.outline_color)
                .done();
        }
        self.font
            .draw_string_ex(self.item, start, &words)
            .font_size(size)
            .modulate(color(line.color))
            .done();
    }
}
