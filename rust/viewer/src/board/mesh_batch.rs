use geometry::{Instance, Vec3};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{Engine, IMultiMeshInstance3D, Mesh, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;

const FLOATS: usize = size_of::<Instance>() / size_of::<f32>();
/// Past any map. Instances are culled before they get here, so the engine need not measure them.
const REACH: f32 = 8192.0;
const WARM_UP_FRAMES: u64 = 3;

/// Any number of copies of one mesh, in one draw call.
#[derive(GodotClass)]
#[class(init, base = MultiMeshInstance3D)]
pub struct MeshBatch {
    /// The model. Replace it to change the look.
    #[export]
    mesh: Option<Gd<Mesh>>,
    #[init(val = MultiMesh::new_gd())]
    copies: Gd<MultiMesh>,
    buffer: PackedFloat32Array,
    count: usize,
    base: Base<MultiMeshInstance3D>,
}

#[godot_api]
impl IMultiMeshInstance3D for MeshBatch {
    fn ready(&mut self) {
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
    pub fn show_instances(&mut self, instances: &[Instance]) {
        if instances.is_empty()
            && self.count == 0
            && Engine::singleton().get_process_frames() < WARM_UP_FRAMES
        {
            // A shader's first use can stall for long. One copy too small to see gets that over with at the start.
            return self.show_instances(&[Instance::new(Vec3::ZERO, 0.0, Vec3::splat(1e-4))]);
        }
        let floats: &[f32] = bytemuck::cast_slice(instances);
        if instances.len() == self.count && self.buffer.as_slice()[..floats.len()] == *floats {
            return;
        }
        // The whole buffer is uploaded each time, so it is kept close to what is used.
        if floats.len() > self.buffer.len() || floats.len() * 3 + 64 * FLOATS < self.buffer.len() {
            let capacity = instances.len() * 5 / 4 + 8;
            self.buffer.resize(capacity * FLOATS);
            self.copies.set_instance_count(capacity as i32);
        }
        if !instances.is_empty() {
            self.buffer.as_mut_slice()[..floats.len()].copy_from_slice(floats);
            self.copies.set_buffer(&self.buffer);
        }
        self.copies
            .set_visible_instance_count(instances.len() as i32);
        if (std::mem::replace(&mut self.count, instances.len()) == 0) != instances.is_empty() {
            self.base_mut().set_visible(!instances.is_empty());
        }
    }
}
