//! The drawing of a control that draws itself, kept as data.
//!
//! A drawing that has not changed then costs no redraw. It is also sorted by kind (shapes, then
//! badges, then text), so that a whole panel is a handful of draw calls.

use app::graphics::{Align, Graphic, Outline, team_cell};
use geometry::TeamLook;
use godot::global::HorizontalAlignment;
use godot::prelude::*;
use world::Resource;

use super::Ink;
use crate::convert::{color, vector2};

/// A line of text and how it looks.
#[derive(Clone, Debug, PartialEq)]
pub struct StyledText {
    /// The words, which are plain text and never markup.
    pub text: String,
    /// The font size.
    pub size: i32,
    /// The colour of the letters.
    pub color: Color,
    /// Where the words lie in the room that they are given.
    pub align: HorizontalAlignment,
}

impl StyledText {
    /// Makes a line that starts at the left.
    pub fn new(text: impl ToString, size: i32, color: Color) -> Self {
        Self {
            text: text.to_string(),
            size,
            color,
            align: HorizontalAlignment::LEFT,
        }
    }

    /// Makes the line end at the right.
    pub fn right(self) -> Self {
        Self {
            align: HorizontalAlignment::RIGHT,
            ..self
        }
    }

    /// Puts the line in the middle.
    pub fn centered(self) -> Self {
        Self {
            align: HorizontalAlignment::CENTER,
            ..self
        }
    }
}

/// A line of text with its place.
#[derive(Debug, PartialEq)]
pub(super) struct PlacedText {
    /// The middle of the left edge of its room.
    pub start: Vector2,
    pub width: f32,
    pub styled: StyledText,
}

/// A cell of `assets/badges.svg` with its place.
#[derive(Debug, PartialEq)]
pub(super) struct PlacedBadge {
    pub rect: Rect2,
    pub cell: Vector2,
    pub color: Color,
}

/// Collects what a control shows. A [`Renderer`](super::Renderer) then draws it.
#[derive(Debug, Default, PartialEq)]
pub struct DrawList {
    /// The corners of the triangles, three by three.
    pub(super) points: Vec<Vector2>,
    /// The colour of each corner.
    pub(super) colors: Vec<Color>,
    pub(super) badges: Vec<PlacedBadge>,
    pub(super) texts: Vec<PlacedText>,
}

impl DrawList {
    /// Takes over a graphic that the app has laid out.
    pub fn of(graphic: &Graphic, ink: &Ink) -> Self {
        let mut list = Self::default();
        for shape in &graphic.shapes {
            list.fill(shape.outline, color(shape.color));
        }
        for badge in &graphic.badges {
            list.badge(
                vector2(badge.center),
                badge.size,
                vector2(badge.cell),
                color(badge.color),
            );
        }
        for label in &graphic.labels {
            let styled = StyledText::new(&label.text, ink.small, ink.tone(label.tone));
            let styled = match label.align {
                Align::Left => styled,
                Align::Center => styled.centered(),
                Align::Right => styled.right(),
            };
            list.write(label.start.x, label.start.y, label.width, styled);
        }
        list
    }

    fn fill(&mut self, outline: Outline, color: Color) {
        match outline {
            Outline::Rect(rect) => {
                let size = rect.size();
                self.rect(rect.min.x, rect.min.y, size.x, size.y, color);
            }
            Outline::Triangle(corners) => self.triangle(corners.map(vector2), color),
            Outline::Line {
                ends: [from, to],
                width,
            } => self.line(vector2(from), vector2(to), width, color),
        }
    }

    /// Adds a filled triangle.
    pub fn triangle(&mut self, corners: [Vector2; 3], color: Color) {
        self.points.extend(corners);
        self.colors.extend([color; 3]);
    }

    /// Adds a filled rectangle whose top left corner is at `x` and `y`.
    pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        let top_left = Vector2::new(x, y);
        let top_right = Vector2::new(x + width, y);
        let bottom_right = Vector2::new(x + width, y + height);
        let bottom_left = Vector2::new(x, y + height);
        self.triangle([top_left, top_right, bottom_right], color);
        self.triangle([top_left, bottom_right, bottom_left], color);
    }

    /// Adds a rectangle with its corners cut by a pixel, which at this size looks round.
    pub fn pill(&mut self, x: f32, y: f32, width: f32, height: f32, color: Color) {
        self.rect(x + 1.0, y, width - 2.0, 1.0, color);
        self.rect(x, y + 1.0, width, height - 2.0, color);
        self.rect(x + 1.0, y + height - 1.0, width - 2.0, 1.0, color);
    }

    /// Adds a straight line.
    pub fn line(&mut self, from: Vector2, to: Vector2, width: f32, color: Color) {
        let side = (to - from).normalized_or_zero().orthogonal() * width / 2.0;
        self.triangle([from - side, from + side, to + side], color);
        self.triangle([from - side, to + side, to - side], color);
    }

    /// Adds a team's shape in its colour.
    pub fn team(&mut self, center: Vector2, size: f32, look: TeamLook, alpha: f32) {
        let cell = vector2(team_cell(look));
        self.badge(center, size, cell, color(look.color).with_alpha(alpha));
    }

    /// Adds a picture from `assets/badges.svg`. `cell` is its column and row there.
    pub fn badge(&mut self, center: Vector2, size: f32, cell: Vector2, color: Color) {
        let extent = Vector2::splat(size);
        let rect = Rect2::new(center - extent / 2.0, extent);
        self.badges.push(PlacedBadge { rect, cell, color });
    }

    /// Adds a resource's model, turned by `turn` radians.
    pub fn model(&mut self, ink: &Ink, resource: Resource, center: Vector2, size: f32, turn: f32) {
        for face in ink.models.project(resource, turn) {
            let corners = face.corners.map(|corner| center + vector2(corner) * size);
            self.triangle(corners, color(face.color));
        }
    }

    /// Adds a line of text, centred on `y` and cut with an ellipsis to fit `width`.
    pub fn write(&mut self, x: f32, y: f32, width: f32, styled: StyledText) {
        if styled.text.is_empty() || width <= 0.0 {
            return;
        }
        self.texts.push(PlacedText {
            start: Vector2::new(x, y),
            width,
            styled,
        });
    }
}
