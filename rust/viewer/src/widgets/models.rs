//! The resources' models, read from the engine's meshes to be drawn as icons.

use std::rc::Rc;

use geometry::{IconFace, ModelFace, ModelIcon};
use godot::classes::{Mesh, Texture2D};
use godot::prelude::*;
use world::Resource;

use crate::convert::{vec4, vector2};
use crate::meshes;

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
    let model = meshes::read(&mesh)?;

    let mut faces = Vec::new();
    for triangle in model.triangles {
        let vertices = triangle.map(|index| model.vertices[index]);
        // Faces are flat and of one colour, so the first corner speaks for all three.
        let first = vertices[0];
        let pixel = vector2(first.uv) * palette.get_size().to_vector2();
        faces.push(ModelFace {
            corners: vertices.map(|vertex| vertex.position),
            normal: first.normal,
            color: vec4(palette.get_pixelv(pixel.to_vector2i())),
        });
    }
    Some(faces)
}
