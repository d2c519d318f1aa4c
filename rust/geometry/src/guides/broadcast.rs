//! The marks of the selected broadcast: where it came from, and how each player heard it.

use glam::Vec3;
use world::rules::heard_from;
use world::{Life, North, Position};

use super::LINE_WIDTH;
use crate::palette::guide::BROADCAST;
use crate::props::{Badge, Ring, Symbol, shape};
use crate::{Figure, PictureInputs, Prop, Props, TILE, TeamLook, Terrain};

/// The ring round the tile that the broadcast came from.
const RING_RADIUS: f32 = 0.7 * TILE;
const RING_WIDTH_LINES: f32 = 1.5;

const BADGE_LOOK: TeamLook = TeamLook {
    color: BROADCAST,
    shape: shape::SQUARE,
};
const BADGE_PIXELS: f32 = 20.0;
/// A badge is this many times as high over the ground as its figure is tall.
const BADGE_HEIGHT_SHARE: f32 = 1.3;

/// Who sent a broadcast, and from where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BroadcastSource {
    /// The player who sent it.
    pub sender: Life,
    /// The tile on which that player stood.
    pub tile: Position,
}

pub(super) fn add_marks(
    props: &mut Props,
    inputs: &PictureInputs<'_>,
    figures: &[Figure],
    source: BroadcastSource,
) {
    props.add_ring(Ring {
        center: Terrain::center_of(source.tile),
        radius: RING_RADIUS,
        width: inputs.length(LINE_WIDTH) * RING_WIDTH_LINES,
        color: BROADCAST,
    });

    // The directions take the place of the levels, so that no figure shows two numbers.
    props[Prop::Badges].clear();
    for figure in figures {
        if figure.life != source.sender
            && let Some(direction) = direction_heard(inputs, figure, source.tile)
        {
            props.add_badge(Badge {
                foot: figure.feet + Vec3::Y * figure.height * BADGE_HEIGHT_SHARE,
                size: inputs.camera.pixels_to_world(BADGE_PIXELS),
                look: BADGE_LOOK,
                symbol: Symbol::Digit(direction),
            });
        }
    }
}

/// Returns the number from 0 to 8 that a listener hears, if its place and facing are known.
fn direction_heard(inputs: &PictureInputs<'_>, listener: &Figure, source: Position) -> Option<u8> {
    let player = inputs.world.player(listener.id)?;
    let tile = player.position?;
    let heading = inputs.compass.heading(player.facing?);
    let north = inputs.compass.north().unwrap_or(North::MinusY);
    let map = inputs.terrain.size;
    Some(heard_from(map, north, tile, heading, source))
}
