//! The window is made of parts that only signals hold together.

use godot::global::Key;
use godot::prelude::*;

use super::tester::{SMALL_GAME, Tester, new_world, subtree};
use super::watching::{drawn, scoreboard};
use crate::false_alarms::{copy_all_but_false_alarms, without_false_alarms};

/// Each tab and menu is opened once.
const TOUR: [&str; 9] = [
    "tab_inspect",
    "next_player",
    "tab_log",
    "tab_charts",
    "tab_server",
    "tab_bots",
    "help",
    "settings",
    "present",
];
/// Parts of `world.tscn` that are not scenes of their own.
const OTHER_PARTS: [&str; 9] = [
    "Hud",
    "Layout",
    "Top",
    "Dock",
    "Over",
    "GroundDrawings",
    "RtsCamera",
    "KeptScenery",
    "SoundCues",
];

/// Deletes each panel, menu and part of the board in turn. An error in the engine's log fails the run.
pub async fn deleting_any_part_breaks_nothing_else(mut tester: Tester) {
    let mut names = OTHER_PARTS.map(String::from).to_vec();
    for node in subtree(&tester.world.clone().upcast()) {
        let is_child_of_world = node.get_owner() == Some(tester.world.clone().upcast());
        if is_child_of_world && !node.get_scene_file_path().is_empty() {
            names.push(node.get_name().to_string());
        }
    }
    for name in names {
        let world = new_world();
        let part = world.find_child(&name).unwrap();
        without_false_alarms(|| part.free());
        tester = tester.restart(world).await;
        tester.open(SMALL_GAME).await;
        if tester.world.find_child("TeamPanel").is_some() {
            assert!(scoreboard(&tester).contains("red"), "without {name}");
        }
        if name != "EntityManager" {
            assert_eq!(drawn(&tester, "Figures"), 2, "without {name}");
        }
        for action in TOUR {
            assert!(tester.world.bind().run_action(action.into()));
            tester.frames(1).await;
        }
    }
}

/// Cuts one connection that goes down and one that goes up.
pub async fn disconnecting_a_signal_stops_just_that_behaviour(mut tester: Tester) {
    let team_panel = tester.node::<Node>("TeamPanel");
    tester
        .world
        .disconnect("panels_changed", &team_panel.callable("_on_panels_changed"));
    let handler = tester.world.callable("_on_command");
    tester
        .node::<Node>("KeyCommands")
        .disconnect("key_pressed", &handler);
    tester.open(SMALL_GAME).await;

    tester.key(Key::KEY_3).await;
    assert!(!tester.shows("ChartsPanel"));
    tester.click_on("TabInspect").await;
    assert!(tester.words("InventoryPanel").contains("red"));
    assert_eq!(scoreboard(&tester), "");
    assert_eq!(drawn(&tester, "Figures"), 2);
}

/// Checks that only the known false alarms are left out, each with the line that names its place.
pub async fn real_errors_get_past_the_filter_of_false_alarms(_tester: Tester) {
    let alarm = "E: Attempt to disconnect a nonexistent connection from 'A'. Signal: 'visibility_changed', callable: ''.\n   at: f (a.cpp:1)\n";
    let real = alarm.replace("visibility_changed", "pressed");
    let log = format!("{alarm}{real}{alarm}{alarm}other\n");
    let mut shown = Vec::new();
    copy_all_but_false_alarms(log.as_bytes(), &mut shown).unwrap();
    assert_eq!(String::from_utf8(shown).unwrap(), format!("{real}other\n"));
}
