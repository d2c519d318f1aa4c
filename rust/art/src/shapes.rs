//! The shapes that parts start as. Each stands upright on the origin.
//!
//! Every triangle costs time where there is no graphics card, so a shape has no underside unless
//! its outline asks for one.

use std::f64::consts::{PI, SQRT_2, TAU};

use fastrand::Rng;
use glam::{DVec3, dvec3};

use crate::palette::Color;
use crate::part::{Face, Part};

/// Returns the point at a height and a distance from the upright axis. The angle runs from +z to +x.
pub fn around_axis(angle: f64, height: f64, radius: f64) -> DVec3 {
    dvec3(angle.sin() * radius, height, angle.cos() * radius)
}

/// One step of a [`Lathe`]'s outline. The faces that lead to it from the ring before are its band.
#[derive(Clone, Copy)]
pub struct Ring {
    /// The height above the origin.
    pub height: f64,
    /// The distance from the axis to each corner. A radius of zero closes the shape in a point.
    pub radius: f64,
    color: Option<Color>,
    front_color: Option<Color>,
    roughness: f64,
}

/// Makes a smooth ring whose band has the colour of its lathe.
pub const fn ring(height: f64, radius: f64) -> Ring {
    Ring {
        height,
        radius,
        color: None,
        front_color: None,
        roughness: 0.0,
    }
}

impl Ring {
    /// Gives the ring's band a colour of its own.
    pub const fn colored(mut self, color: Color) -> Self {
        self.color = Some(color);
        self
    }

    /// Gives the front face of the ring's band a colour of its own.
    pub const fn colored_in_front(mut self, color: Color) -> Self {
        self.front_color = Some(color);
        self
    }

    /// Moves each corner at random, changing its height and its radius by up to this distance.
    pub const fn rough(mut self, distance: f64) -> Self {
        self.roughness = distance;
        self
    }

    fn corners(&self, sides: usize, random: &mut Rng) -> Vec<DVec3> {
        let mut random_offset = || (random.f64() * 2.0 - 1.0) * self.roughness;
        let mut corners = Vec::new();
        for corner in 0..sides {
            // Half a side's turn puts a flat side in front, between the last corner and the first.
            let angle = (corner as f64 + 0.5) * TAU / sides as f64;
            let height = self.height + random_offset();
            let radius = self.radius + random_offset();
            corners.push(around_axis(angle, height, radius));
        }
        corners
    }
}

/// A shape made by spinning an outline round the upright axis: a prism, a ball, a hat or a gem.
pub struct Lathe<'a> {
    /// The name of the part.
    pub name: &'static str,
    /// The colour of each band that has none of its own.
    pub color: Color,
    /// The number of faces in each band.
    pub sides: usize,
    /// The rings, going outwards along the underside, up the outside and inwards along the top.
    pub outline: &'a [Ring],
}

impl Lathe<'_> {
    /// Builds the shape, with a flat side in front.
    pub fn part(&self) -> Part {
        self.variant(0)
    }

    /// Builds the shape, with an edge in front.
    pub fn part_with_edge_in_front(&self) -> Part {
        turn_edge_to_front(self.part(), self.sides)
    }

    /// Builds the shape, with a seed that decides where the corners of its rough rings go.
    pub fn variant(&self, seed: u64) -> Part {
        let mut random = Rng::with_seed(seed);
        let mut corners = Vec::new();
        for ring in self.outline {
            corners.push(ring.corners(self.sides, &mut random));
        }

        let mut faces = Vec::new();
        for upper in 1..self.outline.len() {
            let lower = upper - 1;
            for side in 0..self.sides {
                let next = (side + 1) % self.sides;
                let quad = [
                    corners[lower][side],
                    corners[lower][next],
                    corners[upper][next],
                    corners[upper][side],
                ];
                let color = self.color_of(&self.outline[upper], side);
                for polygon in flat_polygons(quad, &self.outline[lower], &self.outline[upper]) {
                    faces.push(Face::new(&polygon, color));
                }
            }
        }
        Part {
            name: self.name,
            faces,
        }
    }

    fn color_of(&self, ring: &Ring, side: usize) -> Color {
        let band_color = ring.color.unwrap_or(self.color);
        let is_front = side == self.sides - 1;
        if is_front {
            ring.front_color.unwrap_or(band_color)
        } else {
            band_color
        }
    }
}

/// Turns a shape by half of one of its sides.
fn turn_edge_to_front(part: Part, sides: usize) -> Part {
    part.turned_left(-PI / sides as f64)
}

/// Returns the polygons that fill one side of the band between two rings.
fn flat_polygons(quad: [DVec3; 4], lower: &Ring, upper: &Ring) -> Vec<Vec<DVec3>> {
    let [lower_first, lower_second, upper_second, upper_first] = quad;
    let lower_triangle = vec![lower_first, lower_second, upper_second];
    let upper_triangle = vec![lower_first, upper_second, upper_first];
    if lower.radius == 0.0 {
        vec![upper_triangle]
    } else if upper.radius == 0.0 {
        vec![lower_triangle]
    } else if lower.roughness > 0.0 || upper.roughness > 0.0 {
        // Four corners that were moved at random no longer lie in one plane.
        vec![lower_triangle, upper_triangle]
    } else {
        vec![quad.to_vec()]
    }
}

/// A cone or a pyramid.
pub struct Cone {
    /// The name of the part.
    pub name: &'static str,
    /// The colour of every face.
    pub color: Color,
    /// The number of faces.
    pub sides: usize,
    /// The distance from the axis to each corner of the base.
    pub radius: f64,
    /// The height of the tip.
    pub height: f64,
}

impl Cone {
    /// Builds the shape, with a flat side in front.
    pub fn part(&self) -> Part {
        let outline = [ring(0.0, self.radius), ring(self.height, 0.0)];
        let lathe = Lathe {
            name: self.name,
            color: self.color,
            sides: self.sides,
            outline: &outline,
        };
        lathe.part()
    }

    /// Builds the shape, with an edge in front.
    pub fn part_with_edge_in_front(&self) -> Part {
        turn_edge_to_front(self.part(), self.sides)
    }
}

/// A box, which may narrow towards its top.
pub struct Block {
    /// The name of the part.
    pub name: &'static str,
    /// The colour of every face.
    pub color: Color,
    /// The width, the height and the depth.
    pub size: DVec3,
    /// The width of the top, as a share of the width of the base.
    pub taper: f64,
}

impl Block {
    /// Builds the shape, with the middle of its base on the origin.
    pub fn part(&self) -> Part {
        // The corners of a square of side 1 are this far from its middle.
        let radius = SQRT_2 / 2.0;
        let outline = [
            ring(0.0, radius),
            ring(1.0, radius * self.taper),
            ring(1.0, 0.0),
        ];
        let cube = Lathe {
            name: self.name,
            color: self.color,
            sides: 4,
            outline: &outline,
        };
        cube.part().stretched(self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BALL: Lathe = Lathe {
        name: "ball",
        color: Color::Rock,
        sides: 5,
        outline: &[
            ring(-1.0, 0.0),
            ring(-0.5, 0.8),
            ring(0.5, 0.8),
            ring(1.0, 0.0),
        ],
    };

    #[test]
    fn faces_look_outwards_even_in_a_mirror() {
        for part in [BALL.part(), BALL.part().leaned_left(1.0).mirrored()] {
            assert_eq!(part.faces.len(), 15);
            for face in part.faces {
                assert!(face.normal().dot(face.corners[0].position) > 0.0);
            }
        }
    }

    #[test]
    fn a_block_has_the_size_that_it_states() {
        let size = dvec3(2.0, 3.0, 4.0);
        let block = Block {
            name: "block",
            color: Color::Rock,
            size,
            taper: 1.0,
        };
        let mut highest = DVec3::MIN;
        for face in block.part().faces {
            for corner in face.corners {
                highest = highest.max(corner.position);
            }
        }
        assert!(highest.abs_diff_eq(dvec3(1.0, 3.0, 2.0), 1e-9));
    }
}
