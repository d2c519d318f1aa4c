//! Guides: marks on the board for what the user points at or has selected.

mod broadcast;
mod selected_player;

use glam::Vec2;
use world::{Life, Position};

use crate::palette::guide::{HOVERED_TILE, PINNED_TILE};
use crate::picture_inputs::VisibleLength;
use crate::{Color, Figure, PictureInputs, Props, TILE, Terrain};
pub use broadcast::BroadcastSource;

/// The width of a guide's line. The sizes of most marks are counted in these lines.
const LINE_WIDTH: VisibleLength = VisibleLength {
    world_units: 0.07,
    least_pixels: 2.0,
};
/// The width of the outline of the tile under the pointer, in lines.
const HOVERED_OUTLINE_LINES: f32 = 0.7;

/// What is to be marked on the board. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Guides {
    /// Whether the columns and rows are numbered, and north is marked.
    pub shows_rulers: bool,
    /// Whether players have their ids at any zoom, and not only from close by.
    pub shows_ids: bool,
    /// Whether the board is the picture beside the end screen, on which no numbers are written.
    pub is_celebration: bool,
    /// The selected player. It gets a ring, and its field of vision and its trail are shown.
    pub player: Option<Life>,
    /// Whether its field of vision is left out, because what it last saw is drawn instead.
    pub hides_vision: bool,
    /// The selected tile, which gets a strong outline.
    pub pinned: Option<Position>,
    /// The tile under the pointer, which gets a faint outline.
    pub hovered: Option<Position>,
    /// The selected broadcast. Each other player shows the direction from which it heard it.
    pub broadcast: Option<BroadcastSource>,
}

impl Guides {
    /// Adds the marks. `figures` are the players as they are drawn in this frame.
    pub(crate) fn add_marks(
        &self,
        props: &mut Props,
        inputs: &PictureInputs<'_>,
        figures: &[Figure],
    ) {
        let line = inputs.length(LINE_WIDTH);
        if let Some(tile) = self.hovered {
            add_outline(props, tile, line * HOVERED_OUTLINE_LINES, HOVERED_TILE);
        }
        if let Some(tile) = self.pinned {
            add_outline(props, tile, line, PINNED_TILE);
        }
        if let Some(life) = self.player {
            selected_player::add_marks(props, inputs, figures, life, self);
        }
        if let Some(source) = self.broadcast {
            broadcast::add_marks(props, inputs, figures, source);
        }
    }
}

/// Adds a line along each side of a tile.
fn add_outline(props: &mut Props, tile: Position, width: f32, color: Color) {
    for outwards in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let middle_of_side = Terrain::center_of(tile) + outwards * TILE / 2.0;
        let along_side = outwards.perp().abs();
        // The width is added to the length too, which closes the corners.
        props.add_patch(middle_of_side, along_side * TILE + width, color);
    }
}
