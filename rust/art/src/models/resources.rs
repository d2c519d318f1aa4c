//! Food and the six stones. Each has its own shape, so that nobody needs colour to tell them apart.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::palette::Color;
use crate::part::{Face, Model, Part};
use crate::shapes::{Block, Cone, Lathe, around_axis, ring};

/// Builds the seven resources, and a plainer model of the commonest.
pub fn models() -> Vec<Model> {
    vec![
        food(),
        food_small(),
        linemate(),
        deraumere(),
        sibur(),
        mendiane(),
        phiras(),
        thystame(),
    ]
}

/// Builds the dark patch that lies under a resource. As the last part, it is not shaded where it is covered.
fn shade(radius: f64) -> Part {
    const SIDES: u8 = 6;

    shade_with_sides(radius, SIDES)
}

fn shade_with_sides(radius: f64, sides: u8) -> Part {
    /// The panels' icons tell the shade from the resource by its height, so it must stay this low.
    const HEIGHT: f64 = 0.035;

    let mut corners = Vec::new();
    for corner in 0..sides {
        let angle = TAU * f64::from(corner) / f64::from(sides);
        corners.push(around_axis(angle, HEIGHT, radius));
    }
    Part {
        name: "shade",
        faces: vec![Face::new(&corners, Color::Shade)],
    }
}

/// Builds the stem of a fruit.
fn stem() -> Part {
    const STEM: Cone = Cone {
        name: "stem",
        color: Color::Stem,
        sides: 3,
        radius: 0.05,
        height: 0.17,
    };
    const LEAN: f64 = 0.6;
    const POSITION: DVec3 = dvec3(0.0, 0.28, 0.0);

    STEM.part().leaned_right(LEAN).moved(POSITION)
}

fn food() -> Model {
    const SHADE_RADIUS: f64 = 0.24;
    const FRUIT: Lathe = Lathe {
        name: "fruit",
        color: Color::Food,
        sides: 5,
        outline: &[
            ring(0.02, 0.1),
            ring(0.15, 0.19),
            ring(0.29, 0.15),
            ring(0.31, 0.0),
        ],
    };

    let parts = vec![FRUIT.part(), stem(), shade(SHADE_RADIUS)];
    Model::new("food", "Food: a round fruit.", parts)
}

fn food_small() -> Model {
    const SHADE_SIDES: u8 = 4;
    const SHADE_RADIUS: f64 = 0.27;
    const FRUIT: Lathe = Lathe {
        name: "fruit",
        color: Color::Food,
        sides: 5,
        outline: &[ring(0.04, 0.15), ring(0.23, 0.19), ring(0.33, 0.0)],
    };

    let shade = shade_with_sides(SHADE_RADIUS, SHADE_SIDES);
    let parts = vec![FRUIT.part(), stem(), shade];
    Model::new("food_small", "Food that is a few pixels wide.", parts)
}

fn linemate() -> Model {
    const SHADE_RADIUS: f64 = 0.22;
    const PEBBLE: Lathe = Lathe {
        name: "pebble",
        color: Color::Linemate,
        sides: 5,
        outline: &[
            ring(0.0, 0.19),
            ring(0.128, 0.15).rough(0.015),
            ring(0.17, 0.0),
        ],
    };
    const STRETCH: DVec3 = dvec3(1.18, 1.0, 0.85);

    let parts = vec![PEBBLE.part().stretched(STRETCH), shade(SHADE_RADIUS)];
    Model::new("linemate", "Linemate: a pebble.", parts)
}

fn deraumere() -> Model {
    const SHADE_RADIUS: f64 = 0.21;
    const CUBE: Block = Block {
        name: "cube",
        color: Color::Deraumere,
        size: dvec3(0.24, 0.24, 0.24),
        taper: 1.0,
    };

    let parts = vec![CUBE.part(), shade(SHADE_RADIUS)];
    Model::new("deraumere", "Deraumere: a cube.", parts)
}

fn sibur() -> Model {
    const SHADE_RADIUS: f64 = 0.22;
    const PYRAMID: Cone = Cone {
        name: "pyramid",
        color: Color::Sibur,
        sides: 3,
        radius: 0.21,
        height: 0.32,
    };

    let parts = vec![PYRAMID.part(), shade(SHADE_RADIUS)];
    Model::new("sibur", "Sibur: a pyramid.", parts)
}

fn mendiane() -> Model {
    const SHADE_RADIUS: f64 = 0.16;
    const CRYSTAL: Lathe = Lathe {
        name: "crystal",
        color: Color::Mendiane,
        sides: 4,
        outline: &[ring(0.0, 0.08), ring(0.3, 0.11), ring(0.44, 0.0)],
    };
    const LEAN: f64 = 0.15;

    let parts = vec![CRYSTAL.part().leaned_right(LEAN), shade(SHADE_RADIUS)];
    Model::new("mendiane", "Mendiane: a tall crystal.", parts)
}

fn phiras() -> Model {
    const SHADE_RADIUS: f64 = 0.23;
    const RING: Lathe = Lathe {
        name: "ring",
        color: Color::Phiras,
        sides: 6,
        outline: &[
            ring(0.0, 0.19),
            ring(0.11, 0.18),
            ring(0.11, 0.085),
            ring(0.04, 0.06),
        ],
    };

    let parts = vec![RING.part(), shade(SHADE_RADIUS)];
    Model::new("phiras", "Phiras: a ring.", parts)
}

fn thystame() -> Model {
    const SHADE_RADIUS: f64 = 0.16;
    const GEM: Lathe = Lathe {
        name: "gem",
        color: Color::Thystame,
        sides: 5,
        outline: &[
            ring(0.0, 0.0),
            ring(0.24, 0.2),
            ring(0.35, 0.11),
            ring(0.35, 0.0),
        ],
    };

    let parts = vec![GEM.part(), shade(SHADE_RADIUS)];
    Model::new("thystame", "Thystame: a cut gem on its point.", parts)
}
