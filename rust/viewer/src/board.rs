//! The nodes of the 3D world.

mod backdrop;
mod day_night_cycle;
mod entity_manager;
mod game_input;
mod kept_scenery;
mod map_terrain;
mod mesh_batch;
mod partial_frames;
mod render_quality;
mod rts_camera;
mod selection_controller;
mod tile_markers;

#[cfg(feature = "engine-tests")]
pub use backdrop::{Backdrop, BackdropKind};

pub use mesh_batch::MeshBatch;
#[cfg(feature = "engine-tests")]
pub use partial_frames::PartialFrames;

/// Sets one of the values that all shaders share, which project.godot lists.
fn set_global(name: &str, value: impl godot::meta::ToGodot) {
    use godot::obj::Singleton;
    godot::classes::RenderingServer::singleton()
        .global_shader_parameter_set(name, &value.to_variant());
}

/// Sets several of those values, as the app has worked them out.
fn set_globals(uniforms: Vec<app::shading::Uniform>) {
    for uniform in uniforms {
        set_global(uniform.name, crate::convert::variant(uniform.value));
    }
}
