//! The resources' models, projected by hand into flat triangles: an icon then costs no viewport of its own.

use std::cell::OnceCell;
use std::rc::Rc;

use godot::classes::mesh::ArrayType;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;
use world::Resource;

const TILT: f32 = 0.5;
const LIGHT: Vector3 = Vector3::new(-0.45, 0.65, 0.6);

struct Face {
    corners: [Vector3; 3],
    normal: Vector3,
    color: Color,
}

pub(super) struct Models([Vec<Face>; 7]);

impl Models {
    pub fn shared() -> Rc<Self> {
        thread_local!(static MODELS: OnceCell<Rc<Models>> = const { OnceCell::new() });
        MODELS.with(|models| {
            Rc::clone(models.get_or_init(|| {
                Rc::new(Self(Resource::ALL.map(|it| faces(it).unwrap_or_default())))
            }))
        })
    }

    /// From back to front, within a square of side 1 about the origin.
    pub fn project(
        &self,
        resource: Resource,
        turn: f32,
    ) -> impl Iterator<Item = ([Vector2; 3], Color)> {
        let view = Basis::from_axis_angle(Vector3::RIGHT, TILT)
            * Basis::from_axis_angle(Vector3::UP, turn);
        let turned = self.0[resource as usize].iter().map(|face| {
            (
                face.corners.map(|it| view * it),
                view * face.normal,
                face.color,
            )
        });
        let mut seen: Vec<_> = turned.filter(|(_, normal, _)| normal.z > 0.0).collect();
        let depth = |corners: &[Vector3; 3]| corners.iter().map(|corner| corner.z).sum::<f32>();
        seen.sort_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)));
        seen.into_iter().map(|(corners, normal, color)| {
            (
                corners.map(|it| Vector2::new(it.x, -it.y)),
                (color * (0.68 + 0.4 * normal.dot(LIGHT).max(0.0))).with_alpha(1.0),
            )
        })
    }
}

fn faces(resource: Resource) -> Option<Vec<Face>> {
    let arrays = load::<Mesh>(&format!("res://assets/meshes/{resource}.obj")).surface_get_arrays(0);
    let palette = load::<Texture2D>("res://assets/palette.svg").get_image()?;
    let array = |kind: ArrayType| arrays.get(kind.ord() as usize);
    let [points, normals]: [PackedVector3Array; 2] = [
        array(ArrayType::VERTEX)?.try_to().ok()?,
        array(ArrayType::NORMAL)?.try_to().ok()?,
    ];
    let (uvs, indices): (PackedVector2Array, PackedInt32Array) = (
        array(ArrayType::TEX_UV)?.try_to().ok()?,
        array(ArrayType::INDEX)?.try_to().ok()?,
    );
    let face = |triangle: &[i32; 3]| {
        let (first, corners) = (
            triangle[0] as usize,
            triangle.map(|index| points[index as usize]),
        );
        Face {
            corners,
            normal: normals[first],
            color: palette.get_pixelv((uvs[first] * palette.get_size().to_vector2()).to_vector2i()),
        }
    };
    // Without the shadow that lies flat under each model.
    let is_shadow = |face: &Face| face.normal.y > 0.99 && face.corners[0].y < 0.05;
    let mut faces: Vec<_> = indices
        .as_slice()
        .as_chunks()
        .0
        .iter()
        .map(face)
        .filter(|face| !is_shadow(face))
        .collect();
    let bounds = faces
        .iter()
        .flat_map(|face| face.corners)
        .fold(Aabb::default(), Aabb::expand);
    for corner in faces.iter_mut().flat_map(|face| &mut face.corners) {
        *corner = (*corner - bounds.center()) / bounds.size.length() * 1.45;
    }
    Some(faces)
}
