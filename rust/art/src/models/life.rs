//! The start and the end of a player's life: the egg, the ghost and the grave.

use std::f64::consts::TAU;

use glam::{DVec3, dvec3};

use crate::palette::Color;
use crate::part::{Face, Model, Part};
use crate::shapes::{Block, Cone, Lathe, around_axis, ring};

/// Builds the egg, the ghost and the grave.
pub fn models() -> Vec<Model> {
    vec![egg(), egg_small(), ghost(), grave()]
}

fn egg_small() -> Model {
    const SHELL: Lathe = Lathe {
        name: "shell",
        color: Color::Cream,
        sides: 4,
        outline: &[
            ring(0.08, 0.25),
            ring(0.3, 0.26).colored(Color::Team),
            ring(0.58, 0.0),
        ],
    };

    Model::new(
        "egg_small",
        "An egg that is a few pixels tall.",
        vec![SHELL.part()],
    )
}

fn egg() -> Model {
    const SHELL: Lathe = Lathe {
        name: "shell",
        color: Color::Cream,
        sides: 7,
        outline: &[
            ring(0.0, 0.11),
            ring(0.13, 0.23),
            ring(0.27, 0.235).colored(Color::Team),
            ring(0.44, 0.17),
            ring(0.54, 0.08),
            ring(0.56, 0.0),
        ],
    };

    Model::new(
        "egg",
        "An egg. Its band takes the team colour.",
        vec![SHELL.part()],
    )
}

const SHEET: Lathe = Lathe {
    name: "sheet",
    color: Color::White,
    sides: 8,
    outline: &[
        ring(0.18, 0.45),
        ring(0.7, 0.42),
        ring(1.0, 0.33),
        ring(1.18, 0.0),
    ],
};

fn ghost() -> Model {
    let parts = vec![
        SHEET.part(),
        ghost_hem(),
        ghost_eye(),
        ghost_eye().mirrored(),
        ghost_mouth(),
    ];
    Model::new(
        "ghost",
        "Rises from a death. Its hem takes the team colour.",
        parts,
    )
}

/// Builds the row of points that hang from the sheet, one under each of its sides.
fn ghost_hem() -> Part {
    const TIP_HEIGHT: f64 = -0.06;
    const TIP_RADIUS: f64 = 0.47;

    let edge = SHEET.outline[0];
    let side_angle = TAU / SHEET.sides as f64;
    let mut faces = Vec::new();
    for side in 0..SHEET.sides {
        let middle = side as f64 * side_angle;
        let corners = [
            around_axis(middle - side_angle / 2.0, edge.height, edge.radius),
            around_axis(middle, TIP_HEIGHT, TIP_RADIUS),
            around_axis(middle + side_angle / 2.0, edge.height, edge.radius),
        ];
        faces.push(Face::new(&corners, Color::Team));
    }
    Part { name: "hem", faces }.double_sided()
}

fn ghost_eye() -> Part {
    const EYE: Cone = Cone {
        name: "eye",
        color: Color::Ink,
        sides: 6,
        radius: 0.085,
        height: 0.03,
    };
    const STRETCH: DVec3 = dvec3(1.0, 1.5, 1.0);
    const GAZE_UP: f64 = 0.2;
    const TURN: f64 = 0.3;
    const POSITION: DVec3 = dvec3(0.15, 0.78, 0.375);

    EYE.part()
        .pointed_forward()
        .stretched(STRETCH)
        .leaned_back(GAZE_UP)
        .turned_left(TURN)
        .moved(POSITION)
}

fn ghost_mouth() -> Part {
    const MOUTH: Cone = Cone {
        name: "mouth",
        color: Color::Ink,
        sides: 6,
        radius: 0.06,
        height: 0.03,
    };
    const POSITION: DVec3 = dvec3(0.0, 0.55, 0.405);

    MOUTH.part().pointed_forward().moved(POSITION)
}

fn grave() -> Model {
    const MOUND: Block = Block {
        name: "mound",
        color: Color::Bark,
        size: dvec3(0.56, 0.08, 0.6),
        taper: 0.8,
    };
    const MOUND_POSITION: DVec3 = dvec3(0.0, -0.01, 0.2);

    let mut parts = gravestone();
    parts.extend(cross());
    parts.push(MOUND.part().moved(MOUND_POSITION));
    Model::new("grave", "Marks a death for a moment.", parts)
}

fn gravestone() -> Vec<Part> {
    const SLAB: Block = Block {
        name: "slab",
        color: Color::Grave,
        size: dvec3(0.46, 0.6, 0.16),
        taper: 1.0,
    };
    const ROUND_TOP: Lathe = Lathe {
        name: "round top",
        color: Color::Grave,
        sides: 8,
        outline: &[
            ring(-0.08, 0.0),
            ring(-0.08, 0.23),
            ring(0.08, 0.23),
            ring(0.08, 0.0),
        ],
    };
    const ROUND_TOP_POSITION: DVec3 = dvec3(0.0, 0.58, 0.0);

    vec![
        SLAB.part(),
        ROUND_TOP.part().pointed_forward().moved(ROUND_TOP_POSITION),
    ]
}

fn cross() -> Vec<Part> {
    const CROSSBAR: Block = Block {
        name: "crossbar",
        color: Color::Team,
        size: dvec3(0.24, 0.07, 0.05),
        taper: 1.0,
    };
    const CROSSBAR_POSITION: DVec3 = dvec3(0.0, 0.445, 0.07);
    const UPRIGHT: Block = Block {
        name: "upright",
        color: Color::Team,
        size: dvec3(0.07, 0.32, 0.05),
        taper: 1.0,
    };
    const UPRIGHT_POSITION: DVec3 = dvec3(0.0, 0.28, 0.07);

    vec![
        CROSSBAR.part().moved(CROSSBAR_POSITION),
        UPRIGHT.part().moved(UPRIGHT_POSITION),
    ]
}
