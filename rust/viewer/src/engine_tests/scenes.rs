//! The scene files are sound, and each runs alone.

use godot::classes::InputMap;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;

use super::tester::{Tester, scene_paths, subtree};
use super::watching::drawn;
use crate::false_alarms::without_false_alarms;
use crate::sample::{command_signals, stage};
use crate::widgets::{ChartView, RowList};

/// The actions of the InputMap that the engine or the camera reads, and that are no command.
const OTHER_ACTION_PREFIXES: [&str; 3] = ["ui_", "pan_", "turn_"];

/// Starts each scene as F6 does, and checks that it shows, with something in each of its lists and charts.
pub async fn every_scene_runs_alone_with_the_sample_game(mut tester: Tester) {
    let paths = scene_paths();
    assert!(paths.len() > 20, "{paths:?}");
    for path in paths {
        let scene = load::<PackedScene>(&path).instantiate().unwrap();
        tester = tester.restart(stage(scene.clone())).await;
        tester.until_camera_rests().await;
        assert!(drawn(&tester, "Figures") > 0, "{path}");
        assert!(scene.get("visible").to::<bool>(), "{path} is hidden");
        for node in subtree(&scene) {
            let is_shown = node.has_method("is_visible_in_tree")
                && node.clone().call("is_visible_in_tree", &[]).to::<bool>();
            let words = match_class! { node,
                list @ RowList => list.bind().renderer.words(),
                chart @ ChartView => chart.bind().renderer.words(),
                _ => continue,
            };
            assert!(!is_shown || !words.is_empty(), "{path} has an empty part");
        }
    }
}

/// Checks both ends of every connection, that no command or listener is left unconnected, and that
/// each action of the InputMap does something.
pub async fn every_connection_has_its_method_and_nothing_is_left_unconnected(tester: Tester) {
    for path in scene_paths() {
        let scene = load::<PackedScene>(&path);
        let root = scene.instantiate().unwrap();
        check_connected_nodes(&scene, &root);
        without_false_alarms(|| root.free());
    }
    for node in subtree(&tester.world.clone().upcast()) {
        check_connections(&node);
        for signal in command_signals(&node) {
            assert!(
                node.has_connections(&signal),
                "nobody hears {signal} of {}",
                node.get_path()
            );
        }
    }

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

/// Checks that the scenes' connections to a node name exactly those methods that are there to be connected.
fn check_connections(node: &Gd<Node>) {
    let mut connected = Vec::new();
    for connection in node.get_incoming_connections().iter_shared() {
        let flags: ConnectFlags = connection.at("flags").to();
        if flags.is_set(ConnectFlags::PERSIST) {
            let callable: Callable = connection.at("callable").to();
            let method = callable.method_name().unwrap();
            assert!(node.has_method(&method), "{callable}");
            connected.push(method.to_string());
        }
    }
    for method in node.get_method_list().iter_shared() {
        let name = method.at("name").to_string();
        let is_listener = name.starts_with("_on_");
        assert!(
            !is_listener || connected.contains(&name),
            "nothing calls {name} of {}",
            node.get_path()
        );
    }
}
