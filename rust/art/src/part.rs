//! Models, their parts and their faces, and the ways to put a part in place.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DVec2, DVec3, dvec3};

use crate::palette::{Color, Limb};

/// One file of `assets/meshes`.
pub struct Model {
    /// The name of the file, without its extension.
    pub name: String,
    /// What the model shows, which becomes the first line of the file.
    pub description: String,
    /// The parts, which all go into one surface.
    pub parts: Vec<Part>,
}

impl Model {
    /// Gathers parts into a model.
    pub fn new(name: &str, description: &str, parts: Vec<Part>) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            parts,
        }
    }
}

/// A corner of a face.
#[derive(Clone, Copy)]
pub struct Corner {
    /// Where the corner is.
    pub position: DVec3,
    /// Its texture coordinates, as a shader reads them in `UV`.
    pub uv: DVec2,
}

/// A flat, convex polygon, which is drawn from one side only.
#[derive(Clone)]
pub struct Face {
    /// The corners, anticlockwise as seen from the side that is drawn.
    pub corners: Vec<Corner>,
}

impl Face {
    /// Makes a face of one colour.
    pub fn new(positions: &[DVec3], color: Color) -> Self {
        Self::with_uv(positions, color.uv())
    }

    /// Makes a face whose corners all have the same texture coordinates.
    pub fn with_uv(positions: &[DVec3], uv: DVec2) -> Self {
        let corners = positions.iter().map(|&position| Corner { position, uv });
        Self {
            corners: corners.collect(),
        }
    }

    /// Returns the direction in which the face looks, or zero if the face has no area.
    pub fn normal(&self) -> DVec3 {
        let first_edge = self.corners[1].position - self.corners[0].position;
        let second_edge = self.corners[2].position - self.corners[1].position;
        first_edge.cross(second_edge).normalize_or_zero()
    }
}

/// A named piece of a model, such as a hat or a foot.
///
/// Stretching, leaning and turning all happen about the origin, so move a part last.
#[derive(Clone)]
pub struct Part {
    /// The name, which is written as a comment above the part's faces.
    pub name: &'static str,
    /// The faces.
    pub faces: Vec<Face>,
}

impl Part {
    /// Moves the part by an offset.
    pub fn moved(self, offset: DVec3) -> Self {
        self.transformed(DAffine3::from_translation(offset))
    }

    /// Multiplies the part's width, height and depth, each by its own factor.
    pub fn stretched(self, factors: DVec3) -> Self {
        self.transformed(DAffine3::from_scale(factors))
    }

    /// Makes the part larger or smaller, and keeps its proportions.
    pub fn resized(self, factor: f64) -> Self {
        self.stretched(DVec3::splat(factor))
    }

    /// Leans the top of the part towards +z.
    pub fn leaned_forward(self, angle: f64) -> Self {
        self.transformed(DAffine3::from_rotation_x(angle))
    }

    /// Leans the top of the part towards -z.
    pub fn leaned_back(self, angle: f64) -> Self {
        self.leaned_forward(-angle)
    }

    /// Lays the part down with its top towards +z, so that its depth becomes its height.
    pub fn pointed_forward(self) -> Self {
        self.leaned_forward(FRAC_PI_2)
    }

    /// Leans the top of the part towards +x.
    pub fn leaned_left(self, angle: f64) -> Self {
        self.leaned_right(-angle)
    }

    /// Leans the top of the part towards -x.
    pub fn leaned_right(self, angle: f64) -> Self {
        self.transformed(DAffine3::from_rotation_z(angle))
    }

    /// Turns the front of the part towards +x.
    pub fn turned_left(self, angle: f64) -> Self {
        self.transformed(DAffine3::from_rotation_y(angle))
    }

    /// Swaps the part's left and right.
    pub fn mirrored(self) -> Self {
        self.stretched(dvec3(-1.0, 1.0, 1.0))
    }

    /// Gives each face a back, so that a thin part is seen from both sides.
    pub fn double_sided(mut self) -> Self {
        for mut back in self.faces.clone() {
            back.corners.reverse();
            self.faces.push(back);
        }
        self
    }

    /// Makes the part move with a limb when the player walks or cheers.
    pub fn on_limb(mut self, limb: Limb) -> Self {
        for corner in self.corners_mut() {
            corner.uv.y = limb.v();
        }
        self
    }

    /// Gives every corner the same texture coordinates, for a shader that reads no palette.
    pub fn with_uv(mut self, uv: DVec2) -> Self {
        for corner in self.corners_mut() {
            corner.uv = uv;
        }
        self
    }

    fn transformed(mut self, transform: DAffine3) -> Self {
        for corner in self.corners_mut() {
            corner.position = transform.transform_point3(corner.position);
        }
        // In a mirror, corners run clockwise, which would turn the part inside out.
        let is_mirror = transform.matrix3.determinant() < 0.0;
        if is_mirror {
            for face in &mut self.faces {
                face.corners.reverse();
            }
        }
        self
    }

    fn corners_mut(&mut self) -> impl Iterator<Item = &mut Corner> {
        self.faces.iter_mut().flat_map(|face| &mut face.corners)
    }
}
