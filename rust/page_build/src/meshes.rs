//! Reads the models as the engine imports them.

use std::collections::BTreeMap;
use std::path::Path;

use page_assets::{Mesh, Vertex};

use crate::{Result, files_in, name_of};

/// Reads every model of a folder, and adds the engine's square.
pub fn read_all(folder: &Path) -> Result<BTreeMap<String, Mesh>> {
    let mut meshes = BTreeMap::from([(Mesh::QUAD.to_owned(), quad())]);
    for path in files_in(folder, "obj")? {
        meshes.insert(name_of(&path), read(&path)?);
    }
    Ok(meshes)
}

fn read(path: &Path) -> Result<Mesh> {
    let (models, _materials) = tobj::load_obj(path, &tobj::GPU_LOAD_OPTIONS)?;
    let mut mesh = Mesh::default();
    for model in models {
        let first = mesh.vertices.len() as u32;
        let positions = model.mesh.positions.as_chunks::<3>().0;
        let normals = model.mesh.normals.as_chunks::<3>().0;
        let uvs = model.mesh.texcoords.as_chunks::<2>().0;
        for (index, position) in positions.iter().enumerate() {
            let [u, v] = uvs.get(index).copied().unwrap_or_default();
            mesh.vertices.push(Vertex {
                position: *position,
                normal: normals.get(index).copied().unwrap_or_default(),
                // The file counts from the bottom, and the engine from the top.
                uv: [u, 1.0 - v],
            });
        }
        // The file's triangles go anticlockwise, and the engine's clockwise.
        for [one, two, three] in model.mesh.indices.as_chunks::<3>().0 {
            mesh.indices
                .extend([first + one, first + three, first + two]);
        }
    }
    Ok(mesh)
}

fn quad() -> Mesh {
    let corner = |[u, v]: [f32; 2]| Vertex {
        position: [u - 0.5, 0.5 - v, 0.0],
        normal: [0.0, 0.0, 1.0],
        uv: [u, v],
    };
    Mesh {
        vertices: [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
            .map(corner)
            .into(),
        indices: vec![0, 1, 2, 0, 2, 3],
    }
}
