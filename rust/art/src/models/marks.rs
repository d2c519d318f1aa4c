//! Marks on the ground, and effects. Of these, only the spark takes its colour from the palette.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::palette::Color;
use crate::part::{Corner, Face, Model, Part};
use crate::shapes::{Lathe, around_axis, ring};

/// The V coordinate that `assets/shaders/mark.gdshader` reads as the middle of a mark.
const MIDDLE: f64 = 0.0;
/// The V coordinate that it reads as the edge.
const EDGE: f64 = 1.0;
/// The texture coordinates of a mark that has one colour all over.
const PLAIN: DVec2 = dvec2(0.0, MIDDLE);

/// Builds the marks and the effects.
pub fn models() -> Vec<Model> {
    vec![
        spark(),
        beam(),
        triangle(),
        patch(),
        shadow(),
        ground_ring(),
    ]
}

fn spark() -> Model {
    const SPARK: Lathe = Lathe {
        name: "spark",
        color: Color::TeamLight,
        sides: 4,
        outline: &[ring(-1.0, 0.0), ring(0.0, 0.8), ring(1.0, 0.0)],
    };

    Model::new(
        "spark",
        "A spark, or a resource in flight. It takes any colour.",
        vec![SPARK.part()],
    )
}

fn beam() -> Model {
    const BEAM: Lathe = Lathe {
        name: "beam",
        color: Color::Team,
        sides: 10,
        outline: &[ring(0.0, 1.0), ring(1.0, 1.25)],
    };

    let beam = BEAM.part_with_edge_in_front().with_uv(PLAIN);
    Model::new("beam", "A column of light, 1 tall.", vec![beam])
}

fn triangle() -> Model {
    let faces = vec![Face::with_uv(&[DVec3::ZERO, DVec3::Z, DVec3::X], PLAIN)];
    one_part(
        "triangle",
        "What bots draw on the ground is made of these.",
        faces,
    )
}

fn patch() -> Model {
    const CELLS_PER_SIDE: u8 = 2;
    const FIRST_CORNER: DVec3 = dvec3(-0.5, 0.0, -0.5);

    let grid_point = |column: u8, row: u8| {
        let in_cells = dvec3(f64::from(column), 0.0, f64::from(row));
        FIRST_CORNER + in_cells / f64::from(CELLS_PER_SIDE)
    };
    let mut faces = Vec::new();
    for column in 0..CELLS_PER_SIDE {
        for row in 0..CELLS_PER_SIDE {
            let corners = [
                grid_point(column, row),
                grid_point(column, row + 1),
                grid_point(column + 1, row + 1),
                grid_point(column + 1, row),
            ];
            faces.push(Face::with_uv(&corners, PLAIN));
        }
    }
    one_part(
        "patch",
        "A unit square on the ground, cut into cells to follow the hills.",
        faces,
    )
}

fn shadow() -> Model {
    const SIDES: u8 = 8;

    let middle = Corner {
        position: DVec3::ZERO,
        uv: dvec2(0.0, MIDDLE),
    };
    let on_edge = |corner: u8| Corner {
        position: around_axis(TAU * f64::from(corner) / f64::from(SIDES), 0.0, 1.0),
        uv: dvec2(0.0, EDGE),
    };
    let mut faces = Vec::new();
    for side in 0..SIDES {
        let corners = vec![middle, on_edge(side), on_edge(side + 1)];
        faces.push(Face { corners });
    }
    one_part(
        "shadow",
        "A contact shadow. V runs from its middle to its edge.",
        faces,
    )
}

fn ground_ring() -> Model {
    const SIDES: u8 = 32;
    const INNER_RADIUS: f64 = 0.5;

    // Like the shader, this starts at -z and runs clockwise as seen from above.
    let corner = |step: u8, radius: f64, v: f64| {
        let u = f64::from(step) / f64::from(SIDES);
        Corner {
            position: around_axis(PI - u * TAU, 0.0, radius),
            uv: dvec2(u, v),
        }
    };
    let mut faces = Vec::new();
    for side in 0..SIDES {
        let corners = vec![
            corner(side, INNER_RADIUS, MIDDLE),
            corner(side + 1, INNER_RADIUS, MIDDLE),
            corner(side + 1, 1.0, EDGE),
            corner(side, 1.0, EDGE),
        ];
        faces.push(Face { corners });
    }
    one_part(
        "ring",
        "A ring on the ground. The shader places its corners by U, round it, and V, across it.",
        faces,
    )
}

fn one_part(name: &'static str, description: &str, faces: Vec<Face>) -> Model {
    Model::new(name, description, vec![Part { name, faces }])
}
