//! What stands on the island's rim, and the clouds around it.

use glam::{DVec3, dvec3};

use crate::palette::Color;
use crate::part::Model;
use crate::shapes::{Cone, Lathe, ring};

/// Builds the tree, the bush, the boulders, the lantern and the cloud.
pub fn models() -> Vec<Model> {
    vec![tree(), bush(), rock(), lantern(), cloud()]
}

fn tree() -> Model {
    const TRUNK: Lathe = Lathe {
        name: "trunk",
        color: Color::Bark,
        sides: 5,
        outline: &[ring(0.0, 0.11), ring(0.4, 0.09)],
    };
    const LOW_BRANCHES: Lathe = Lathe {
        name: "low branches",
        color: Color::Pine,
        sides: 6,
        outline: &[
            ring(0.34, 0.0),
            ring(0.29, 0.555).rough(0.025),
            ring(0.95, 0.24).rough(0.012),
        ],
    };
    const MIDDLE_BRANCHES: Lathe = Lathe {
        name: "middle branches",
        color: Color::Pine,
        sides: 6,
        outline: &[
            ring(0.85, 0.0),
            ring(0.795, 0.43).rough(0.022),
            ring(1.4, 0.14).rough(0.007),
        ],
    };
    const TOP_BRANCHES: Lathe = Lathe {
        name: "top branches",
        color: Color::PineLight,
        sides: 6,
        outline: &[ring(1.3, 0.0), ring(1.25, 0.3).rough(0.016), ring(1.9, 0.0)],
    };

    let parts = vec![
        TRUNK.part(),
        LOW_BRANCHES.part(),
        MIDDLE_BRANCHES.part_with_edge_in_front(),
        TOP_BRANCHES.part(),
    ];
    Model::new("tree", "A pine on the rim.", parts)
}

/// The size and the place of one copy of a shape that a model repeats.
struct Placement {
    size: f64,
    position: DVec3,
}

fn bush() -> Model {
    const MAIN_CLUMP: Lathe = Lathe {
        name: "main clump",
        color: Color::PineLight,
        sides: 5,
        outline: &[ring(-0.04, 0.34), ring(0.2, 0.4), ring(0.46, 0.0)],
    };
    const SIDE_CLUMP: Lathe = Lathe {
        name: "side clump",
        color: Color::Pine,
        ..MAIN_CLUMP
    };
    const SIDE_CLUMPS: [Placement; 2] = [
        Placement {
            size: 0.7,
            position: dvec3(0.4, 0.0, 0.12),
        },
        Placement {
            size: 0.55,
            position: dvec3(-0.3, 0.0, 0.22),
        },
    ];
    const FLOWER: Cone = Cone {
        name: "flower",
        color: Color::Cream,
        sides: 3,
        radius: 0.06,
        height: 0.07,
    };
    const FLOWER_POSITIONS: [DVec3; 3] = [
        dvec3(0.1, 0.4, 0.2),
        dvec3(-0.2, 0.34, -0.1),
        dvec3(0.45, 0.3, 0.2),
    ];

    let mut parts = vec![MAIN_CLUMP.part()];
    for clump in SIDE_CLUMPS {
        parts.push(SIDE_CLUMP.part().resized(clump.size).moved(clump.position));
    }
    for position in FLOWER_POSITIONS {
        parts.push(FLOWER.part().moved(position));
    }
    Model::new("bush", "A flowering bush on the rim.", parts)
}

fn rock() -> Model {
    const LARGE_BOULDER: Lathe = Lathe {
        name: "large boulder",
        color: Color::Rock,
        sides: 5,
        outline: &[
            ring(-0.04, 0.42).rough(0.04),
            ring(0.255, 0.36).rough(0.035),
            ring(0.4, 0.16).rough(0.02),
            ring(0.42, 0.0),
        ],
    };
    const SMALL_BOULDER: Lathe = Lathe {
        name: "small boulder",
        color: Color::Rock,
        sides: 5,
        outline: &[
            ring(-0.04, 0.22).rough(0.02),
            ring(0.16, 0.16).rough(0.018),
            ring(0.2, 0.0),
        ],
    };
    const SMALL_BOULDER_POSITION: DVec3 = dvec3(0.45, 0.0, 0.2);

    let parts = vec![
        LARGE_BOULDER.part(),
        SMALL_BOULDER.part().moved(SMALL_BOULDER_POSITION),
    ];
    Model::new("rock", "Boulders on the rim.", parts)
}

fn lantern() -> Model {
    const POST: Lathe = Lathe {
        name: "post",
        color: Color::Bark,
        sides: 4,
        outline: &[
            ring(-0.05, 0.26),
            ring(0.16, 0.22).colored(Color::Rock),
            ring(0.18, 0.07).colored(Color::Rock),
            ring(1.0, 0.06),
            ring(1.04, 0.2),
        ],
    };
    const LAMP: Lathe = Lathe {
        name: "lamp",
        color: Color::Glow,
        sides: 4,
        outline: &[ring(1.04, 0.15), ring(1.42, 0.21)],
    };
    const ROOF: Lathe = Lathe {
        name: "roof",
        color: Color::Bark,
        sides: 4,
        outline: &[ring(1.42, 0.0), ring(1.42, 0.32), ring(1.68, 0.0)],
    };

    let parts = vec![POST.part(), LAMP.part(), ROOF.part()];
    Model::new("lantern", "Stands at each corner of the island.", parts)
}

fn cloud() -> Model {
    const PUFF: Lathe = Lathe {
        name: "puff",
        color: Color::Cloud,
        sides: 7,
        outline: &[
            ring(-0.1, 0.8).rough(0.03),
            ring(0.2, 1.0).rough(0.04),
            ring(0.62, 0.75).rough(0.035),
            ring(0.85, 0.0),
        ],
    };
    const PUFFS: [Placement; 5] = [
        Placement {
            size: 1.0,
            position: DVec3::ZERO,
        },
        Placement {
            size: 0.72,
            position: dvec3(1.1, -0.05, 0.1),
        },
        Placement {
            size: 0.66,
            position: dvec3(-1.05, -0.05, 0.15),
        },
        Placement {
            size: 0.6,
            position: dvec3(0.3, -0.05, 0.7),
        },
        Placement {
            size: 0.4,
            position: dvec3(1.8, -0.08, 0.2),
        },
    ];

    let mut parts = Vec::new();
    for (seed, puff) in (0..).zip(PUFFS) {
        parts.push(PUFF.variant(seed).resized(puff.size).moved(puff.position));
    }
    Model::new("cloud", "A cloud.", parts)
}
