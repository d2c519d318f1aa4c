//! A resource's model, projected into flat triangles, so that an icon needs no camera of its own.

use glam::{Mat3, Vec2, Vec3};

use crate::Color;

/// How far from above a model is seen.
const TILT: f32 = 0.5;
const TOWARDS_LIGHT: Vec3 = Vec3::new(-0.45, 0.65, 0.6);
const AMBIENT_LIGHT: f32 = 0.68;
const DIRECT_LIGHT: f32 = 0.4;
/// Each model is scaled until its bounding box has this diagonal, which about fills a square of side 1.
const DIAGONAL: f32 = 1.45;
/// The shadow under a model faces this nearly straight up, and lies below this height.
const SHADOW_NORMAL_Y: f32 = 0.99;
const SHADOW_HEIGHT: f32 = 0.05;

/// A flat triangle of a model, in one colour.
#[derive(Clone, Copy, Debug)]
pub struct ModelFace {
    /// Its corners.
    pub corners: [Vec3; 3],
    /// The direction in which it faces.
    pub normal: Vec3,
    /// Its colour.
    pub color: Color,
}

/// A lit triangle on screen.
#[derive(Clone, Copy, Debug)]
pub struct IconFace {
    /// Its corners, within a square of side 1 about the origin.
    pub corners: [Vec2; 3],
    /// Its colour.
    pub color: Color,
}

/// A model that is ready to be drawn as an icon.
#[derive(Clone, Debug, Default)]
pub struct ModelIcon {
    faces: Vec<ModelFace>,
}

impl ModelIcon {
    /// How far a model that stands still is turned.
    pub const RESTING_TURN: f32 = 0.6;

    /// Takes a model's faces, leaves out its shadow, and makes it the size of an icon.
    pub fn new(mut faces: Vec<ModelFace>) -> Self {
        faces.retain(|face| !face.is_shadow());
        // The box starts at the origin, which is where the model stands.
        let mut min = Vec3::ZERO;
        let mut max = Vec3::ZERO;
        for corner in faces.iter().flat_map(|face| face.corners) {
            min = min.min(corner);
            max = max.max(corner);
        }
        for corner in faces.iter_mut().flat_map(|face| &mut face.corners) {
            *corner = (*corner - min.midpoint(max)) / min.distance(max) * DIAGONAL;
        }
        Self { faces }
    }

    /// Lists the faces that can be seen once the model is turned, from back to front.
    pub fn project(&self, turn: f32) -> Vec<IconFace> {
        let view = Mat3::from_rotation_x(TILT) * Mat3::from_rotation_y(turn);
        let mut seen = Vec::new();
        for face in &self.faces {
            let normal = view * face.normal;
            if normal.z > 0.0 {
                seen.push(ModelFace {
                    corners: face.corners.map(|corner| view * corner),
                    normal,
                    color: face.color,
                });
            }
        }
        seen.sort_by(|one, other| one.nearness().total_cmp(&other.nearness()));
        seen.iter().map(ModelFace::flatten).collect()
    }
}

impl ModelFace {
    fn is_shadow(&self) -> bool {
        self.normal.y > SHADOW_NORMAL_Y && self.corners[0].y < SHADOW_HEIGHT
    }

    fn nearness(&self) -> f32 {
        self.corners.iter().map(|corner| corner.z).sum()
    }

    fn flatten(&self) -> IconFace {
        let light = AMBIENT_LIGHT + DIRECT_LIGHT * self.normal.dot(TOWARDS_LIGHT).max(0.0);
        IconFace {
            // On screen, y grows downwards.
            corners: self.corners.map(|corner| Vec2::new(corner.x, -corner.y)),
            color: (self.color * light).with_w(1.0),
        }
    }
}
