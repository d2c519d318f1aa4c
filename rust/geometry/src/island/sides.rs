//! The kerb, the rim and the cliffs. Each is made of bands between loops round the board.

use glam::Vec3;

use super::outline::{EdgeOffset, EdgePoint, Outline};
use super::surface::{Paint, Surface};
use crate::Color;
use crate::palette::ground;
use crate::random::RandomSeries;
use crate::terrain::at_height;

const KERB_WIDTH: f32 = 0.28;
const KERB_HEIGHT: f32 = 0.13;
const KERB_PAINT: Paint = Paint {
    color: ground::KERB,
    variation: 0.05,
};

/// The most that the rim's outer edge hangs below the board.
const RIM_MOST_SAG: f32 = 0.12;
const RIM_PAINT: Paint = Paint {
    color: ground::RIM_GRASS,
    variation: 0.07,
};
const RANDOM_RIM_SAG: RandomSeries = RandomSeries(4);

const CLIFF_SHADE_VARIATION: f32 = 0.1;
/// A layer's lower edge is this many times as rough up and down as it is in and out.
const VERTICAL_ROUGHNESS: f32 = 1.4;
/// The island's tip lies this many times as deep as the lowest layer's edge.
const TIP_DEPTH_FACTOR: f32 = 1.5;

/// One layer of the cliffs, described by its lower edge.
struct Layer {
    /// How far that edge lies inside the rim's. Below 0, it overhangs.
    inset: f32,
    /// How far that edge lies below the board.
    depth: f32,
    /// The width of the range within which its points stray in and out.
    roughness: f32,
    color: Color,
    /// The number of the random series for that straying. The next number is used for the depth.
    series: u32,
}

/// The layers, from the top down.
const LAYERS: [Layer; 7] = [
    Layer {
        inset: -0.05,
        depth: 0.45,
        roughness: 0.1,
        color: ground::TURF,
        series: 70,
    },
    Layer {
        inset: 0.25,
        depth: 0.5,
        roughness: 0.1,
        color: ground::DARK_SOIL,
        series: 77,
    },
    Layer {
        inset: 0.2,
        depth: 1.4,
        roughness: 0.3,
        color: ground::SOIL,
        series: 84,
    },
    Layer {
        inset: 0.45,
        depth: 2.1,
        roughness: 0.35,
        color: ground::SANDSTONE,
        series: 91,
    },
    Layer {
        inset: 0.75,
        depth: 3.2,
        roughness: 0.5,
        color: ground::LIGHT_ROCK,
        series: 98,
    },
    Layer {
        inset: 1.4,
        depth: 4.4,
        roughness: 0.8,
        color: ground::ROCK,
        series: 105,
    },
    Layer {
        inset: 2.6,
        depth: 5.6,
        roughness: 0.8,
        color: ground::DARK_ROCK,
        series: 112,
    },
];

/// Adds everything from the board's edge to the island's tip. Each part starts where the last ends.
pub(super) fn add_sides(surface: &mut Surface, outline: &Outline) {
    let kerb_edge = add_kerb(surface, outline);
    let rim_edge = add_rim(surface, outline, &kerb_edge);
    add_cliffs(surface, outline, rim_edge);
}

/// Adds the kerb's inner wall, its top and its outer wall. Returns the foot of the outer wall.
fn add_kerb(surface: &mut Surface, outline: &Outline) -> Vec<Vec3> {
    let even_loop = |outwards, up| outline.moved_loop(|_| EdgeOffset { outwards, up });
    let inner_foot = even_loop(0.0, 0.0);
    let inner_top = even_loop(0.0, KERB_HEIGHT);
    let outer_top = even_loop(KERB_WIDTH, KERB_HEIGHT);
    let outer_foot = even_loop(KERB_WIDTH, 0.0);
    surface.add_band(&inner_foot, &inner_top, KERB_PAINT);
    surface.add_band(&inner_top, &outer_top, KERB_PAINT);
    surface.add_band(&outer_top, &outer_foot, KERB_PAINT);
    outer_foot
}

/// Adds the rim, and returns its outer edge.
fn add_rim(surface: &mut Surface, outline: &Outline, kerb_edge: &[Vec3]) -> Vec<Vec3> {
    let rim_edge = outline.moved_loop(|point| EdgeOffset {
        outwards: point.rim_width(),
        up: -RIM_MOST_SAG * RANDOM_RIM_SAG.share(point.index),
    });
    surface.add_band(kerb_edge, &rim_edge, RIM_PAINT);
    rim_edge
}

fn add_cliffs(surface: &mut Surface, outline: &Outline, rim_edge: Vec<Vec3>) {
    let mut upper_edge = rim_edge;
    for layer in &LAYERS {
        let lower_edge = outline.moved_loop(|point| layer.offset_at(point));
        surface.add_band(&upper_edge, &lower_edge, layer.paint());
        upper_edge = lower_edge;
    }

    // A last band closes the underside. All the points of its lower loop are the tip.
    let [.., lowest] = &LAYERS;
    let tip_depth = lowest.depth * TIP_DEPTH_FACTOR * outline.scale;
    let tip = at_height(outline.board.center(), -tip_depth);
    surface.add_band(&upper_edge, &vec![tip; upper_edge.len()], lowest.paint());
}

impl Layer {
    /// Returns where the layer's lower edge is, under a point of the board's edge.
    fn offset_at(&self, point: &EdgePoint) -> EdgeOffset {
        let sideways = RandomSeries(self.series).centered(point.index) * self.roughness;
        let vertical = RandomSeries(self.series + 1).centered(point.index) * self.roughness;
        EdgeOffset {
            outwards: point.rim_width() - self.inset + sideways,
            up: -self.depth + vertical * VERTICAL_ROUGHNESS,
        }
    }

    fn paint(&self) -> Paint {
        Paint {
            color: self.color,
            variation: CLIFF_SHADE_VARIATION,
        }
    }
}
