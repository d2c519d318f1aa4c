//! The resources' models, projected into flat triangles, so that an icon needs no viewport of its own.

use std::rc::Rc;

use godot::classes::mesh::ArrayType;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;
use world::Resource;

/// How far a model that stands still is turned, in radians.
pub(super) const RESTING_TURN: f32 = 0.6;
/// How far from above a model is seen, in radians.
const TILT: f32 = 0.5;
const TOWARDS_LIGHT: Vector3 = Vector3::new(-0.45, 0.65, 0.6);
const AMBIENT_LIGHT: f32 = 0.68;
const DIRECT_LIGHT: f32 = 0.4;
/// Each model is scaled until its bounding box has this diagonal, which about fills a square of side 1.
const DIAGONAL: f32 = 1.45;
/// The shadow under a model faces this nearly straight up, and lies below this height.
const SHADOW_NORMAL_Y: f32 = 0.99;
const SHADOW_HEIGHT: f32 = 0.05;

/// A triangle of a model.
struct Face {
    corners: [Vector3; 3],
    normal: Vector3,
    color: Color,
}

impl Face {
    fn is_shadow(&self) -> bool {
        self.normal.y > SHADOW_NORMAL_Y && self.corners[0].y < SHADOW_HEIGHT
    }

    fn nearness(&self) -> f32 {
        self.corners.iter().map(|corner| corner.z).sum()
    }

    fn flatten(&self) -> FlatFace {
        let light = AMBIENT_LIGHT + DIRECT_LIGHT * self.normal.dot(TOWARDS_LIGHT).max(0.0);
        FlatFace {
            // On screen, y grows downwards.
            corners: self.corners.map(|corner| Vector2::new(corner.x, -corner.y)),
            color: (self.color * light).with_alpha(1.0),
        }
    }
}

/// A lit triangle on screen.
pub(super) struct FlatFace {
    pub corners: [Vector2; 3],
    pub color: Color,
}

/// The faces of each resource's model.
pub(super) struct Models([Vec<Face>; Resource::ALL.len()]);

impl Models {
    /// Gives the models, which are loaded once for all controls.
    pub fn shared() -> Rc<Self> {
        thread_local! {
            static MODELS: Rc<Models> = Rc::new(Models::load());
        }
        MODELS.with(Rc::clone)
    }

    /// Lists the faces that can be seen, from back to front, within a square of side 1 about the origin.
    pub fn project(&self, resource: Resource, turn: f32) -> Vec<FlatFace> {
        let tilted = Basis::from_axis_angle(Vector3::RIGHT, TILT);
        let view = tilted * Basis::from_axis_angle(Vector3::UP, turn);
        let mut seen = Vec::new();
        for face in &self.0[resource as usize] {
            let normal = view * face.normal;
            if normal.z > 0.0 {
                seen.push(Face {
                    corners: face.corners.map(|corner| view * corner),
                    normal,
                    color: face.color,
                });
            }
        }
        seen.sort_by(|one, other| one.nearness().total_cmp(&other.nearness()));
        seen.iter().map(Face::flatten).collect()
    }

    fn load() -> Self {
        Self(Resource::ALL.map(|resource| {
            // A model that cannot be read leaves its icon empty.
            let mut faces = read_faces(resource).unwrap_or_default();
            faces.retain(|face| !face.is_shadow());
            center_and_scale(&mut faces);
            faces
        }))
    }
}

fn read_faces(resource: Resource) -> Option<Vec<Face>> {
    let mesh = load::<Mesh>(&format!("res://assets/meshes/{resource}.obj"));
    let palette = load::<Texture2D>("res://assets/palette.svg").get_image()?;
    let arrays = mesh.surface_get_arrays(0);
    let array = |kind: ArrayType| arrays.get(kind.ord() as usize);
    let points: PackedVector3Array = array(ArrayType::VERTEX)?.try_to().ok()?;
    let normals: PackedVector3Array = array(ArrayType::NORMAL)?.try_to().ok()?;
    let uvs: PackedVector2Array = array(ArrayType::TEX_UV)?.try_to().ok()?;
    let indices: PackedInt32Array = array(ArrayType::INDEX)?.try_to().ok()?;

    let mut faces = Vec::new();
    let (triangles, _rest) = indices.as_slice().as_chunks::<3>();
    for triangle in triangles {
        // Faces are flat and of one colour, so the first corner speaks for all three.
        let first = triangle[0] as usize;
        let pixel = uvs[first] * palette.get_size().to_vector2();
        faces.push(Face {
            corners: triangle.map(|index| points[index as usize]),
            normal: normals[first],
            color: palette.get_pixelv(pixel.to_vector2i()),
        });
    }
    Some(faces)
}

fn center_and_scale(faces: &mut [Face]) {
    let corners = faces.iter().flat_map(|face| face.corners);
    let bounds = corners.fold(Aabb::default(), Aabb::expand);
    for corner in faces.iter_mut().flat_map(|face| &mut face.corners) {
        *corner = (*corner - bounds.center()) / bounds.size.length() * DIAGONAL;
    }
}
