//! The tests that run inside the editor, for scripts/test-editor.sh.

use godot::classes::{
    EditorInterface, EditorPlugin, IEditorPlugin, Input, InputEventKey, MeshInstance3D,
    MultiMeshInstance3D,
};
use godot::global::Key;
use godot::prelude::*;
use godot::task::TaskHandle;

use super::tester::scene_paths;
use crate::hud::TeamPanel;
use crate::sample::PREVIEW_NAME;

/// A new preview has laid out its panels and framed the board after this many frames.
const SETTLING_FRAMES: u32 = 8;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct EditorTests {
    task: Option<TaskHandle>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for EditorTests {
    fn ready(&mut self) {
        if std::env::var("ZAPPY_RUNNER").is_ok_and(|runner| runner == "EditorTests") {
            self.task = Some(godot::task::spawn(run(self.to_gd().upcast())));
        }
    }

    fn process(&mut self, _delta: f64) {
        if self.task.as_ref().is_some_and(|task| !task.is_pending()) {
            self.base().get_tree().quit();
        }
    }
}

async fn frames(node: &Gd<Node>, count: u32) {
    for _ in 0..count {
        node.get_tree().signals().process_frame().to_future().await;
    }
}

async fn run(node: Gd<Node>) {
    let mut editor = EditorInterface::singleton();
    // The editor opens the scene of its command line once it has scanned the project.
    while editor.get_edited_scene_root().is_none() {
        frames(&node, 1).await;
    }
    frames(&node, SETTLING_FRAMES).await;
    let scoreboard = previewed::<TeamPanel>("TeamPanel").bind().renderer.words();
    assert!(scoreboard.contains("Otters"), "{scoreboard}");
    exported_properties_change_the_preview(&node).await;

    for path in scene_paths() {
        println!("saving {path}");
        editor.open_scene_from_path(&path);
        frames(&node, 3).await;
        assert!(!figures().is_empty(), "{path} has no preview");
        assert_eq!(
            editor
                .get_edited_scene_root()
                .unwrap()
                .get_scene_file_path(),
            path.as_str()
        );
        // The picture for the file dialog would take most of the time.
        editor.save_scene_as_ex(&path).with_preview(false).done();
    }
    // Ctrl+S also saves any resource that the preview has changed.
    let mut save = InputEventKey::new_gd();
    save.set_keycode(Key::S);
    save.set_ctrl_pressed(true);
    save.set_pressed(true);
    Input::singleton().parse_input_event(&save);
    frames(&node, SETTLING_FRAMES).await;
    println!("finished");
}

/// One edit in the inspector, and what it must change in the preview.
struct Edit {
    node: &'static str,
    property: &'static str,
    value: Variant,
    measure: fn() -> Variant,
}

/// Makes each edit as the inspector does, and then undoes it.
async fn exported_properties_change_the_preview(node: &Gd<Node>) {
    let edits = [
        Edit {
            node: "MapTerrain",
            property: "hill_height",
            value: 1.9.to_variant(),
            measure: || {
                previewed::<MeshInstance3D>("MapTerrain")
                    .get_aabb()
                    .to_variant()
            },
        },
        Edit {
            node: "MapTerrain",
            property: "tile_size",
            value: 2.0.to_variant(),
            measure: || figures().to_variant(),
        },
        Edit {
            node: "EntityManager",
            property: "team_colors",
            value: PackedColorArray::from([Color::GREEN]).to_variant(),
            measure: || figures().to_variant(),
        },
        Edit {
            node: "RtsCamera",
            property: "pitch_degrees",
            value: 70.0.to_variant(),
            measure: || previewed::<Node3D>("RtsCamera").get_basis().to_variant(),
        },
        Edit {
            node: "DayNightCycle",
            property: "day_seconds",
            value: 47.0.to_variant(),
            measure: || previewed::<Node3D>("Sun").get_basis().to_variant(),
        },
    ];
    let editor = EditorInterface::singleton();
    let root = editor.get_edited_scene_root().unwrap();
    let mut history = editor.get_editor_undo_redo().unwrap();
    for edit in edits {
        println!("editing {}", edit.property);
        let edited = root.get_node_as::<Node>(edit.node);
        let before = (edit.measure)();
        history.create_action(edit.property);
        history.add_undo_property(&edited, edit.property, &edited.get(edit.property));
        history.add_do_property(&edited, edit.property, &edit.value);
        history.commit_action();
        frames(node, SETTLING_FRAMES).await;
        assert!((edit.measure)() != before, "the edit does not show");

        let scene_history = history.get_object_history_id(&root);
        history.get_history_undo_redo(scene_history).unwrap().undo();
        history.emit_signal("version_changed", &[]);
        frames(node, SETTLING_FRAMES).await;
        assert!((edit.measure)() == before, "undoing it does not show");
    }
}

/// Finds a node of the preview.
fn previewed<T: Inherits<Node>>(name: &str) -> Gd<T> {
    let viewport = EditorInterface::singleton()
        .get_editor_viewport_2d()
        .unwrap();
    let preview = viewport.get_node_as::<Node>(PREVIEW_NAME);
    preview
        .find_child_ex(name)
        .owned(false)
        .done()
        .unwrap()
        .cast()
}

/// Reads the places, sizes and colours of the preview's figures.
fn figures() -> PackedFloat32Array {
    let batch = previewed::<MultiMeshInstance3D>("Figures");
    batch.get_multimesh().unwrap().get_buffer()
}
