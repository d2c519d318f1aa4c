//! A few characters on a rounded plate, which `label.gdshader` draws as a single instance.

use glam::{Vec2, Vec3};

use super::rect_around;
use crate::{Camera, Color, Instance, Rect};

/// Stands for the small picture of a person.
pub(super) const PERSON: char = 'P';
/// The characters that `assets/badges.svg` has, in the order of their cells.
const CHARACTERS: [char; 16] = [
    '1', '2', '3', '4', '5', '6', '7', '8', '?', 'x', '0', '9', '#', 'N', 'y', PERSON,
];
/// An instance has four numbers for its shader. Each is too coarse for more than two characters.
const MOST_CHARACTERS: usize = 8;
const CELLS: u8 = 16;

// These two are shares of the plate's height, and the shader has them too.
/// The width of one character.
const ADVANCE: f32 = 0.5;
/// The room at both ends of the plate together.
const PADDING: f32 = 0.44;

/// A short text that faces the camera, and has the same size on screen at any zoom.
#[derive(Clone, Debug)]
pub(super) struct Label {
    cells: [u8; MOST_CHARACTERS],
    length: usize,
    /// The point of the world that it belongs to.
    pub anchor: Vec3,
    /// How many pixels its middle is above that point. Below it, the number is negative.
    pub lift_pixels: f32,
    pub height_pixels: f32,
    /// The colour of the plate. The shader picks an ink that can be read on it.
    pub color: Color,
}

impl Label {
    /// Makes an empty plate whose middle is at a point.
    pub fn new(anchor: Vec3, height_pixels: f32, color: Color) -> Self {
        Self {
            cells: [0; MOST_CHARACTERS],
            length: 0,
            anchor,
            lift_pixels: 0.0,
            height_pixels,
            color,
        }
    }

    /// Appends one of the [`CHARACTERS`].
    pub fn with(mut self, character: char) -> Self {
        if let Some(cell) = CHARACTERS.iter().position(|known| *known == character)
            && self.length < MOST_CHARACTERS
        {
            self.cells[self.length] = cell as u8;
            self.length += 1;
        }
        self
    }

    /// Appends a number. One that does not fit is shown as a question mark, and not cut short.
    pub fn with_number(mut self, number: u32) -> Self {
        let digits = number.checked_ilog10().unwrap_or(0) + 1;
        if self.length + digits as usize > MOST_CHARACTERS {
            return self.with('?');
        }
        for power in (0..digits).rev() {
            let digit = number / 10_u32.pow(power) % 10;
            self = self.with(char::from(b'0' + digit as u8));
        }
        self
    }

    pub fn size_pixels(&self) -> Vec2 {
        Vec2::new(self.length as f32 * ADVANCE + PADDING, 1.0) * self.height_pixels
    }

    pub fn on_screen(&self, camera: &Camera) -> Rect {
        let middle = camera.project(self.anchor) - Vec2::Y * self.lift_pixels;
        rect_around(middle, self.size_pixels())
    }

    /// The instance's scale holds the plate's width, its height and its lift.
    pub fn instance(&self, camera: &Camera) -> Instance {
        let scale = self.size_pixels().extend(self.lift_pixels) * camera.pixels_to_world(1.0);
        let pair = |index: usize| self.cells[2 * index] + CELLS * self.cells[2 * index + 1];
        Instance::stretched(self.anchor, scale)
            .colored(self.color)
            .with_shader_data(std::array::from_fn(|index| pair(index).into()))
    }
}

/// Reads what an instance of [`Prop::Labels`](crate::Prop::Labels) says, as its shader does.
pub fn text_of_label(label: &Instance) -> String {
    let scale = label.scale();
    let length = ((scale.x / scale.y - PADDING) / ADVANCE).round() as usize;
    let mut text = String::new();
    for pair in label.shader_data() {
        for cell in [pair as u8 % CELLS, pair as u8 / CELLS] {
            text.push(CHARACTERS[usize::from(cell)]);
        }
    }
    text.truncate(length);
    text
}
