//! What a scene's exported properties may change about the picture.

use crate::{Color, Hills};

/// The look of the board, apart from the game on it.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardStyle {
    /// The shape of the ground.
    pub hills: Hills,
    /// How large a tile is beside the figures and resources on it. The usual size is 1.
    pub tile_size: f32,
    /// The angle below the horizon at which the camera looks at an island, in radians.
    pub camera_pitch: f32,
    /// The colours of the first teams. The other teams get theirs by name, or from the palette.
    pub team_colors: Vec<Color>,
}

impl Default for BoardStyle {
    fn default() -> Self {
        Self {
            hills: Hills::default(),
            tile_size: 1.0,
            camera_pitch: 35.0_f32.to_radians(),
            team_colors: Vec::new(),
        }
    }
}
