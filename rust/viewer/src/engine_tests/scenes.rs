//! The scene files are sound, and can be extended as the manual says.

use godot::classes::object::ConnectFlags;
use godot::classes::{GDScript, InputMap, Label, ResourceLoader};
use godot::prelude::*;

use super::tester::{Tester, subtree};

/// The actions of the InputMap that the engine or the camera reads, and that are no command.
const OTHER_ACTION_PREFIXES: [&str; 3] = ["ui_", "pan_", "turn_"];

/// Adds each panel and menu by itself, and checks both ends of every connection. It also checks
/// that each action of the InputMap does something.
pub async fn every_scene_stands_alone_and_every_connection_has_its_method(mut tester: Tester) {
    check_connected_nodes(
        &load("res://scenes/world.tscn"),
        &tester.world.clone().upcast(),
    );
    let mut scenes = 0;
    for folder in ["res://scenes/panels", "res://scenes/menus"] {
        for name in ResourceLoader::singleton()
            .list_directory(folder)
            .as_slice()
        {
            let scene = load::<PackedScene>(&format!("{folder}/{name}"));
            let root = scene.instantiate().unwrap();
            check_connected_nodes(&scene, &root);
            tester.world.add_child(&root);
            scenes += 1;
        }
    }
    tester.frames(3).await;
    let nodes = subtree(&tester.world.clone().upcast());
    let connections: usize = nodes.iter().map(check_connections).sum();
    assert!(
        scenes > 12 && connections > 30,
        "{scenes} scenes, {connections} connections"
    );

    for action in InputMap::singleton().get_actions().iter_shared() {
        let action = action.to_string();
        let is_other = OTHER_ACTION_PREFIXES
            .iter()
            .any(|prefix| action.starts_with(prefix));
        assert!(
            is_other || app::Action::named(&action).is_some(),
            "the InputMap's {action} does nothing"
        );
    }
}

/// Checks that both ends of each connection exist, since the engine drops any other without a word.
fn check_connected_nodes(scene: &Gd<PackedScene>, root: &Gd<Node>) {
    let state = scene.get_state().unwrap();
    for index in 0..state.get_connection_count() {
        for path in [
            state.get_connection_source(index),
            state.get_connection_target(index),
        ] {
            assert!(root.has_node(&path), "{} has no {path}", scene.get_path());
        }
    }
}

/// Checks that each connection that a scene file makes to a node names a method of it, and counts them.
fn check_connections(node: &Gd<Node>) -> usize {
    let mut count = 0;
    for connection in node.get_incoming_connections().iter_shared() {
        let flags: ConnectFlags = connection.at("flags").to();
        if flags.is_set(ConnectFlags::PERSIST) {
            let callable: Callable = connection.at("callable").to();
            assert!(
                node.has_method(&callable.method_name().unwrap()),
                "{callable}"
            );
            count += 1;
        }
    }
    count
}

/// Runs the first GDScript example of docs/extending.md, and checks that its label follows seeks.
pub async fn the_manuals_script_adds_a_panel(mut tester: Tester) {
    let page = include_str!("../../../../docs/extending.md");
    let mut script = GDScript::new_gd();
    let (_before, rest) = page.split_once("```gdscript").unwrap();
    let (source, _after) = rest.split_once("```").unwrap();
    script.set_source_code(source);
    script.reload();
    let label: Gd<Label> = script.instantiate(&[]).to();
    tester.node::<Node>("Hud").add_child(&label);

    tester
        .open(b"msz 5 5\ntna A\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 A\nppo #1 0 4 1\npdi #2\n")
        .await;
    assert_eq!(label.get_text(), "2 alive");
    tester.act("to_end").await;
    assert_eq!(label.get_text(), "1 alive");
    tester.act("to_start").await;
    assert_eq!(label.get_text(), "2 alive");
}
