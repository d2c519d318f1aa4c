//! The colours of the board, grouped by what they paint.
//!
//! The models' own colours are in `assets/palette.svg`.

use glam::Vec4;
use world::Resource;

/// Red, green and blue in sRGB, and then opacity, each from 0 to 1.
pub type Color = Vec4;

/// The largest value of a colour channel that is stored in a byte.
const FULL_BYTE: f32 = u8::MAX as f32;

/// Pure white. A model that is given this colour keeps its own.
pub(crate) const WHITE: Color = Vec4::ONE;

/// Returns the opaque colour that is written `0xRRGGBB`.
pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec4::new(
        red as f32 / FULL_BYTE,
        green as f32 / FULL_BYTE,
        blue as f32 / FULL_BYTE,
        1.0,
    )
}

/// Returns a colour as the four bytes of a pixel.
#[inline]
pub(crate) fn to_bytes(color: Color) -> [u8; 4] {
    (color * FULL_BYTE).to_array().map(|channel| channel as u8)
}

/// Returns the colour that stands for a resource. It is close to the main colour of its model.
#[inline]
pub fn resource_color(resource: Resource) -> Color {
    match resource {
        Resource::Food => rgb(0xd6745c),
        Resource::Linemate => rgb(0xd9d6cb),
        Resource::Deraumere => rgb(0x4fae9b),
        Resource::Sibur => rgb(0xe3bd62),
        Resource::Mendiane => rgb(0x7d9fdb),
        Resource::Phiras => rgb(0xd98aa8),
        Resource::Thystame => rgb(0xa487e0),
    }
}

/// The colours of teams, and of the symbols on their badges.
pub(crate) mod team {
    use super::{Color, rgb};

    pub const RED: Color = rgb(0xf0453a);
    pub const BLUE: Color = rgb(0x2f7df6);
    pub const GREEN: Color = rgb(0x14d668);
    pub const ORANGE: Color = rgb(0xff8a2b);
    pub const YELLOW: Color = rgb(0xffd93b);
    pub const GOLD: Color = rgb(0xf5b81f);
    pub const CYAN: Color = rgb(0x62e0f0);
    pub const PINK: Color = rgb(0xff7fc4);
    pub const PURPLE: Color = rgb(0x8e4fe0);
    pub const MAGENTA: Color = rgb(0xc92c8b);
    pub const INDIGO: Color = rgb(0x3a3f8f);
    pub const WHITE: Color = rgb(0xf4f1ea);
    pub const BLACK: Color = rgb(0x4a4d5c);
    pub const GREY: Color = rgb(0xa6adb8);
    pub const BROWN: Color = rgb(0xa3673a);

    /// A player whose team the server has not told.
    pub const UNKNOWN: Color = rgb(0x8d929c);
    /// What the other teams fade towards while one team has the focus.
    pub const DIMMED: Color = rgb(0x7d8a80);
    /// A symbol on a light colour.
    pub const DARK_INK: Color = rgb(0x14161f);
    /// A symbol on a dark colour.
    pub const LIGHT_INK: Color = super::WHITE;
}

/// The colours of the island, from the top down.
pub(crate) mod ground {
    use super::{Color, rgb};

    pub const HIGH_GRASS: Color = rgb(0x96b182);
    pub const LOW_GRASS: Color = rgb(0x789c72);
    pub const KERB: Color = rgb(0xd8cfb4);
    pub const RIM_GRASS: Color = rgb(0x688f66);
    pub const TURF: Color = rgb(0x56834f);
    pub const DARK_SOIL: Color = rgb(0x6b4f3c);
    pub const SOIL: Color = rgb(0x96704f);
    pub const SANDSTONE: Color = rgb(0xc19b6e);
    pub const LIGHT_ROCK: Color = rgb(0x8d7f7a);
    pub const ROCK: Color = rgb(0x6f6876);
    pub const DARK_ROCK: Color = rgb(0x575468);
}

/// The colours of effects.
pub(crate) mod effect {
    use super::{Color, rgb};

    /// Whatever goes well: rituals, new levels and the win.
    pub const GOLD: Color = rgb(0xffe08a);
    /// A ritual that failed.
    pub const FAILURE: Color = rgb(0xff4d4d);
    /// A ritual whose result never came.
    pub const NO_RESULT: Color = rgb(0x747b8c);
    /// The smoke of a ritual that did not succeed, and a dead egg.
    pub const SMOKE: Color = rgb(0x3b3946);
    /// An egg that is laid or hatches.
    pub const EGGSHELL: Color = rgb(0xfff4dc);
    /// The puddle under a dead egg.
    pub const YOLK: Color = rgb(0xf0b93a);
    /// The shock wave of an eject.
    pub const SHOCK_WAVE: Color = super::WHITE;
}

/// The colours of the marks for what the user points at or has selected.
pub(crate) mod guide {
    use super::{Color, WHITE, rgb};

    /// The ring and the badge's border of the selected player.
    pub const SELECTED: Color = rgb(0xffc95e);
    /// The dark border of that ring, which sets it off from light ground.
    pub const SELECTED_BORDER: Color = Color::new(0.08, 0.09, 0.12, 0.6);
    /// The tiles that the selected player sees.
    pub const VISION: Color = Color::new(1.0, 0.98, 0.8, 0.34);
    /// The outline of the tile under the pointer.
    pub const HOVERED_TILE: Color = Color::new(1.0, 1.0, 1.0, 0.45);
    /// The outline of the selected tile.
    pub const PINNED_TILE: Color = WHITE;
    /// The source of the selected broadcast, and the directions from which it was heard.
    pub const BROADCAST: Color = WHITE;
}

/// The colours of heat maps.
pub(crate) mod heat {
    use super::{Color, rgb};

    /// From few to most. It runs from dark to light, so it can be read without colour too.
    pub const RAMP: [Color; 4] = [rgb(0x3b2a6b), rgb(0xa5397a), rgb(0xf2763b), rgb(0xfdeb8f)];
    /// A tile whose count is zero.
    pub const ZERO: Color = Color::new(0.1, 0.12, 0.18, 0.62);
}

/// The colours of the light and the sky.
pub(crate) mod sky {
    use super::{Color, rgb};

    /// The colours at one time of day.
    #[derive(Clone, Copy, Debug)]
    pub struct SkyColors {
        pub sun: Color,
        pub ambient: Color,
        pub top: Color,
        pub bottom: Color,
    }

    pub const DAY: SkyColors = SkyColors {
        sun: rgb(0x777060),
        ambient: rgb(0xa0a4ae),
        top: rgb(0x5f9fd6),
        bottom: rgb(0xd3e6ea),
    };

    pub const DUSK: SkyColors = SkyColors {
        sun: rgb(0xa8683c),
        ambient: rgb(0x9c90b0),
        top: rgb(0x55558f),
        bottom: rgb(0xf2ae86),
    };

    /// The light of the night is a bright blue, so that it hides nothing.
    pub const NIGHT: SkyColors = SkyColors {
        sun: rgb(0x465680),
        ambient: rgb(0x7286cc),
        top: rgb(0x0d1230),
        bottom: rgb(0x35458a),
    };

    pub const DAWN: SkyColors = SkyColors {
        sun: rgb(0x856a58),
        ambient: rgb(0x9c9ab0),
        top: rgb(0x6f83bd),
        bottom: rgb(0xf6cdb6),
    };
}
