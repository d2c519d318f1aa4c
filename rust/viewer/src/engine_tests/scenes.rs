use godot::classes::{GDScript, InputMap, Label, ResourceLoader};
use godot::prelude::*;

use super::rig::Rig;

pub async fn every_scene_stands_alone_and_every_connection_has_its_method(mut rig: Rig) {
    let (mut roots, mut connections) = (vec![rig.world.clone().upcast::<Node>()], 0);
    for folder in ["res://scenes/panels", "res://scenes/menus"] {
        for name in ResourceLoader::singleton()
            .list_directory(folder)
            .as_slice()
        {
            roots.push(
                load::<PackedScene>(&format!("{folder}/{name}"))
                    .instantiate()
                    .unwrap(),
            );
            rig.world.add_child(roots.last().unwrap());
        }
    }
    rig.frames(3).await;
    for node in roots.iter().flat_map(|root| {
        root.find_children_ex("*")
            .owned(false)
            .done()
            .iter_shared()
            .collect::<Vec<_>>()
            .into_iter()
            .chain([root.clone()])
    }) {
        for connection in node
            .get_incoming_connections()
            .iter_shared()
            .filter(|it| it.at("flags").to::<i64>() & 2 != 0)
        {
            let callable: Callable = connection.at("callable").to();
            assert!(
                callable
                    .method_name()
                    .is_some_and(|method| node.has_method(&method)),
                "{callable}"
            );
            connections += 1;
        }
    }
    assert!(
        roots.len() > 12 && connections > 30,
        "{} scenes, {connections} connections",
        roots.len()
    );

    for action in InputMap::singleton()
        .get_actions()
        .iter_shared()
        .map(|name| name.to_string())
    {
        let is_known = app::Action::named(&action).is_some()
            || ["ui_", "pan_", "turn_"]
                .iter()
                .any(|it| action.starts_with(it));
        assert!(is_known, "the InputMap's {action} does nothing");
    }
}

pub async fn the_manuals_script_adds_a_panel(mut rig: Rig) {
    let page = include_str!("../../../../docs/extending.md");
    let mut script = GDScript::new_gd();
    script.set_source_code(
        page.split("```gdscript\n")
            .nth(1)
            .and_then(|rest| rest.split("```").next())
            .unwrap(),
    );
    script.reload();
    let label: Gd<Label> = script.instantiate(&[]).to();
    rig.node::<Node>("Hud").add_child(&label);

    rig.open(b"msz 5 5\ntna A\npnw #1 0 0 1 1 A\npnw #2 0 0 1 1 A\nppo #1 0 4 1\npdi #2\n")
        .await;
    assert_eq!(label.get_text(), "2 alive");
    rig.act("to_end").await;
    assert_eq!(label.get_text(), "1 alive");
    rig.act("to_start").await;
    assert_eq!(label.get_text(), "2 alive");
}
