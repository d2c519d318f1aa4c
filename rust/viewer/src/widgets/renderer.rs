//! Hands a control's drawing to the engine.

use app::graphics::BADGE_CELLS;
use godot::classes::text_server::{Direction, OverrunBehavior};
use godot::classes::{Control, RenderingServer, TextLine};
use godot::prelude::*;

use super::draw_list::PlacedText;
use super::{DrawList, Ink, StyledText};
use crate::commands;
use crate::convert::{text, vector2};

/// How far a line's baseline lies below its middle, in font sizes.
const BASELINE_DROP: f32 = 0.37;
/// How far a line may reach above and below its middle, in font sizes. Every list's rows are taller.
const HALF_LINE_HEIGHT: f32 = 0.78;

/// Holds a control's drawing, and draws it when the engine asks.
#[derive(Default)]
pub struct Renderer {
    draw_list: DrawList,
    /// The control's size when the drawing was made.
    size: Vector2,
    /// Shaping is the costly part of text, so each line is kept until its words change.
    shaped: Vec<ShapedLine>,
    clips: Vec<ClippingItem>,
}

impl Renderer {
    /// Replaces the drawing, and has the control redrawn if it differs.
    pub fn show(&mut self, mut control: Gd<Control>, mut draw_list: DrawList) {
        // Each size of text has a texture of its own, so lines of one size can share a draw call.
        draw_list.texts.sort_by_key(|placed| placed.styled.size);
        self.size = control.get_size();
        if draw_list != self.draw_list {
            self.draw_list = draw_list;
            control.queue_redraw();
        }
    }

    /// Draws on the control. Its `draw` method calls this.
    ///
    /// If the control has been resized since the drawing was made, its signal `commanded` asks for a new one.
    pub fn draw(&mut self, control: &Gd<Control>, ink: &Ink) {
        if control.get_size() != self.size {
            commands::send(control, app::Command::Refresh);
        }
        let item = control.get_canvas_item();
        self.draw_triangles(item);
        self.draw_badges(item, ink);
        self.draw_texts(item, ink);
    }

    fn draw_triangles(&self, item: Rid) {
        if self.draw_list.points.is_empty() {
            return;
        }
        RenderingServer::singleton().canvas_item_add_triangle_array(
            item,
            &PackedInt32Array::new(),
            &self.draw_list.points[..].into(),
            &self.draw_list.colors[..].into(),
        );
    }

    fn draw_badges(&self, item: Rid, ink: &Ink) {
        let cell_size = ink.badges.get_size() / vector2(BADGE_CELLS);
        for badge in &self.draw_list.badges {
            let region = Rect2::new(badge.cell * cell_size, cell_size);
            ink.badges
                .draw_rect_region_ex(item, badge.rect, region)
                .modulate(badge.color)
                .done();
        }
    }

    fn draw_texts(&mut self, item: Rid, ink: &Ink) {
        self.clips.clear();
        let mut earlier = std::mem::take(&mut self.shaped);
        for placed in &self.draw_list.texts {
            let styled = &placed.styled;
            let mut shaped = match earlier.iter().position(|shaped| shaped.says(styled)) {
                Some(index) => earlier.swap_remove(index),
                None => ShapedLine::new(styled, ink),
            };
            // Stacked accents and some scripts' letters are rows tall. ASCII never is, and a clip costs a draw call.
            if styled.text.is_ascii() {
                shaped.draw(item, placed);
            } else {
                let clip = ClippingItem::new(item, placed);
                shaped.draw(clip.0, placed);
                self.clips.push(clip);
            }
            self.shaped.push(shaped);
        }
    }
}

#[cfg(feature = "engine-tests")]
impl Renderer {
    /// Lists the lines that are too long for their room.
    pub fn clipped(&self, ink: &Ink) -> Vec<String> {
        let mut clipped = Vec::new();
        for placed in &self.draw_list.texts {
            if ShapedLine::new(&placed.styled, ink).line.get_line_width() > placed.width {
                clipped.push(placed.styled.text.clone());
            }
        }
        clipped
    }

    /// Joins the words on show, from the top left.
    pub fn words(&self) -> String {
        let mut texts: Vec<_> = self.draw_list.texts.iter().collect();
        texts.sort_by_key(|placed| (placed.start.y as i32, placed.start.x as i32));
        let words: Vec<_> = texts.iter().map(|placed| &*placed.styled.text).collect();
        words.join(" | ")
    }
}

/// A line of text that the engine has turned into glyphs.
struct ShapedLine {
    text: String,
    size: i32,
    line: Gd<TextLine>,
}

impl ShapedLine {
    fn new(styled: &StyledText, ink: &Ink) -> Self {
        let mut line = TextLine::new_gd();
        line.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
        line.set_direction(Direction::LTR);
        line.add_string(&text(&styled.text), &ink.font, styled.size);
        Self {
            text: styled.text.clone(),
            size: styled.size,
            line,
        }
    }

    fn says(&self, styled: &StyledText) -> bool {
        self.text == styled.text && self.size == styled.size
    }

    fn draw(&mut self, item: Rid, placed: &PlacedText) {
        let line = &mut self.line;
        let align = placed.styled.align;
        // Setting either has the line laid out again, even when the value is the same.
        if line.get_width() != placed.width || line.get_horizontal_alignment() != align {
            line.set_width(placed.width);
            line.set_horizontal_alignment(align);
        }
        let baseline = placed.start.y + self.size as f32 * BASELINE_DROP;
        let top_left = Vector2::new(placed.start.x, baseline - line.get_line_ascent());
        line.draw_ex(item, top_left.round())
            .color(placed.styled.color)
            .done();
    }
}

/// A canvas item that shows only what is drawn within one line's room.
struct ClippingItem(Rid);

impl ClippingItem {
    fn new(parent: Rid, placed: &PlacedText) -> Self {
        let reach = (placed.styled.size as f32 * HALF_LINE_HEIGHT).round();
        let room = Rect2::new(
            placed.start - Vector2::new(0.0, reach),
            Vector2::new(placed.width, 2.0 * reach),
        );
        let mut server = RenderingServer::singleton();
        let item = server.canvas_item_create();
        server.canvas_item_set_parent(item, parent);
        server
            .canvas_item_set_custom_rect_ex(item, true)
            .rect(room)
            .done();
        server.canvas_item_set_clip(item, true);
        Self(item)
    }
}

impl Drop for ClippingItem {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
