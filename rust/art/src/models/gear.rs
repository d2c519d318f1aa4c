//! What a player wears at each level. Paired parts are described on its left, and mirrored.

use std::f64::consts::{PI, TAU};

use glam::{DVec3, dvec3};

use crate::palette::Color;
use crate::part::{Face, Model, Part};
use crate::shapes::{Block, Cone, Lathe, around_axis, ring};

/// Where a tuft or a sprout grows from.
const TOP_OF_HEAD: DVec3 = dvec3(0.0, 1.24, 0.0);

/// The size of level 2's second leaf, as a share of a grown leaf.
const YOUNG_LEAF: f64 = 0.8;
const GROWN_LEAF: f64 = 1.0;

const SMALL_HORNS: f64 = 1.0;
const LARGE_HORNS: f64 = 1.3;

/// Builds the outfit of each level, from 1 to 8.
pub fn models() -> Vec<Model> {
    vec![
        outfit(1, &[tuft()]),
        outfit(2, &[sprout(YOUNG_LEAF)]),
        outfit(3, &[sprout(GROWN_LEAF), scarf()]),
        outfit(4, &[horns(SMALL_HORNS), scarf()]),
        outfit(5, &[horns(LARGE_HORNS), cape(Color::Cream)]),
        outfit(6, &[wizard_hat(), cape(Color::Gold)]),
        outfit(7, &[halo(), wings()]),
        outfit(8, &[crown(), cape(Color::Gold), scarf()]),
    ]
}

fn outfit(level: u8, items: &[Vec<Part>]) -> Model {
    let name = format!("gear_{level}");
    let description = format!("What a player wears at level {level}, placed over figure.obj.");
    Model::new(&name, &description, items.concat())
}

fn tuft() -> Vec<Part> {
    const TUFT: Cone = Cone {
        name: "tuft",
        color: Color::TeamDark,
        sides: 3,
        radius: 0.045,
        height: 0.18,
    };

    vec![TUFT.part().moved(TOP_OF_HEAD)]
}

fn sprout(right_leaf_size: f64) -> Vec<Part> {
    const STEM: Lathe = Lathe {
        name: "stem",
        color: Color::Stem,
        sides: 3,
        outline: &[ring(0.0, 0.035), ring(0.16, 0.025)],
    };
    const LEAF: Lathe = Lathe {
        name: "leaf",
        color: Color::Leaf,
        sides: 4,
        outline: &[ring(0.0, 0.0), ring(0.16, 0.11), ring(0.38, 0.0)],
    };
    const LEAF_STRETCH: DVec3 = dvec3(1.0, 1.0, 0.5);
    const LEAF_LEAN: f64 = 0.95;
    const LEAF_POSITION: DVec3 = dvec3(0.0, 1.36, 0.0);

    let leaf = LEAF.part().stretched(LEAF_STRETCH).leaned_left(LEAF_LEAN);
    vec![
        STEM.part().moved(TOP_OF_HEAD),
        leaf.clone().moved(LEAF_POSITION),
        leaf.mirrored()
            .resized(right_leaf_size)
            .moved(LEAF_POSITION),
    ]
}

fn scarf() -> Vec<Part> {
    const SCARF: Lathe = Lathe {
        name: "scarf",
        color: Color::Scarf,
        sides: 10,
        outline: &[ring(0.44, 0.49), ring(0.52, 0.54), ring(0.61, 0.47)],
    };
    const LOOSE_END: Block = Block {
        name: "loose end",
        color: Color::Scarf,
        size: dvec3(0.15, 0.3, 0.06),
        taper: 1.0,
    };
    const LOOSE_END_TURN: f64 = 0.6;
    const LOOSE_END_POSITION: DVec3 = dvec3(0.3, 0.21, 0.42);

    let loose_end = LOOSE_END
        .part()
        .turned_left(LOOSE_END_TURN)
        .moved(LOOSE_END_POSITION);
    vec![SCARF.part(), loose_end]
}

fn horns(size: f64) -> Vec<Part> {
    const ROOT: Lathe = Lathe {
        name: "horn root",
        color: Color::Horn,
        sides: 5,
        outline: &[ring(0.0, 0.1), ring(0.2, 0.085)],
    };
    const ROOT_LEAN: f64 = 1.0;
    const TIP: Lathe = Lathe {
        name: "horn tip",
        color: Color::Horn,
        sides: 5,
        outline: &[ring(-0.05, 0.0), ring(0.0, 0.09), ring(0.3, 0.0)],
    };
    const TIP_LEAN: f64 = 0.1;
    const TIP_FROM_ROOT: DVec3 = dvec3(0.17, 0.1, 0.0);
    const POSITION: DVec3 = dvec3(0.27, 1.08, 0.0);

    let root = ROOT.part().leaned_left(ROOT_LEAN);
    let tip = TIP.part().leaned_left(TIP_LEAN).moved(TIP_FROM_ROOT);
    let mut parts = Vec::new();
    for piece in [root, tip] {
        let left = piece.resized(size).moved(POSITION);
        parts.push(left.clone());
        parts.push(left.mirrored());
    }
    parts
}

fn wizard_hat() -> Vec<Part> {
    const HAT: Lathe = Lathe {
        name: "hat",
        color: Color::Team,
        sides: 8,
        outline: &[
            ring(0.01, 0.0),
            ring(0.0, 0.5).colored(Color::TeamDark),
            ring(0.08, 0.3).colored(Color::Cream),
            ring(0.19, 0.26).colored(Color::Gold),
            ring(0.43, 0.12),
            ring(0.68, 0.0),
        ],
    };
    const LEAN: f64 = 0.16;
    const POSITION: DVec3 = dvec3(0.0, 1.1257, -0.0484);

    vec![HAT.part().leaned_back(LEAN).moved(POSITION)]
}

fn halo() -> Vec<Part> {
    const HALO: Lathe = Lathe {
        name: "halo",
        color: Color::Gold,
        sides: 8,
        outline: &[
            ring(1.45, 0.24),
            ring(1.42, 0.33),
            ring(1.49, 0.33),
            ring(1.49, 0.24),
            ring(1.45, 0.24),
        ],
    };

    vec![HALO.part()]
}

fn crown() -> Vec<Part> {
    const CROWN: Lathe = Lathe {
        name: "crown",
        color: Color::Gold,
        sides: 10,
        outline: &[
            ring(1.14, 0.27),
            ring(1.36, 0.32),
            ring(1.36, 0.27),
            ring(1.3, 0.0).colored(Color::Food),
        ],
    };
    const SPIKES: u8 = 5;
    const SPIKE: Cone = Cone {
        name: "spike",
        color: Color::Gold,
        sides: 4,
        radius: 0.11,
        height: 0.26,
    };
    const SPIKE_STRETCH: DVec3 = dvec3(1.0, 1.0, 0.5);
    const SPIKE_LEAN: f64 = 0.2;
    const FRONT_SPIKE_POSITION: DVec3 = dvec3(0.0, 1.35, 0.28);

    let front_spike = SPIKE
        .part_with_edge_in_front()
        .stretched(SPIKE_STRETCH)
        .leaned_forward(SPIKE_LEAN)
        .moved(FRONT_SPIKE_POSITION);
    let mut parts = vec![CROWN.part()];
    for spike in 0..SPIKES {
        let angle = TAU * f64::from(spike) / f64::from(SPIKES);
        parts.push(front_spike.clone().turned_left(angle));
    }
    parts
}

/// One feather of a wing.
struct Feather {
    length: f64,
    /// The angle by which the feather leans outwards.
    lean: f64,
}

fn wings() -> Vec<Part> {
    const FEATHERS: [Feather; 3] = [
        Feather {
            length: 0.72,
            lean: 0.4,
        },
        Feather {
            length: 0.6,
            lean: 0.8,
        },
        Feather {
            length: 0.46,
            lean: 1.2,
        },
    ];
    /// A feather of length 1.
    const FEATHER: Lathe = Lathe {
        name: "feather",
        color: Color::Scarf,
        sides: 4,
        outline: &[ring(0.0, 0.0), ring(0.55, 0.15), ring(1.0, 0.0)],
    };
    /// The thickness of a feather, as a share of its width.
    const THICKNESS: f64 = 0.35;
    const SWEEP_BACK: f64 = 0.4;
    const POSITION: DVec3 = dvec3(0.22, 0.72, -0.38);

    let mut parts = Vec::new();
    for feather in FEATHERS {
        let left = FEATHER
            .part()
            .stretched(dvec3(1.0, feather.length, THICKNESS))
            .leaned_left(feather.lean)
            .turned_left(SWEEP_BACK)
            .moved(POSITION);
        parts.push(left.clone());
        parts.push(left.mirrored());
    }
    parts
}

/// A level line across the cape, which follows an ellipse round the player's back.
struct Seam {
    height: f64,
    half_width: f64,
    half_depth: f64,
}

impl Seam {
    /// Returns the point of the seam at an angle from the middle of the back.
    fn point(&self, angle: f64) -> DVec3 {
        let on_circle = around_axis(PI + angle, self.height, 1.0);
        on_circle * dvec3(self.half_width, 1.0, self.half_depth)
    }
}

fn cape(trim: Color) -> Vec<Part> {
    const NECK: Seam = Seam {
        height: 1.0,
        half_width: 0.42,
        half_depth: 0.42,
    };
    const SHOULDERS: Seam = Seam {
        height: 0.95,
        half_width: 0.52,
        half_depth: 0.68,
    };
    const ABOVE_HEM: Seam = Seam {
        height: 0.42,
        half_width: 0.6,
        half_depth: 0.76,
    };
    const BOTTOM: Seam = Seam {
        height: 0.32,
        half_width: 0.62,
        half_depth: 0.78,
    };

    vec![
        cape_strip("collar", trim, &NECK, &SHOULDERS),
        cape_strip("cape", Color::Team, &SHOULDERS, &ABOVE_HEM),
        cape_strip("hem", trim, &ABOVE_HEM, &BOTTOM),
    ]
}

/// Builds the cloth between two seams.
fn cape_strip(name: &'static str, color: Color, upper: &Seam, lower: &Seam) -> Part {
    /// The angles of the cape's edges and folds, from the middle of the back.
    const FOLDS: [f64; 5] = [-0.99, -0.49, 0.0, 0.49, 0.99];

    let mut faces = Vec::new();
    for folds in FOLDS.windows(2) {
        let corners = [
            lower.point(folds[0]),
            lower.point(folds[1]),
            upper.point(folds[1]),
            upper.point(folds[0]),
        ];
        faces.push(Face::new(&corners, color));
    }
    Part { name, faces }.double_sided()
}
