//! Gathers what one frame draws. Places go in as tiles, and come out as pixels.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::PlayerPlace;
use super::budget::Budget;
use crate::{Camera, Color, Instance, Rect, TILE, Terrain};

/// To follow the hills, a shape is cut as finely as they are, into up to this many along a side.
const MOST_CUTS: f32 = 64.0;
/// Once a frame has this many pieces, further shapes are not cut.
const MOST_PIECES: f32 = 50_000.0;

/// A circle is never drawn with a smaller radius, so that it cannot vanish.
const SMALLEST_RADIUS_PIXELS: f32 = 1.5;
/// Up to this radius, a circle cannot be told from a square, which takes fewer triangles.
const SPECK_RADIUS_PIXELS: f32 = 2.0;
/// A circle has this many sides for each unit of the square root of its radius in pixels.
const SIDES_PER_ROOT_PIXEL: f32 = 4.0;
const MOST_SIDES: f32 = 48.0;

/// The rest of a longer text is not drawn.
const MOST_LETTERS_IN_TEXT: usize = 200;
/// Few letters are wider than this, as a share of the size of their font.
const LETTER_WIDTH: f32 = 0.7;

/// Something that the engine draws on the screen in one call.
#[derive(Clone, Debug, PartialEq)]
pub enum Stroke {
    /// Triangles that have the same image, or none.
    Triangles(Triangles),
    /// One line of text.
    Text(Text),
}

/// Triangles on the screen, from the bottom up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    /// The name of the image that they show.
    pub image: Option<Arc<str>>,
    /// Three points for each triangle, in pixels.
    pub points: Vec<Vec2>,
    /// The colour of each point.
    pub colors: Vec<Color>,
    /// Each point's place in the image, from 0 to 1. Without an image this is empty.
    pub uvs: Vec<Vec2>,
}

/// One line of text on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// Its middle, in pixels.
    pub center: Vec2,
    /// The size of its font.
    pub pixels: f32,
    /// Its colour.
    pub color: Color,
    /// Its words, which are safe to show.
    pub words: String,
}

impl Text {
    /// The width of the outline that keeps a bot's text legible on any ground.
    pub const OUTLINE_PIXELS: f32 = 4.0;
}

/// A parallelogram on the board, in tiles.
#[derive(Clone, Copy)]
pub(super) struct Quad {
    /// The corner that shows the top left of an image.
    pub corner: Vec2,
    /// The side from that corner to the top right.
    pub across: Vec2,
    /// The side from that corner to the bottom left.
    pub down: Vec2,
}

impl Quad {
    /// Returns the band of some width that runs between two places.
    pub fn along(start: Vec2, end: Vec2, width: f32) -> Self {
        let sideways = (end - start).normalize_or_zero().perp() * width;
        Self {
            corner: start - sideways / 2.0,
            across: end - start,
            down: sideways,
        }
    }

    /// Returns whether a place lies within it. One with no area holds nothing.
    pub fn contains(self, place: Vec2) -> bool {
        let area = self.across.perp_dot(self.down);
        let from_corner = place - self.corner;
        let share_across = from_corner.perp_dot(self.down) / area;
        let share_down = self.across.perp_dot(from_corner) / area;
        (0.0..1.0).contains(&share_across) && (0.0..1.0).contains(&share_down)
    }
}

/// A corner of a triangle.
#[derive(Clone, Copy)]
struct Vertex {
    /// Its place on the board, in tiles.
    place: Vec2,
    /// Its place on the screen.
    pixel: Vec2,
    /// Its place in the image.
    uv: Vec2,
}

/// What one frame draws of renderables.
pub struct Canvas<'a> {
    /// What is drawn on the screen, from the bottom up.
    pub strokes: Vec<Stroke>,
    /// On hills, plain shapes are triangles of the 3D world, so that players stand on them.
    pub on_ground: Vec<Instance>,
    /// Where the players are that drawings may follow. Those who are not here have none drawn.
    pub players: Vec<PlayerPlace<'a>>,
    pub(super) budget: Budget,
    camera: &'a Camera,
    terrain: Option<&'a Terrain>,
    /// How many pieces shapes have been cut into.
    pieces: f32,
}

impl<'a> Canvas<'a> {
    /// Starts an empty frame. Without a terrain, the board is flat.
    pub fn new(camera: &'a Camera, terrain: Option<&'a Terrain>) -> Self {
        let screen_pixels = camera.screen().size().element_product();
        let budget = match terrain {
            Some(_) => Budget::on_hills(screen_pixels),
            None => Budget::flat(screen_pixels),
        };
        Self {
            strokes: Vec::new(),
            on_ground: Vec::new(),
            players: Vec::new(),
            budget,
            camera,
            terrain,
            pieces: 0.0,
        }
    }

    /// Returns whether something was left out because the frame would have taken too long.
    pub fn is_incomplete(&self) -> bool {
        self.budget.is_exceeded
    }

    pub(super) fn has_hills(&self) -> bool {
        self.terrain.is_some()
    }

    /// Returns the side of a tile on the screen.
    pub(super) fn tile_pixels(&self) -> f32 {
        self.camera.scale() * TILE
    }

    /// Returns a rectangle, in tiles, that holds all of a flat board that is on the screen.
    pub(super) fn visible_ground(&self) -> Rect {
        let corners = self.camera.screen().corners();
        Rect::around(corners.map(|pixel| self.camera.ground_under(pixel) / TILE))
    }

    /// Lets `draw` add things from the top down. All of them lie over what was drawn before.
    pub(super) fn draw_from_the_top_down(&mut self, draw: impl FnOnce(&mut Self)) {
        let strokes_below = std::mem::take(&mut self.strokes);
        let first_on_ground = self.on_ground.len();
        draw(self);

        self.on_ground[first_on_ground..].reverse();
        let new_strokes = std::mem::replace(&mut self.strokes, strokes_below);
        for mut stroke in new_strokes.into_iter().rev() {
            if let Stroke::Triangles(triangles) = &mut stroke {
                triangles.points.reverse();
                triangles.colors.reverse();
                triangles.uvs.reverse();
            }
            self.strokes.push(stroke);
        }
    }

    /// Fills a parallelogram with a colour, or with an image tinted by it.
    pub(super) fn fill(&mut self, quad: Quad, color: Color, image: Option<&Arc<str>>) {
        let whole = Rect {
            min: Vec2::ZERO,
            max: Vec2::ONE,
        };
        let corners = self.corners_of(quad, whole);
        if !self.budget.spend_pixels(self.pixels_covered(corners)) {
            return;
        }
        let cuts = self.cuts_of(quad);
        if cuts == Vec2::ONE {
            self.fill_piece(corners, color, image);
            return;
        }
        self.pieces += cuts.element_product();
        for row in 0..cuts.y as u32 {
            for column in 0..cuts.x as u32 {
                let cell = Vec2::new(column as f32, row as f32);
                let piece = Rect {
                    min: cell / cuts,
                    max: (cell + 1.0) / cuts,
                };
                self.fill_piece(self.corners_of(quad, piece), color, image);
            }
        }
    }

    /// Fills a circle.
    pub(super) fn circle(&mut self, center: Vec2, radius: f32, color: Color) {
        let middle = self.vertex(center, Vec2::ZERO);
        let radius_pixels = (radius * self.tile_pixels()).max(SMALLEST_RADIUS_PIXELS);
        let radius = radius_pixels / self.tile_pixels();
        if !self.camera.screen().is_within(radius_pixels, middle.pixel) {
            return;
        }
        if radius_pixels <= SPECK_RADIUS_PIXELS {
            // A square with this side has the circle's area.
            let side = radius * PI.sqrt();
            let speck = Quad {
                corner: center - side / 2.0,
                across: Vec2::X * side,
                down: Vec2::Y * side,
            };
            self.fill(speck, color, None);
            return;
        }
        if !self.budget.spend_pixels(PI * radius_pixels * radius_pixels) {
            return;
        }

        let sides = (radius_pixels.sqrt() * SIDES_PER_ROOT_PIXEL).min(MOST_SIDES) as u32;
        let turn = Vec2::from_angle(TAU / sides as f32);
        let mut spoke = Vec2::X * radius;
        let mut previous = self.vertex(center + spoke, Vec2::ZERO);
        for _ in 0..sides {
            spoke = turn.rotate(spoke);
            let next = self.vertex(center + spoke, Vec2::ZERO);
            self.triangle([middle, previous, next], color, None);
            previous = next;
        }
    }

    /// Writes one line of text in a font of so many `pixels`.
    pub(super) fn text(&mut self, center: Vec2, pixels: f32, color: Color, words: &str) {
        self.text_beside(center, Vec2::ZERO, pixels, color, words);
    }

    /// Does the same, `shift` pixels from a place.
    pub(super) fn text_beside(
        &mut self,
        place: Vec2,
        shift: Vec2,
        pixels: f32,
        color: Color,
        words: &str,
    ) {
        let center = self.vertex(place, Vec2::ZERO).pixel + shift;
        let letters = words.len().min(MOST_LETTERS_IN_TEXT);
        let half_size = Vec2::new(letters as f32 * LETTER_WIDTH / 2.0, 1.0) * pixels;
        let area = self.area_on_screen(Rect {
            min: center - half_size,
            max: center + half_size,
        });
        if area == 0.0 {
            return;
        }
        // The ink covers far less than the box round the letters.
        let is_paid = self.budget.spend_text(letters) && self.budget.spend_pixels(area / 2.0);
        if is_paid {
            self.strokes.push(Stroke::Text(Text {
                center,
                pixels,
                color,
                words: protocol::printable(words.as_bytes(), MOST_LETTERS_IN_TEXT),
            }));
        }
    }

    #[inline]
    fn vertex(&self, place: Vec2, uv: Vec2) -> Vertex {
        let ground = place * TILE;
        let height = self
            .terrain
            .map_or(0.0, |terrain| terrain.height_at(ground));
        let pixel = self.camera.project(Vec3::new(ground.x, height, ground.y));
        Vertex { place, pixel, uv }
    }

    /// Returns the corners of a part of a parallelogram, whose sides run from 0 to 1.
    fn corners_of(&self, quad: Quad, part: Rect) -> [Vertex; 4] {
        part.corners()
            .map(|uv| self.vertex(quad.corner + quad.across * uv.x + quad.down * uv.y, uv))
    }

    /// Returns into how many columns and rows a parallelogram must be cut to follow the hills.
    fn cuts_of(&self, quad: Quad) -> Vec2 {
        let Some(terrain) = self.terrain else {
            return Vec2::ONE;
        };
        if self.pieces >= MOST_PIECES {
            return Vec2::ONE;
        }
        let cells_per_tile = terrain.cells[0] as f32 / f32::from(terrain.size.width());
        let tiles = Vec2::new(quad.across.length(), quad.down.length());
        (tiles * cells_per_tile)
            .ceil()
            .clamp(Vec2::ONE, Vec2::splat(MOST_CUTS))
    }

    /// Returns the most pixels of the screen that a parallelogram can cover.
    fn pixels_covered(&self, corners: [Vertex; 4]) -> f32 {
        if has_hidden_corner(&corners) {
            return 0.0;
        }
        let pixels = corners.map(|corner| corner.pixel);
        let [top_left, top_right, _, bottom_left] = pixels;
        let own_area = (top_right - top_left)
            .perp_dot(bottom_left - top_left)
            .abs();
        own_area.min(self.area_on_screen(Rect::around(pixels)))
    }

    fn area_on_screen(&self, rect: Rect) -> f32 {
        let screen = self.camera.screen();
        let size = rect.max.min(screen.max) - rect.min.max(screen.min);
        size.max(Vec2::ZERO).element_product()
    }

    fn fill_piece(&mut self, corners: [Vertex; 4], color: Color, image: Option<&Arc<str>>) {
        if self.area_on_screen(Rect::around(corners.map(|corner| corner.pixel))) == 0.0 {
            return;
        }
        let [top_left, top_right, bottom_right, bottom_left] = corners;
        self.triangle([top_left, top_right, bottom_right], color, image);
        self.triangle([top_left, bottom_right, bottom_left], color, image);
    }

    #[inline]
    fn triangle(&mut self, corners: [Vertex; 3], color: Color, image: Option<&Arc<str>>) {
        if !self.budget.spend_triangle() {
            return;
        }
        if self.has_hills() && image.is_none() {
            let on_ground = Instance::triangle(corners.map(|corner| corner.place * TILE));
            self.on_ground.push(on_ground.colored(color));
            return;
        }
        if has_hidden_corner(&corners) {
            return;
        }
        let Some(triangles) = self.triangles_with(image) else {
            return;
        };
        triangles.points.extend(corners.map(|corner| corner.pixel));
        triangles.colors.extend([color; 3]);
        if image.is_some() {
            triangles.uvs.extend(corners.map(|corner| corner.uv));
        }
    }

    /// Returns the latest stroke if it has this image, and otherwise starts one within the budget.
    #[inline]
    fn triangles_with(&mut self, image: Option<&Arc<str>>) -> Option<&mut Triangles> {
        let latest = self.strokes.last();
        let can_go_on =
            matches!(latest, Some(Stroke::Triangles(latest)) if latest.image.as_ref() == image);
        if !can_go_on {
            if !self.budget.spend_stroke() {
                return None;
            }
            self.strokes.push(Stroke::Triangles(Triangles {
                image: image.cloned(),
                ..Triangles::default()
            }));
        }
        match self.strokes.last_mut()? {
            Stroke::Triangles(triangles) => Some(triangles),
            Stroke::Text(_) => None,
        }
    }
}

/// Returns whether a shape reaches behind the torus, or behind a camera that rides with a player.
#[inline]
fn has_hidden_corner(corners: &[Vertex]) -> bool {
    corners.iter().any(|corner| corner.pixel == Camera::HIDDEN)
}
