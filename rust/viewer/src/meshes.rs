//! Reads the engine's meshes, and makes new ones.

use geometry::{FlatMesh, FlatVertex};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh};
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::convert::{vec2, vec3, vector2, vector3};

/// Returns a mesh that has fewer vertices, and looks the same when it is shaded flat.
///
/// Returns `None` for a mesh that has more to it than the project's own, such as colours.
pub fn lean_copy_of(mesh: &Gd<Mesh>) -> Option<Gd<Mesh>> {
    if mesh.get_surface_count() != 1 {
        return None;
    }
    let colors = mesh.surface_get_arrays(0).at(ArrayType::COLOR.to_index());
    if !colors.is_nil() {
        return None;
    }
    Some(to_engine(&read(mesh)?.with_shared_vertices()))
}

/// Makes a mesh of triangles out of some of the engine's kinds of array.
pub fn mesh_from(given: impl IntoIterator<Item = (ArrayType, Variant)>) -> Gd<ArrayMesh> {
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    for (kind, array) in given {
        arrays.set(kind.to_index(), &array);
    }
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}

/// Reads a mesh's first surface, if that has normals, texture coordinates and indices.
pub fn read(mesh: &Gd<Mesh>) -> Option<FlatMesh> {
    let arrays = mesh.surface_get_arrays(0);
    let array = |kind: ArrayType| arrays.get(kind.to_index());
    let positions: PackedVector3Array = array(ArrayType::VERTEX)?.try_to().ok()?;
    let normals: PackedVector3Array = array(ArrayType::NORMAL)?.try_to().ok()?;
    let uvs: PackedVector2Array = array(ArrayType::TEX_UV)?.try_to().ok()?;
    let indices: PackedInt32Array = array(ArrayType::INDEX)?.try_to().ok()?;

    let mut flat = FlatMesh::default();
    for index in 0..positions.len() {
        flat.vertices.push(FlatVertex {
            position: vec3(positions[index]),
            normal: vec3(normals[index]),
            uv: vec2(uvs[index]),
        });
    }
    let (triangles, _) = indices.as_slice().as_chunks();
    for triangle in triangles {
        flat.triangles.push(triangle.map(|index| index as usize));
    }
    Some(flat)
}

fn to_engine(flat: &FlatMesh) -> Gd<Mesh> {
    let mut positions = PackedVector3Array::new();
    let mut normals = PackedVector3Array::new();
    let mut uvs = PackedVector2Array::new();
    for vertex in &flat.vertices {
        positions.push(vector3(vertex.position));
        normals.push(vector3(vertex.normal));
        uvs.push(vector2(vertex.uv));
    }
    let corners = flat.triangles.as_flattened().iter();
    let indices: PackedInt32Array = corners.map(|index| *index as i32).collect();

    mesh_from([
        (ArrayType::VERTEX, positions.to_variant()),
        (ArrayType::NORMAL, normals.to_variant()),
        (ArrayType::TEX_UV, uvs.to_variant()),
        (ArrayType::INDEX, indices.to_variant()),
    ])
    .upcast()
}
