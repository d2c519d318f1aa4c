//! The nodes of the 3D world.

mod day_night_cycle;
mod entity_manager;
mod map_terrain;
mod mesh_batch;
mod render_quality;
mod rts_camera;
mod selection_controller;
mod tile_markers;

pub use mesh_batch::MeshBatch;

fn set_global(name: &str, value: impl godot::meta::ToGodot) {
    use godot::obj::Singleton;
    godot::classes::RenderingServer::singleton()
        .global_shader_parameter_set(name, &value.to_variant());
}
