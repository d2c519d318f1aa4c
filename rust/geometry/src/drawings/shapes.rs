//! Puts one renderable's shapes, or its image, on the canvas.

use glam::{Vec2, Vec4};
use history::STEP_TICKS;
use overlay::{Renderable, Shape};

use super::canvas::{Canvas, Quad};
use crate::Color;
use crate::curves::ease_in_out;

/// The width of a line that names none, in tiles.
const LINE_WIDTH: f32 = 0.06;
const THINNEST_LINE_PIXELS: f32 = 2.5;

/// The size of a text that names none, as a fraction of its renderable's height.
const TEXT_HEIGHT: f32 = 0.42;
/// Over a Zappy game, texts stay legible at any zoom, and never hide the game.
const SMALLEST_LABEL_PIXELS: f32 = 11.0;
const LARGEST_LABEL_PIXELS: f32 = 28.0;
/// In a grid game, texts grow with the board. Smaller ones than this are left out.
const SMALLEST_TEXT_PIXELS: f32 = 4.0;
const LARGEST_TEXT_PIXELS: f32 = 400.0;

const HALF_TURN_DEGREES: f32 = 180.0;

/// Where a renderable is in this frame.
pub(super) struct Placement<'a> {
    renderable: &'a Renderable,
    /// Its middle, in tiles.
    center: Vec2,
    size: Vec2,
    /// The cosine and sine of its rotation.
    turn: Vec2,
}

impl<'a> Placement<'a> {
    /// Places a renderable as far along its latest move as it is at `tick`. A move takes one step.
    pub fn of(renderable: &'a Renderable, tick: f64) -> Self {
        let start = renderable.move_start;
        let share_left = 1.0 - ease_in_out(((tick - start.time) / STEP_TICKS) as f32);
        let position = Vec2::from(renderable.position).lerp(start.position.into(), share_left);
        let turn_back = shortest_turn(start.rotation - renderable.rotation);
        let degrees = renderable.rotation + turn_back * share_left;

        let size = Vec2::from(renderable.look.size);
        Self {
            renderable,
            center: position + size / 2.0,
            size,
            turn: Vec2::from_angle(degrees.to_radians()),
        }
    }

    /// Moves it by so many tiles.
    pub fn shift(&mut self, tiles: Vec2) {
        self.center += tiles;
    }

    /// Draws the image that the renderable names.
    pub fn draw_image(&self, canvas: &mut Canvas<'_>) {
        if canvas.budget.spend_shape() {
            let whole = self.rectangle([0.0; 2], [1.0; 2]);
            canvas.fill(
                whole,
                self.color(None),
                Some(&self.renderable.look.asset_path),
            );
        }
    }

    /// Draws a template's shapes, from the top down.
    pub fn draw_template(&self, canvas: &mut Canvas<'_>, shapes: &[Shape]) {
        for shape in shapes.iter().rev() {
            if !canvas.budget.spend_shape() {
                return;
            }
            self.draw_shape(canvas, shape);
        }
    }

    fn draw_shape(&self, canvas: &mut Canvas<'_>, shape: &Shape) {
        match *shape {
            Shape::Circle { at, radius, color } => {
                let radius = radius * self.size.abs().min_element();
                canvas.circle(self.place(at), radius, self.color(color));
            }
            Shape::Rectangle { at, size, color } => {
                canvas.fill(self.rectangle(at, size), self.color(color), None);
            }
            Shape::Line {
                from,
                to,
                width,
                color,
            } => {
                let thinnest = THINNEST_LINE_PIXELS / canvas.tile_pixels();
                let width = width.unwrap_or(LINE_WIDTH).max(thinnest);
                canvas.fill(self.line(from, to, width), self.color(color), None);
            }
            Shape::Text {
                at,
                ref text,
                height,
                color,
            } => {
                let pixels = self.text_pixels(canvas, height.unwrap_or(TEXT_HEIGHT));
                if let Some(words) = text.as_ref().or(self.renderable.look.text.as_ref())
                    && pixels >= SMALLEST_TEXT_PIXELS
                {
                    canvas.text(self.place(at), pixels, self.color(color), words);
                }
            }
        }
    }

    /// Returns whether the renderable's whole box covers a place, as an image does.
    pub fn box_covers(&self, place: Vec2) -> bool {
        self.rectangle([0.0; 2], [1.0; 2]).contains(place)
    }

    /// Returns whether one of a template's shapes covers a place.
    pub fn template_covers(&self, place: Vec2, shapes: &[Shape]) -> bool {
        shapes.iter().any(|shape| match *shape {
            Shape::Circle { at, radius, .. } => {
                self.place(at).distance(place) <= radius * self.size.abs().min_element()
            }
            Shape::Rectangle { at, size, .. } => self.rectangle(at, size).contains(place),
            Shape::Line {
                from, to, width, ..
            } => self
                .line(from, to, width.unwrap_or(LINE_WIDTH))
                .contains(place),
            // Only the front knows how wide the letters are.
            Shape::Text { .. } => self.box_covers(place),
        })
    }

    /// Converts a point of a template to tiles.
    fn place(&self, at: [f32; 2]) -> Vec2 {
        self.center + self.turn.rotate(Vec2::from(at) * self.size)
    }

    fn rectangle(&self, at: [f32; 2], size: [f32; 2]) -> Quad {
        let tiles = Vec2::from(size) * self.size;
        let across = self.turn.rotate(Vec2::X * tiles.x);
        let down = self.turn.rotate(Vec2::Y * tiles.y);
        Quad {
            corner: self.place(at) - (across + down) / 2.0,
            across,
            down,
        }
    }

    fn line(&self, from: [f32; 2], to: [f32; 2], width: f32) -> Quad {
        let mut start = self.place(from);
        let mut end = self.place(to);
        // A renderable with a `to` joins the middles of two tiles, whatever its template says.
        if let Some(last_tile) = self.renderable.look.to {
            start = Vec2::from(self.renderable.position) + 0.5;
            end = Vec2::from(last_tile) + 0.5;
        }
        Quad::along(start, end, width)
    }

    fn text_pixels(&self, canvas: &Canvas<'_>, height: f32) -> f32 {
        let pixels = height * self.size.y.abs() * canvas.tile_pixels();
        if canvas.has_hills() {
            pixels.clamp(SMALLEST_LABEL_PIXELS, LARGEST_LABEL_PIXELS)
        } else {
            pixels.min(LARGEST_TEXT_PIXELS)
        }
    }

    /// Returns a shape's own colour, or else the renderable's, or else white.
    fn color(&self, own: Option<overlay::Color>) -> Color {
        match own.or(self.renderable.look.color) {
            Some(color) => Vec4::from(color.rgba.map(f32::from)) / f32::from(u8::MAX),
            None => Vec4::ONE,
        }
    }
}

/// Returns the angle from -180 to 180 degrees that ends where `degrees` does.
fn shortest_turn(degrees: f32) -> f32 {
    (degrees + HALF_TURN_DEGREES).rem_euclid(2.0 * HALF_TURN_DEGREES) - HALF_TURN_DEGREES
}
