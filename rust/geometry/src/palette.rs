//! Names the colours of the board, grouped by what they paint. Their values are in `assets/palette.svg`.

mod swatch;

use glam::Vec4;
use world::Resource;

use swatch::swatch;

/// Red, green and blue in sRGB, and then opacity, each from 0 to 1.
pub type Color = Vec4;

/// The largest value of a colour channel that is stored in a byte.
const FULL_BYTE: f32 = u8::MAX as f32;

/// Pure white. A model that is given this colour keeps its own.
pub(crate) const WHITE: Color = Vec4::ONE;

/// The main colour of each resource's model, in the order of [`Resource::ALL`].
const RESOURCES: [Color; Resource::ALL.len()] = [
    swatch("food"),
    swatch("linemate"),
    swatch("deraumere"),
    swatch("sibur"),
    swatch("mendiane"),
    swatch("phiras"),
    swatch("thystame"),
];

/// Returns a colour as the four bytes of a pixel.
#[inline]
pub(crate) fn to_bytes(color: Color) -> [u8; 4] {
    (color * FULL_BYTE).to_array().map(|channel| channel as u8)
}

/// Returns the colour that stands for a resource.
#[inline]
pub fn resource_color(resource: Resource) -> Color {
    RESOURCES[resource as usize]
}

/// The colours of teams, and of the symbols on their badges.
pub(crate) mod team {
    use super::{Color, swatch};

    pub const RED: Color = swatch("team_red");
    pub const BLUE: Color = swatch("team_blue");
    pub const GREEN: Color = swatch("team_green");
    pub const ORANGE: Color = swatch("team_orange");
    pub const YELLOW: Color = swatch("team_yellow");
    pub const GOLD: Color = swatch("team_gold");
    pub const CYAN: Color = swatch("team_cyan");
    pub const PINK: Color = swatch("team_pink");
    pub const PURPLE: Color = swatch("team_purple");
    pub const MAGENTA: Color = swatch("team_magenta");
    pub const INDIGO: Color = swatch("team_indigo");
    pub const WHITE: Color = swatch("team_white");
    pub const BLACK: Color = swatch("team_black");
    pub const GREY: Color = swatch("team_grey");
    pub const BROWN: Color = swatch("team_brown");

    /// A player whose team the server has not told.
    pub const UNKNOWN: Color = swatch("team_unknown");
    /// What the other teams fade towards while one team has the focus.
    pub const DIMMED: Color = swatch("team_dimmed");
    /// A symbol on a light colour.
    pub const DARK_INK: Color = swatch("team_dark_ink");
    /// A symbol on a dark colour.
    pub const LIGHT_INK: Color = super::WHITE;
}

/// The colours of the island, from the top down.
pub(crate) mod ground {
    use super::{Color, swatch};

    pub const HIGH_GRASS: Color = swatch("ground_high_grass");
    pub const LOW_GRASS: Color = swatch("ground_low_grass");
    pub const KERB: Color = swatch("ground_kerb");
    pub const RIM_GRASS: Color = swatch("ground_rim_grass");
    pub const TURF: Color = swatch("ground_turf");
    pub const DARK_SOIL: Color = swatch("ground_dark_soil");
    pub const SOIL: Color = swatch("ground_soil");
    pub const SANDSTONE: Color = swatch("ground_sandstone");
    pub const LIGHT_ROCK: Color = swatch("ground_light_rock");
    pub const ROCK: Color = swatch("ground_rock");
    pub const DARK_ROCK: Color = swatch("ground_dark_rock");
}

/// The colours of effects.
pub(crate) mod effect {
    use super::{Color, swatch};

    /// Whatever goes well: rituals, new levels and the win.
    pub const GOLD: Color = swatch("effect_gold");
    /// A ritual that failed.
    pub const FAILURE: Color = swatch("effect_failure");
    /// A ritual whose result never came.
    pub const NO_RESULT: Color = swatch("effect_no_result");
    /// The smoke of a ritual that did not succeed, and a dead egg.
    pub const SMOKE: Color = swatch("effect_smoke");
    /// An egg that is laid or hatches.
    pub const EGGSHELL: Color = swatch("effect_eggshell");
    /// The puddle under a dead egg.
    pub const YOLK: Color = swatch("effect_yolk");
    /// The shock wave of an eject.
    pub const SHOCK_WAVE: Color = super::WHITE;
}

/// The colours of the marks for what the user points at or has selected.
pub(crate) mod guide {
    use super::{Color, WHITE, swatch};

    /// The ring and the badge's border of the selected player.
    pub const SELECTED: Color = swatch("guide_selected");
    /// The dark border of that ring, which sets it off from light ground.
    pub const SELECTED_BORDER: Color = swatch("guide_selected_border");
    /// The tiles that the selected player sees.
    pub const VISION: Color = swatch("guide_vision");
    /// The outline of the tile under the pointer.
    pub const HOVERED_TILE: Color = swatch("guide_hovered_tile");
    /// The outline of the selected tile.
    pub const PINNED_TILE: Color = WHITE;
    /// The source of the selected broadcast, and the directions from which it was heard.
    pub const BROADCAST: Color = WHITE;
}

/// The colours of the plates that labels are written on.
pub(crate) mod label {
    use super::{Color, swatch};

    pub const HEAD_COUNT: Color = swatch("label_head_count");
    pub const ID: Color = swatch("label_id");
    /// The ruler of x.
    pub const COLUMN: Color = swatch("label_column");
    /// The ruler of y.
    pub const ROW: Color = swatch("label_row");
    pub const NORTH: Color = swatch("label_north");
}

/// The colours of heat maps.
pub(crate) mod heat {
    use super::{Color, swatch};

    /// From few to most. It runs from dark to light, so it can be read without colour too.
    pub const RAMP: [Color; 4] = [
        swatch("heat_ramp_1"),
        swatch("heat_ramp_2"),
        swatch("heat_ramp_3"),
        swatch("heat_ramp_4"),
    ];
    /// A tile whose count is zero.
    pub const ZERO: Color = swatch("heat_zero");
}

/// The colours of the light and the sky.
pub(crate) mod sky {
    use super::{Color, swatch};

    /// The colours at one time of day.
    #[derive(Clone, Copy, Debug)]
    pub struct SkyColors {
        pub sun: Color,
        pub ambient: Color,
        pub top: Color,
        pub bottom: Color,
    }

    pub const DAY: SkyColors = SkyColors {
        sun: swatch("sky_day_sun"),
        ambient: swatch("sky_day_ambient"),
        top: swatch("sky_day_top"),
        bottom: swatch("sky_day_bottom"),
    };

    pub const DUSK: SkyColors = SkyColors {
        sun: swatch("sky_dusk_sun"),
        ambient: swatch("sky_dusk_ambient"),
        top: swatch("sky_dusk_top"),
        bottom: swatch("sky_dusk_bottom"),
    };

    /// The light of the night is a bright blue, so that it hides nothing.
    pub const NIGHT: SkyColors = SkyColors {
        sun: swatch("sky_night_sun"),
        ambient: swatch("sky_night_ambient"),
        top: swatch("sky_night_top"),
        bottom: swatch("sky_night_bottom"),
    };

    pub const DAWN: SkyColors = SkyColors {
        sun: swatch("sky_dawn_sun"),
        ambient: swatch("sky_dawn_ambient"),
        top: swatch("sky_dawn_top"),
        bottom: swatch("sky_dawn_bottom"),
    };
}
