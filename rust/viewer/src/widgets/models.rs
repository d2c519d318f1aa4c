//! The resources' models, read from the engine's meshes to be drawn as icons.

use std::rc::Rc;

use geometry::{IconFace, ModelFace, ModelIcon};
use godot::classes::mesh::ArrayType;
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;
use world::Resource;

use crate::convert::{vec3, vec4};

/// Each resource's model.
pub(super) struct Models([ModelIcon; Resource::ALL.len()]);

impl Models {
    /// Gives the models, which are loaded once for all controls.
    pub fn shared() -> Rc<Self> {
        thread_local! {
            static MODELS: Rc<Models> = Rc::new(Models::load());
        }
        MODELS.with(Rc::clone)
    }

    /// Lists the faces that can be seen, from back to front, within a square of side 1 about the origin.
    pub fn project(&self, resource: Resource, turn: f32) -> Vec<IconFace> {
        self.0[resource as usize].project(turn)
    }

    fn load() -> Self {
        Self(Resource::ALL.map(|resource| {
            // A model that cannot be read leaves its icon empty.
            ModelIcon::new(read_faces(resource).unwrap_or_default())
        }))
    }
}

fn read_faces(resource: Resource) -> Option<Vec<ModelFace>> {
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
        faces.push(ModelFace {
            corners: triangle.map(|index| vec3(points[index as usize])),
            normal: vec3(normals[first]),
            color: vec4(palette.get_pixelv(pixel.to_vector2i())),
        });
    }
    Some(faces)
}
