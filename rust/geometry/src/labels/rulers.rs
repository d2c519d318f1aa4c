//! Numbers the columns and the rows along the two near edges of the board, and marks north.
//!
//! When an edge is off screen, its numbers slide along their columns or rows to stay in view.

use glam::Vec2;
use world::{North, Position};

use super::{Label, Labeller};
use crate::palette::guide::SELECTED;
use crate::palette::label::{COLUMN, NORTH, ROW};
use crate::terrain::at_height;
use crate::{Color, Rect, TILE};

const HEIGHT_PIXELS: f32 = 14.0;
/// The axes' letters and the mark of north are larger than the numbers.
const LETTER_HEIGHT_PIXELS: f32 = 19.0;
/// How far outside the board's edge the numbers and the letters lie, along the ground.
const NUMBER_GAP_PIXELS: f32 = 15.0;
const LETTER_GAP_PIXELS: f32 = 44.0;
/// What slides into view stays this far inside the free area.
const INSET_PIXELS: f32 = 16.0;
/// Two neighbouring numbers have at least this much room between them.
const SPACING_PIXELS: f32 = 3.0;
/// One number is written for every so many tiles: the smallest of these for which there is room.
const STEPS: [u16; 10] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/// The columns or the rows.
struct Ruler {
    letter: char,
    color: Color,
    /// The direction on the ground in which the numbers grow.
    along: Vec2,
    /// How many there are.
    count: u16,
    /// The one that the pointer is on.
    hovered: Option<u16>,
}

impl Labeller<'_> {
    pub(super) fn add_rulers(&mut self, hovered: Option<Position>) {
        let size = self.inputs.terrain.size;
        self.add_north();
        self.add_ruler(&Ruler {
            letter: 'x',
            color: COLUMN,
            along: Vec2::X,
            count: size.width(),
            hovered: hovered.map(|tile| tile.x),
        });
        self.add_ruler(&Ruler {
            letter: 'y',
            color: ROW,
            along: Vec2::Y,
            count: size.height(),
            hovered: hovered.map(|tile| tile.y),
        });
    }

    fn add_north(&mut self) {
        let camera = self.inputs.camera;
        let north = match self.inputs.compass.north() {
            Some(North::PlusY) => Vec2::Y,
            Some(North::MinusY) | None => Vec2::NEG_Y,
        };
        let middle = camera.ground_under(camera.free_area().center());
        let board = Rect::from_size(self.inputs.terrain.extent());
        let outside = self.outside_edge(board.clamp(middle), north, LETTER_GAP_PIXELS);
        if let Some(point) = self.slid_into_view(outside, board.clamp(middle)) {
            self.try_add(&Label::new(at_height(point, 0.0), LETTER_HEIGHT_PIXELS, NORTH).with('N'));
        }
    }

    fn add_ruler(&mut self, ruler: &Ruler) {
        let across = Vec2::ONE - ruler.along;
        // The near edge is the one that is lower on screen.
        let outwards = across * self.on_screen_per_unit(across).y.signum();

        if let Some(hovered) = ruler.hovered
            && let Some(mut label) = self.number_of(hovered, ruler, outwards)
        {
            label.color = SELECTED;
            self.add(&label);
        }
        let step = self.step_of(ruler);
        for index in (0..ruler.count).step_by(step.into()) {
            if let Some(label) = self.number_of(index, ruler, outwards) {
                self.try_add(&label);
            }
        }

        self.add_letter(ruler, outwards);
    }

    /// Names the axis beside the middle of its numbers or, where that is out of view, before the first.
    fn add_letter(&mut self, ruler: &Ruler, outwards: Vec2) {
        let middle = self.inputs.terrain.extent() / 2.0;
        let beside_middle = self.outside_edge(middle, outwards, LETTER_GAP_PIXELS);
        let start = self.outside_edge(Vec2::ZERO, outwards, NUMBER_GAP_PIXELS);
        let step_back = NUMBER_GAP_PIXELS / self.on_screen_per_unit(ruler.along).length();
        let before_first = start - ruler.along * step_back;

        let free_area = self.inputs.camera.free_area();
        let is_in_view = |point: &Vec2| free_area.contains(self.pixel_of(*point));
        if let Some(point) = [beside_middle, before_first].into_iter().find(is_in_view) {
            let label = Label::new(at_height(point, 0.0), LETTER_HEIGHT_PIXELS, ruler.color);
            self.add(&label.with(ruler.letter));
        }
    }

    /// Makes the label of one column or row, unless all of that is out of view.
    fn number_of(&self, index: u16, ruler: &Ruler, outwards: Vec2) -> Option<Label> {
        let on_line = ruler.along * (f32::from(index) + 0.5) * TILE;
        let outside = self.outside_edge(on_line, outwards, NUMBER_GAP_PIXELS);
        let far_end = self.outside_edge(on_line, -outwards, 0.0);
        let point = self.slid_into_view(outside, far_end)?;

        let mut label = Label::new(
            self.inputs.terrain.on_ground(point),
            HEIGHT_PIXELS,
            ruler.color,
        );
        // Away from the edge, columns and rows get mixed, so each says which it is.
        if point != outside {
            label = label.with(ruler.letter);
        }
        Some(label.with_number(index.into()))
    }

    fn step_of(&self, ruler: &Ruler) -> u16 {
        let last = Label::new(at_height(Vec2::ZERO, 0.0), HEIGHT_PIXELS, ruler.color)
            .with_number(u32::from(ruler.count) - 1);
        let needed = last.size_pixels() + SPACING_PIXELS;
        let per_tile = self.on_screen_per_unit(ruler.along).abs() * TILE;
        // Two numbers are clear of each other if they are apart either sideways or up and down.
        let tiles_needed = (needed / per_tile).min_element();
        let step = STEPS
            .into_iter()
            .find(|step| f32::from(*step) >= tiles_needed);
        step.unwrap_or(u16::MAX)
    }

    /// Goes from a point in the direction of an axis, until it is some pixels beyond the board's edge.
    fn outside_edge(&self, point: Vec2, outwards: Vec2, gap_pixels: f32) -> Vec2 {
        let extent = self.inputs.terrain.extent();
        let beyond = point + outwards * extent.max_element();
        let on_edge = Rect::from_size(extent).clamp(beyond);
        on_edge + outwards * gap_pixels / self.on_screen_per_unit(outwards).length()
    }

    /// Returns how far a move of one unit along the ground goes on screen.
    fn on_screen_per_unit(&self, direction: Vec2) -> Vec2 {
        self.pixel_of(direction) - self.pixel_of(Vec2::ZERO)
    }

    fn pixel_of(&self, point: Vec2) -> Vec2 {
        self.inputs.camera.project(at_height(point, 0.0))
    }

    /// Returns the first point of the line from `start` to `end` that is in the free area.
    fn slid_into_view(&self, start: Vec2, end: Vec2) -> Option<Vec2> {
        let area = self.inputs.camera.free_area();
        let from = self.pixel_of(start);
        if area.contains(from) {
            return Some(start);
        }
        // For x and for y, these are the shares of the line at which it crosses the area's two sides.
        let area = area.grown(-INSET_PIXELS);
        let line = self.pixel_of(end) - from;
        let at_min = (area.min - from) / line;
        let at_max = (area.max - from) / line;
        let enters = at_min.min(at_max).max_element().max(0.0);
        let leaves = at_min.max(at_max).min_element().min(1.0);
        (enters < leaves).then(|| start.lerp(end, enters))
    }
}
