//! The cells of `assets/palette.svg`. A face points at one cell, whose column gives the face its
//! colour and whose row tells `assets/shaders/model.gdshaderinc` which limb the face moves with.

use glam::{DVec2, dvec2};
use strum::{Display, EnumIter};

const COLUMNS: f64 = 32.0;
const ROWS: f64 = 4.0;

/// The palette's columns, from the left. Each is displayed as its `id` in the palette.
#[derive(Clone, Copy, Debug, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Color {
    /// The team's colour.
    Team,
    /// The team's colour, darkened.
    TeamDark,
    /// The team's colour, on sparks.
    TeamLight,
    /// The whites of the eyes, and the ghost.
    White,
    /// Pupils, and the ghost's face.
    Ink,
    /// The beak and the feet.
    Beak,
    /// Eggs, flowers and trimmings.
    Cream,
    /// The backpack.
    Pack,
    /// The leaves of a sprout.
    Leaf,
    /// The crown, the halo and rich trimmings.
    Gold,
    /// Horns.
    Horn,
    /// A dark cloth.
    Cloth,
    /// Food, and the crown's lining.
    Food,
    /// The stems of fruit and sprouts.
    Stem,
    /// The stone linemate.
    Linemate,
    /// The stone deraumere.
    Deraumere,
    /// The stone sibur.
    Sibur,
    /// The stone mendiane.
    Mendiane,
    /// The stone phiras.
    Phiras,
    /// The stone thystame.
    Thystame,
    /// Dark foliage.
    Pine,
    /// Light foliage.
    PineLight,
    /// Wood and earth.
    Bark,
    /// Boulders.
    Rock,
    /// Clouds.
    Cloud,
    /// The gravestone.
    Grave,
    /// The scarf and the wings.
    Scarf,
    /// A lamp, which always shines.
    Glow,
    /// The shade under a resource, which never shines.
    Shade,
}

impl Color {
    /// Returns the texture coordinates of the middle of this colour's cell in the body's row.
    pub fn uv(self) -> DVec2 {
        let column = f64::from(self as u8);
        dvec2((column + 0.5) / COLUMNS, Limb::Body.v())
    }
}

/// The palette's rows, from the top.
#[derive(Clone, Copy)]
pub enum Limb {
    Body,
    LeftFoot,
    RightFoot,
    Arms,
}

impl Limb {
    /// Returns the V coordinate of the middle of this limb's row. As in Godot, V runs downwards.
    pub fn v(self) -> f64 {
        let row = f64::from(self as u8);
        (row + 0.5) / ROWS
    }
}
