//! The editor's preview.

use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{
    Camera3D, CanvasLayer, EditorInterface, EditorPlugin, IEditorPlugin, ProjectSettings,
    SubViewport, TextureRect,
};
use godot::prelude::*;

use super::stage::stage;
use crate::window_controller::is_headless;
use crate::zappy_world::ZappyWorld;

/// The name of the node that holds the preview.
pub const PREVIEW_NAME: &str = "ZappyPreview";
/// The nodes of this group use sockets, the keyboard or the window, and are left out of a preview.
const RUNNING_ONLY_GROUP: &str = "running_game_only";
/// The preview covers the scene's own canvas layers, whose panels are empty.
const LAYER: i32 = 100;
/// The editor's 3D camera starts 4 units from the origin, where it would be inside the island.
const UNTOUCHED_CAMERA_DISTANCE: f32 = 4.0;
/// How many times the board's diagonal the editor's 3D camera is moved away from it.
const CAMERA_DISTANCE_PER_DIAGONAL: f32 = 0.9;

/// Shows the scene that is open in the editor with the sample game, in both the 2D and the 3D view.
///
/// It runs a copy of the scene, and makes a new one after every edit. So nothing is written into the scene itself.
#[derive(GodotClass)]
#[class(tool, init, base = EditorPlugin)]
pub struct SamplePreview {
    preview: Option<Gd<CanvasLayer>>,
    is_stale: bool,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SamplePreview {
    fn ready(&mut self) {
        // Importing and exporting run the editor too, with nobody watching.
        if is_headless() {
            return;
        }
        let mark_stale = self.base().callable("_mark_stale");
        self.base_mut()
            .connect("scene_changed", &mark_stale.unbind(1));
        if let Some(mut edits) = self.base().get_undo_redo() {
            // One signal tells of a new edit, and the other of undoing or redoing one.
            edits.connect("history_changed", &mark_stale);
            edits.connect("version_changed", &mark_stale);
        }
    }

    fn process(&mut self, _delta: f64) {
        if self.is_stale {
            self.is_stale = false;
            self.remove_preview();
            self.preview = add_preview();
        }
    }

    fn exit_tree(&mut self) {
        self.remove_preview();
    }
}

#[godot_api]
impl SamplePreview {
    #[func]
    fn _mark_stale(&mut self) {
        self.is_stale = true;
    }

    fn remove_preview(&mut self) {
        if let Some(preview) = self.preview.take()
            && preview.is_instance_valid()
        {
            preview.free();
        }
    }
}

/// Starts a copy of the open scene beside it, unless no scene is open.
fn add_preview() -> Option<Gd<CanvasLayer>> {
    let editor = EditorInterface::singleton();
    let mut editor_viewport = editor.get_editor_viewport_2d()?;
    let world = stage(copy_of(&editor.get_edited_scene_root()?)?);
    for child in world.get_children().iter_shared() {
        if child.is_in_group(RUNNING_ONLY_GROUP) {
            child.free();
        }
    }

    // The copy gets a window of its own, whose picture the 2D view shows. Its 3D world is the editor's.
    let mut window = SubViewport::new_alloc();
    window.set_size(window_size());
    window.set_disable_input(true);
    window.set_update_mode(UpdateMode::WHEN_VISIBLE);
    window.add_child(&world);
    let mut preview = CanvasLayer::new_alloc();
    preview.set_name(PREVIEW_NAME);
    preview.set_layer(LAYER);
    preview.add_child(&window);
    editor_viewport.add_child(&preview);

    let mut picture = TextureRect::new_alloc();
    picture.set_texture(window.get_texture().as_ref());
    preview.add_child(&picture);
    // In the editor, no camera takes over by itself.
    if let Some(mut camera) = world.try_get_node_as::<Camera3D>("RtsCamera") {
        camera.make_current();
    }
    aim_untouched_camera(&world);
    Some(preview)
}

/// Copies a scene as it is now, unsaved edits included.
fn copy_of(scene: &Gd<Node>) -> Option<Gd<Node>> {
    let mut packed = PackedScene::new_gd();
    packed.pack(scene);
    let mut copy = packed.instantiate()?;
    copy.set_scene_file_path(&scene.get_scene_file_path());
    Some(copy)
}

fn window_size() -> Vector2i {
    let settings = ProjectSettings::singleton();
    let width = settings.get_setting("display/window/size/viewport_width");
    let height = settings.get_setting("display/window/size/viewport_height");
    Vector2i::new(width.to(), height.to())
}

/// Points the editor's 3D camera at the island, unless the user has moved it.
fn aim_untouched_camera(world: &Gd<ZappyWorld>) {
    let viewport = EditorInterface::singleton().get_editor_viewport_3d();
    let Some(mut camera) = viewport.and_then(|viewport| viewport.get_camera_3d()) else {
        return;
    };
    if camera.get_position().length() > UNTOUCHED_CAMERA_DISTANCE + 1.0 {
        return;
    }
    let world = world.bind();
    let app = world.app();
    let Some(terrain) = app.terrain() else {
        return;
    };
    let extent = terrain.extent();
    let middle = Vector3::new(extent.x, 0.0, extent.y) / 2.0;
    let back = crate::convert::vector3(app.camera().engine_view().back);
    let distance = extent.length() * CAMERA_DISTANCE_PER_DIAGONAL;
    camera.look_at_from_position(middle + back * distance, middle);
}
