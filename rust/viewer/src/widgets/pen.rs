//! Hand-drawn controls. A drawing is kept as data, so one that has not changed costs no redraw, and it is
//! replayed by kind (shapes, then badges, then text), so a whole panel is a handful of draw calls.

use geometry::TeamLook;
use godot::classes::text_server::OverrunBehavior;
use godot::classes::{Control, RenderingServer, TextLine};
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use world::Resource;

use super::Ink;
use crate::commands;
use crate::convert::{color, text};

/// The badge sheet's columns and rows.
const CELLS: Vector2 = Vector2::new(8.0, 3.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Writing {
    pub text: String,
    pub size: i32,
    pub color: Color,
    pub align: HorizontalAlignment,
}

impl Writing {
    pub fn new(text: impl ToString, size: i32, color: Color) -> Self {
        Self {
            text: text.to_string(),
            size,
            color,
            align: HorizontalAlignment::LEFT,
        }
    }

    pub fn right(self) -> Self {
        Self {
            align: HorizontalAlignment::RIGHT,
            ..self
        }
    }

    pub fn centered(self) -> Self {
        Self {
            align: HorizontalAlignment::CENTER,
            ..self
        }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Pen {
    points: Vec<Vector2>,
    colors: Vec<Color>,
    badges: Vec<(Rect2, Vector2, Color)>,
    texts: Vec<(Rect2, Writing)>,
}

impl Pen {
    pub fn triangle(&mut self, corners: [Vector2; 3], color: Color) {
        self.points.extend(corners);
        self.colors.extend([color; 3]);
    }

    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        let [a, b, c, d] = [
            (x, y),
            (x + width, y),
            (x + width, y + height),
            (x, y + height),
        ]
        .map(|(x, y)| Vector2::new(x, y));
        self.triangle([a, b, c], color);
        self.triangle([a, c, d], color);
    }

    /// With its corners cut by a pixel, which at this size reads as round.
    pub fn pill(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        self.rect(x + 1.0, y, width - 2.0, 1.0, color);
        self.rect(x, y + 1.0, width, height - 2.0, color);
        self.rect(x + 1.0, y + height - 1.0, width - 2.0, 1.0, color);
    }

    pub fn line(&mut self, from: Vector2, to: Vector2, width: f32, color: Color) {
        let side = (to - from).normalized_or_zero().orthogonal() * width / 2.0;
        self.triangle([from - side, from + side, to + side], color);
        self.triangle([from - side, to + side, to - side], color);
    }

    pub fn dot(&mut self, center: Vector2, size: f32, color: Color) {
        self.badge(center, size, Vector2::new(0.0, 1.0), color);
    }

    pub fn team(&mut self, center: Vector2, size: f32, look: TeamLook, alpha: f32) {
        self.badge(
            center,
            size,
            Vector2::new(look.shape.into(), 1.0),
            color(look.color).with_alpha(alpha),
        );
    }

    /// `cell` is a column and a row of `assets/badges.svg`.
    pub fn badge(&mut self, center: Vector2, size: f32, cell: Vector2, color: Color) {
        self.badges.push((
            Rect2::new(center - Vector2::splat(size / 2.0), Vector2::splat(size)),
            cell,
            color,
        ));
    }

    pub fn model(&mut self, ink: &Ink, resource: Resource, center: Vector2, size: f32, turn: f32) {
        ink.models
            .project(resource, turn)
            .for_each(|(corners, color)| {
                self.triangle(corners.map(|it| center + it * size), color)
            });
    }

    /// Centred on `y`, and cut with an ellipsis to fit `width`.
    pub fn write(&mut self, x: f32, y: f32, width: f32, writing: Writing) {
        if !writing.text.is_empty() && width > 0.0 {
            self.texts.push((
                Rect2::new(Vector2::new(x, y), Vector2::new(width, 0.0)),
                writing,
            ));
        }
    }
}

/// Holds a control's drawing.
#[derive(Default)]
pub struct Easel {
    pen: Pen,
    size: Vector2,
    /// Shaping is the costly part of text, so each line is kept until its words change.
    shaped: Vec<(String, i32, Gd<TextLine>)>,
}

impl Easel {
    pub fn show(&mut self, mut control: Gd<Control>, mut pen: Pen) {
        // Each size of text has a texture of its own.
        pen.texts.sort_by_key(|(_, writing)| writing.size);
        self.size = control.get_size();
        if pen != self.pen {
            self.pen = pen;
            control.queue_redraw();
        }
    }

    /// For the control's `draw`.
    pub fn draw(&mut self, control: &Control, ink: &Ink) {
        if control.get_size() != self.size {
            commands::send(app::Command::Refresh);
        }
        let (
            item,
            Pen {
                points,
                colors,
                badges,
                texts,
            },
        ) = (control.get_canvas_item(), &self.pen);
        if !points.is_empty() {
            RenderingServer::singleton().canvas_item_add_triangle_array(
                item,
                &PackedInt32Array::new(),
                &points[..].into(),
                &colors[..].into(),
            );
        }
        let cell_size = ink.badges.get_size() / CELLS;
        for &(rect, cell, color) in badges {
            ink.badges
                .draw_rect_region_ex(item, rect, Rect2::new(cell * cell_size, cell_size))
                .modulate(color)
                .done();
        }
        let mut known = std::mem::take(&mut self.shaped);
        for (rect, writing) in texts {
            let kept = known
                .iter()
                .position(|(text, size, _)| (text, *size) == (&writing.text, writing.size));
            let mut line =
                kept.map_or_else(|| shape(writing, ink), |index| known.swap_remove(index).2);
            if line.get_width() != rect.size.x || line.get_horizontal_alignment() != writing.align {
                line.set_width(rect.size.x);
                line.set_horizontal_alignment(writing.align);
            }
            let top =
                (rect.position.y - line.get_line_ascent() + writing.size as f32 * 0.37).round();
            line.draw_ex(item, Vector2::new(rect.position.x.round(), top))
                .color(writing.color)
                .done();
            self.shaped.push((writing.text.clone(), writing.size, line));
        }
    }

    /// The words that were cut short when last drawn.
    #[cfg(feature = "engine-tests")]
    pub fn clipped(&self, ink: &Ink) -> Vec<String> {
        let is_cut = |(rect, writing): &&(Rect2, Writing)| {
            shape(writing, ink).get_line_width() > rect.size.x
        };
        self.pen
            .texts
            .iter()
            .filter(is_cut)
            .map(|(_, writing)| writing.text.clone())
            .collect()
    }

    /// The words on show, from the top left.
    #[cfg(feature = "engine-tests")]
    pub fn words(&self) -> String {
        let mut texts: Vec<_> = self.pen.texts.iter().collect();
        texts.sort_by_key(|(rect, _)| (rect.position.y as i32, rect.position.x as i32));
        texts
            .into_iter()
            .map(|(_, writing)| writing.text.as_str())
            .collect::<Vec<_>>()
            .join(" | ")
    }
}

fn shape(writing: &Writing, ink: &Ink) -> Gd<TextLine> {
    let mut line = TextLine::new_gd();
    line.set_text_overrun_behavior(OverrunBehavior::TRIM_ELLIPSIS);
    line.set_direction(godot::classes::text_server::Direction::LTR);
    line.add_string(&text(&writing.text), &ink.font, writing.size);
    line
}
