//! The node that draws every model.

use std::collections::HashMap;

use geometry::{EngineView, Instance, Outline, Rect, Vec3};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    Engine, IMultiMeshInstance3D, Mesh, MultiMesh, MultiMeshInstance3D, QuadMesh,
};
use godot::prelude::*;

use crate::convert::vec3;
use crate::meshes::lean_copy_of;
use crate::sample::is_being_edited;

/// How many numbers describe one copy.
const FLOATS: usize = size_of::<Instance>() / size_of::<f32>();
/// A distance past the edge of any map. Instances are culled before they get here, so the engine need not measure them.
const REACH: f32 = 8192.0;
const WARM_UP_FRAMES: u64 = 3;
const UNSEEN_SCALE: f32 = 1e-4;
// The buffer's capacity is counted in copies.
const LEAST_CAPACITY: usize = 8;
const MOST_CAPACITY_RATIO: usize = 3;
const HARMLESS_WASTE: usize = 64;

/// The material whose shader takes each triangle's colour from one vertex.
const FLAT_MATERIAL: &str = "res://assets/materials/model.tres";

/// Which form of its model a batch draws.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Detail {
    #[default]
    AsGiven,
    /// The same faces, on as few vertices as they need.
    Full,
    /// The small model's faces, on as few vertices as they need.
    Small,
}

/// Any number of copies of one mesh, in one draw call.
#[derive(GodotClass)]
#[class(tool, init, base = MultiMeshInstance3D)]
pub struct MeshBatch {
    /// The model. Replace it to change the look.
    #[export]
    mesh: Option<Gd<Mesh>>,
    /// A model with fewer faces, which a machine without a graphics card draws from afar. It may be left empty.
    #[export]
    small_mesh: Option<Gd<Mesh>>,
    /// The small model is drawn while a tile is less than this many pixels wide.
    #[export]
    small_below: f32,
    detail: Detail,
    /// The lean form of each model that has needed one, by the model's id.
    lean_meshes: HashMap<InstanceId, Gd<Mesh>>,
    #[init(val = MultiMesh::new_gd())]
    copies: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
    count: usize,
    base: Base<MultiMeshInstance3D>,
}

#[godot_api]
impl IMultiMeshInstance3D for MeshBatch {
    fn ready(&mut self) {
        if is_being_edited(&self.base()) {
            return;
        }
        let mut copies = self.copies.clone();
        copies.set_transform_format(TransformFormat::TRANSFORM_3D);
        copies.set_use_colors(true);
        copies.set_use_custom_data(true);
        copies.set_mesh(self.mesh.as_ref());
        copies.set_custom_aabb(Aabb::new(
            Vector3::splat(-REACH),
            Vector3::splat(2.0 * REACH),
        ));
        self.base_mut().set_multimesh(&copies);
        self.show_instances(&[]);
    }
}

impl MeshBatch {
    /// Replaces the model with one that the game has made.
    pub fn use_mesh(&mut self, mesh: &Gd<Mesh>) {
        self.copies.set_mesh(mesh);
    }

    /// Picks the cheapest model that suits a tile's width in pixels. Without a width, that is the
    /// full one, as it is in its file.
    pub fn suit_zoom(&mut self, tile_pixels: Option<f32>) {
        let detail = match tile_pixels {
            None => Detail::AsGiven,
            Some(pixels) if pixels < self.small_below && self.small_mesh.is_some() => Detail::Small,
            Some(_) => Detail::Full,
        };
        if detail == self.detail {
            return;
        }
        self.detail = detail;
        let mesh = match detail {
            Detail::AsGiven => self.mesh.clone(),
            Detail::Full => self.lean_form_of(self.mesh.clone()),
            Detail::Small => self.lean_form_of(self.small_mesh.clone()),
        };
        self.copies.set_mesh(mesh.as_ref());
    }

    /// Returns a model with fewer vertices, or the model itself if that might change its look.
    fn lean_form_of(&mut self, mesh: Option<Gd<Mesh>>) -> Option<Gd<Mesh>> {
        let mesh = mesh?;
        let material = self.base().get_material_override();
        let is_flat = material.is_some_and(|material| material.get_path() == FLAT_MATERIAL);
        if !is_flat {
            return Some(mesh);
        }
        let lean = self
            .lean_meshes
            .entry(mesh.instance_id())
            .or_insert_with(|| lean_copy_of(&mesh).unwrap_or(mesh));
        Some(lean.clone())
    }

    /// Returns a rectangle round the copies that are drawn, as [`Outline::cover`] does.
    pub fn cover(&self, view: &EngineView) -> Option<Rect> {
        let mesh = self.copies.get_mesh()?;
        let bounds = mesh.get_aabb();
        // The engine's square is the mesh of badges and labels, and of nothing else.
        let outline = if mesh.try_cast::<QuadMesh>().is_ok() {
            Outline::FacingCamera
        } else {
            Outline::Solid {
                min: vec3(bounds.position),
                max: vec3(bounds.end()),
            }
        };
        let floats = &self.buffer.as_slice()[..self.count * FLOATS];
        outline.cover(bytemuck::cast_slice(floats), view)
    }

    /// Replaces the copies that are drawn.
    pub fn show_instances(&mut self, instances: &[Instance]) {
        let is_unused = instances.is_empty() && self.count == 0;
        if is_unused && Engine::singleton().get_process_frames() < WARM_UP_FRAMES {
            // A shader's first use can stall for long. One copy too small to see gets that over with at the start.
            self.upload(&[Instance::new(Vec3::ZERO, 0.0, Vec3::splat(UNSEEN_SCALE))]);
        } else {
            self.upload(instances);
        }
    }

    fn upload(&mut self, instances: &[Instance]) {
        let floats: &[f32] = bytemuck::cast_slice(instances);
        if instances.len() == self.count && self.buffer.as_slice()[..floats.len()] == *floats {
            return;
        }
        self.make_room_for(instances.len());
        if !instances.is_empty() {
            self.buffer.as_mut_slice()[..floats.len()].copy_from_slice(floats);
            self.copies.set_buffer(&self.buffer);
        }
        self.copies
            .set_visible_instance_count(instances.len() as i32);
        let was_empty = self.count == 0;
        self.count = instances.len();
        if was_empty != instances.is_empty() {
            self.base_mut().set_visible(!instances.is_empty());
        }
    }

    /// The whole buffer is uploaded each time, so it is kept close to what is used.
    fn make_room_for(&mut self, count: usize) {
        let capacity = self.buffer.len() / FLOATS;
        let is_wasteful = capacity > count * MOST_CAPACITY_RATIO + HARMLESS_WASTE;
        if count > capacity || is_wasteful {
            // A quarter more than is needed spares most frames a resize.
            let capacity = count + count / 4 + LEAST_CAPACITY;
            self.buffer.resize(capacity * FLOATS);
            self.copies.set_instance_count(capacity as i32);
        }
    }
}
