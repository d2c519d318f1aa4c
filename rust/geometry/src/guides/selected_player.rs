//! The marks of the selected player: what it sees, where it has walked, and a ring round it.

use glam::{Vec2, Vec3Swizzles};
use world::rules::vision;
use world::{Life, Player, Position, TrailStep};

use super::{Guides, LINE_WIDTH};
use crate::palette::guide::{SELECTED, SELECTED_BORDER, VISION};
use crate::props::Ring;
use crate::terrain::step_vector;
use crate::{Figure, PictureInputs, Props, TILE, Terrain};

/// The opacity of the trail's latest step, and how much each earlier step has less.
const TRAIL_OPACITY: f32 = 0.9;
const TRAIL_FADING_PER_STEP: f32 = 0.025;
/// The length of a dash of the trail. There are two dashes to a step.
const DASH_LENGTH: f32 = 0.325 * TILE;
const DASH_WIDTH_LINES: f32 = 1.6;

/// The radius of the ring's inner edge, round a figure of size 1.
const RING_INNER_RADIUS: f32 = 0.72;
const RING_WIDTH_LINES: f32 = 2.0;
/// How far the dark border shows on each side of the ring.
const BORDER_LINES: f32 = 0.6;
/// How far outside the ring the middle of the dot lies that shows the player's direction.
const DOT_DISTANCE_LINES: f32 = 1.0;
const DOT_RADIUS_LINES: f32 = 2.6;
/// The dot is filled this far inwards from its edge, which is all of it except from very far.
const DOT_FILLED_WIDTH: f32 = 1.0;

pub(super) fn add_marks(
    props: &mut Props,
    inputs: &PictureInputs<'_>,
    figures: &[Figure],
    life: Life,
    guides: &Guides,
) {
    let Some(player) = inputs.world.players().find(|player| player.life == life) else {
        return;
    };
    let Some(tile) = player.position else {
        return;
    };
    // A riding camera shows the vision by dimming everything else.
    if !inputs.camera.is_riding() && !guides.hides_vision {
        add_vision(props, inputs, player, tile);
    }
    add_trail(props, inputs, player, tile);
    // A player who is off screen has no figure, but its vision and its trail may still show.
    if let Some(figure) = figures.iter().find(|figure| figure.life == life) {
        add_ring(props, inputs, player, figure);
    }
}

/// Lights up the tiles that the player sees, if the server has told enough to know them.
fn add_vision(props: &mut Props, inputs: &PictureInputs<'_>, player: &Player, tile: Position) {
    let (Some(level), Some(facing)) = (player.level, player.facing) else {
        return;
    };
    let heading = inputs.compass.heading(facing);
    let mut seen: Vec<Position> = vision(inputs.terrain.size, tile, heading, level).collect();
    // On a small map the vision wraps round onto itself, and a tile lit twice would be brighter.
    seen.sort();
    seen.dedup();

    let size = Vec2::splat(TILE - inputs.length(LINE_WIDTH));
    for seen_tile in seen {
        props.add_patch(Terrain::center_of(seen_tile), size, VISION);
    }
}

/// Draws a dashed line along the player's latest steps, fainter the older they are.
fn add_trail(props: &mut Props, inputs: &PictureInputs<'_>, player: &Player, tile: Position) {
    let map = inputs.terrain.size;
    let team_color = inputs.look(player.team).color;
    let dash_width = inputs.length(LINE_WIDTH) * DASH_WIDTH_LINES;
    for (steps_ago, step) in player.trail.walk_back(map, tile).enumerate() {
        let TrailStep { from, heading } = step;
        let to = map.offset(from, heading.step());
        let direction = step_vector(heading.step());
        let size = (direction.abs() * DASH_LENGTH).max(Vec2::splat(dash_width));
        let color = team_color.with_w(TRAIL_OPACITY - TRAIL_FADING_PER_STEP * steps_ago as f32);
        // With one dash on each of the two tiles, a step across the map's edge is no special case.
        let quarter_step = direction * TILE / 4.0;
        props.add_patch(Terrain::center_of(from) + quarter_step, size, color);
        props.add_patch(Terrain::center_of(to) - quarter_step, size, color);
    }
}

fn add_ring(props: &mut Props, inputs: &PictureInputs<'_>, player: &Player, figure: &Figure) {
    let line = inputs.length(LINE_WIDTH);
    let width = line * RING_WIDTH_LINES;
    let ring = Ring {
        center: figure.feet.xz(),
        radius: figure.size() * RING_INNER_RADIUS + width,
        width,
        color: SELECTED,
    };
    let border = line * BORDER_LINES;
    props.add_ring(Ring {
        center: ring.center,
        radius: ring.radius + border,
        width: ring.width + 2.0 * border,
        color: SELECTED_BORDER,
    });
    props.add_ring(ring);

    // In a ritual the body turns to the circle, so a dot shows where the player really faces.
    if let Some(facing) = player.facing {
        let ahead = step_vector(inputs.compass.heading(facing).step());
        props.add_ring(Ring {
            center: ring.center + ahead * (ring.radius + line * DOT_DISTANCE_LINES),
            radius: line * DOT_RADIUS_LINES,
            width: DOT_FILLED_WIDTH,
            color: SELECTED,
        });
    }
}
