//! The player, at four levels of detail. Paired parts are described on its left, and mirrored.

use glam::{DVec3, dvec3};

use crate::palette::{Color, Limb};
use crate::part::{Face, Model, Part};
use crate::shapes::{Block, Cone, Lathe, ring};

/// Builds the player as it is seen from near, from far and from very far.
pub fn models() -> Vec<Model> {
    vec![figure(), figure_small(), figure_far(), pawn()]
}

fn figure() -> Model {
    const BODY: Lathe = Lathe {
        name: "body",
        color: Color::Team,
        sides: 10,
        outline: &[
            ring(0.13, 0.2),
            ring(0.28, 0.41).colored(Color::TeamDark),
            ring(0.52, 0.48).colored_in_front(Color::Cream),
            ring(0.8, 0.45),
            ring(1.05, 0.37),
            ring(1.22, 0.21),
            ring(1.27, 0.0),
        ],
    };
    const FOOT: Lathe = Lathe {
        name: "foot",
        color: Color::Beak,
        sides: 5,
        outline: &[ring(0.0, 0.15), ring(0.13, 0.12), ring(0.17, 0.0)],
    };
    const EYE: Lathe = Lathe {
        name: "eye",
        color: Color::White,
        sides: 7,
        outline: &[ring(0.0, 0.155), ring(0.07, 0.125), ring(0.095, 0.0)],
    };
    const PUPIL_SIDES: usize = 6;

    let parts = figure_parts(&BODY, &FOOT, &EYE, PUPIL_SIDES);
    Model::new(
        "figure",
        "A player, facing +z. UVs point into palette.svg.",
        parts,
    )
}

/// Builds the same figure with half the faces. Less than thirty pixels tall, it looks alike.
fn figure_small() -> Model {
    const BODY: Lathe = Lathe {
        name: "body",
        color: Color::Team,
        sides: 8,
        outline: &[
            ring(0.2, 0.37),
            ring(0.52, 0.49).colored_in_front(Color::Cream),
            ring(0.85, 0.45),
            ring(1.17, 0.31),
            ring(1.28, 0.0),
        ],
    };
    const FOOT: Lathe = Lathe {
        name: "foot",
        color: Color::Beak,
        sides: 4,
        outline: &[ring(0.0, 0.18), ring(0.24, 0.0)],
    };
    const EYE: Lathe = Lathe {
        name: "eye",
        color: Color::White,
        sides: 5,
        outline: &[ring(0.045, 0.165), ring(0.095, 0.0)],
    };
    const PUPIL_SIDES: usize = 4;

    let parts = figure_parts(&BODY, &FOOT, &EYE, PUPIL_SIDES);
    Model::new("figure_small", "A player who is small on screen.", parts)
}

/// Puts a player together from the shapes that differ between its two models.
fn figure_parts(
    body: &Lathe,
    foot_shape: &Lathe,
    eye_shape: &Lathe,
    pupil_sides: usize,
) -> Vec<Part> {
    vec![
        body.part(),
        foot(foot_shape).on_limb(Limb::LeftFoot),
        foot(foot_shape).mirrored().on_limb(Limb::RightFoot),
        arm(),
        arm().mirrored(),
        eye(eye_shape),
        eye(eye_shape).mirrored(),
        pupil(pupil_sides),
        pupil(pupil_sides).mirrored(),
        beak(),
        backpack(),
        bedroll(),
    ]
}

fn foot(shape: &Lathe) -> Part {
    const STRETCH: DVec3 = dvec3(1.0, 1.0, 1.45);
    const POSITION: DVec3 = dvec3(0.19, 0.0, 0.12);

    shape.part().stretched(STRETCH).moved(POSITION)
}

fn arm() -> Part {
    const ARM: Lathe = Lathe {
        name: "arm",
        color: Color::TeamDark,
        sides: 4,
        outline: &[ring(-0.34, 0.0), ring(-0.2, 0.11), ring(0.06, 0.0)],
    };
    const STRETCH: DVec3 = dvec3(0.7, 1.0, 1.35);
    const LEAN: f64 = 0.35;
    /// The model shader raises the arms about this height, which it also calls `SHOULDER`.
    const SHOULDER: DVec3 = dvec3(0.45, 0.68, 0.0);

    ARM.part()
        .stretched(STRETCH)
        .leaned_right(LEAN)
        .moved(SHOULDER)
        .on_limb(Limb::Arms)
}

/// The angle by which the eyes and their pupils look up.
const GAZE_UP: f64 = 0.25;

fn eye(shape: &Lathe) -> Part {
    const STRETCH: DVec3 = dvec3(1.0, 1.15, 1.0);
    const TURN: f64 = 0.3;
    const POSITION: DVec3 = dvec3(0.17, 0.88, 0.36);

    shape
        .part()
        .pointed_forward()
        .stretched(STRETCH)
        .leaned_back(GAZE_UP)
        .turned_left(TURN)
        .moved(POSITION)
}

fn pupil(sides: usize) -> Part {
    let pupil = Cone {
        name: "pupil",
        color: Color::Ink,
        sides,
        radius: 0.075,
        height: 0.035,
    };
    const STRETCH: DVec3 = dvec3(1.0, 1.25, 1.0);
    const TURN: f64 = 0.15;
    const POSITION: DVec3 = dvec3(0.175, 0.895, 0.445);

    pupil
        .part()
        .pointed_forward()
        .stretched(STRETCH)
        .leaned_back(GAZE_UP)
        .turned_left(TURN)
        .moved(POSITION)
}

fn beak() -> Part {
    const BEAK: Cone = Cone {
        name: "beak",
        color: Color::Beak,
        sides: 4,
        radius: 0.15,
        height: 0.25,
    };
    const STRETCH: DVec3 = dvec3(1.0, 0.64, 1.0);
    const POSITION: DVec3 = dvec3(0.0, 0.7, 0.42);

    BEAK.part_with_edge_in_front()
        .pointed_forward()
        .stretched(STRETCH)
        .moved(POSITION)
}

fn backpack() -> Part {
    const BACKPACK: Block = Block {
        name: "backpack",
        color: Color::Pack,
        size: dvec3(0.44, 0.38, 0.22),
        taper: 0.88,
    };
    const POSITION: DVec3 = dvec3(0.0, 0.41, -0.5);

    BACKPACK.part().moved(POSITION)
}

fn bedroll() -> Part {
    const BEDROLL: Block = Block {
        name: "bedroll",
        color: Color::Cream,
        size: dvec3(0.48, 0.11, 0.17),
        taper: 1.0,
    };
    const POSITION: DVec3 = dvec3(0.0, 0.775, -0.49);

    BEDROLL.part().moved(POSITION)
}

fn figure_far() -> Model {
    const BODY: Lathe = Lathe {
        name: "body",
        color: Color::Team,
        sides: 5,
        outline: &[
            ring(0.0, 0.3),
            ring(0.45, 0.5).colored(Color::TeamDark),
            ring(1.05, 0.38),
            ring(1.3, 0.0),
        ],
    };
    /// From far away, one white face stands for both eyes.
    const EYES: [DVec3; 4] = [
        dvec3(-0.27, 0.72, 0.41),
        dvec3(0.27, 0.72, 0.41),
        dvec3(0.22, 1.02, 0.35),
        dvec3(-0.22, 1.02, 0.35),
    ];
    const BEAK: Cone = Cone {
        name: "beak",
        color: Color::Beak,
        sides: 3,
        radius: 0.13,
        height: 0.3,
    };
    const BEAK_POSITION: DVec3 = dvec3(0.0, 0.62, 0.38);

    let eyes = Part {
        name: "eyes",
        faces: vec![Face::new(&EYES, Color::White)],
    };
    let beak = BEAK.part().pointed_forward().moved(BEAK_POSITION);
    Model::new(
        "figure_far",
        "A player seen from far away.",
        vec![BODY.part(), eyes, beak],
    )
}

fn pawn() -> Model {
    const BODY: Lathe = Lathe {
        name: "body",
        color: Color::Team,
        sides: 4,
        outline: &[
            ring(0.0, 0.42),
            ring(0.7, 0.5).colored(Color::TeamDark),
            ring(1.3, 0.0),
        ],
    };

    Model::new(
        "pawn",
        "A player seen from very far away.",
        vec![BODY.part()],
    )
}
