//! Gives a scene the parent that it needs in order to show the sample game.

use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::object::ConnectFlags;
use godot::classes::{CanvasItem, CanvasLayer, ColorRect, Control, RenderingServer};
use godot::prelude::*;

use super::Sample;
use crate::false_alarms::without_false_alarms;
use crate::hud::BoardArea;
use crate::zappy_world::ZappyWorld;

const WORLD_SCENE: &str = "res://scenes/world.tscn";
/// The node of the world's scene that holds every panel and menu.
const HUD: &str = "Hud";

/// Returns a world that shows the sample game, with this scene in it. The scene must not be in the tree.
pub fn stage(scene: Gd<Node>) -> Gd<ZappyWorld> {
    let sample = Sample::of(&scene);
    let mut world = match scene.try_cast::<ZappyWorld>() {
        Ok(world) => world,
        Err(part) => world_around(&part),
    };
    world.bind_mut().sample = Some(sample);
    world
}

/// Makes a world with a board and no panels, and puts one part of the window into it.
fn world_around(part: &Gd<Node>) -> Gd<ZappyWorld> {
    let mut world: Gd<ZappyWorld> = load::<PackedScene>(WORLD_SCENE).instantiate_as();
    for child in world.get_children().iter_shared() {
        let is_replaced = child.get_scene_file_path() == part.get_scene_file_path();
        if child.get_name() == HUD || is_replaced {
            without_false_alarms(|| child.free());
        }
    }

    let mut hud = CanvasLayer::new_alloc();
    let board_area = BoardArea::new_alloc();
    cover_window(&mut hud, board_area.clone().upcast());
    connect_commands(&board_area.upcast(), &world);
    world.add_child(&hud);
    if part.is_class(&CanvasItem::class_id().to_gstring()) {
        // Many panels have no background of their own.
        let mut backdrop = ColorRect::new_alloc();
        backdrop.set_color(RenderingServer::singleton().get_default_clear_color());
        cover_window(&mut hud, backdrop.upcast());
        hud.add_child(part);
    } else {
        world.add_child(part);
    }

    connect_commands(part, &world);
    connect_listeners(part, &world);
    for node in part.find_children_ex("*").owned(false).done().iter_shared() {
        let is_scene_of_its_own = !node.get_scene_file_path().is_empty();
        if is_scene_of_its_own {
            connect_listeners(&node, &world);
        }
    }
    world
}

fn cover_window(hud: &mut Gd<CanvasLayer>, mut control: Gd<Control>) {
    control.set_anchors_preset(LayoutPreset::FULL_RECT);
    control.set_mouse_filter(MouseFilter::IGNORE);
    hud.add_child(&control);
}

/// Connects each of a node's signals that carries a command to the world.
fn connect_commands(node: &Gd<Node>, world: &Gd<ZappyWorld>) {
    for name in command_signals(node) {
        node.clone().connect(&name, &world.callable("_on_command"));
    }
}

/// Lists the names of a node's signals that carry a command.
pub fn command_signals(node: &Gd<Node>) -> Vec<String> {
    let mut names = Vec::new();
    for signal in node.get_signal_list().iter_shared() {
        let arguments: Array<VarDictionary> = signal.at("args").to();
        if let Some(first) = arguments.front()
            && first.at("class_name").to_string() == "ZappyCommand"
        {
            names.push(signal.at("name").to_string());
        }
    }
    names
}

/// Connects each signal of the world to the node's method that is named after it.
///
/// The built-in nodes name theirs `_on_SIGNAL`, and the editor suggests `_on_zappy_world_SIGNAL`.
fn connect_listeners(node: &Gd<Node>, world: &Gd<ZappyWorld>) {
    for signal in world.get_signal_list().iter_shared() {
        let name = signal.at("name").to_string();
        for method in [format!("_on_{name}"), format!("_on_zappy_world_{name}")] {
            if node.has_method(&method) {
                // With this flag, the editor passes over a script that does not run there.
                let flags = ConnectFlags::PERSIST;
                world
                    .clone()
                    .connect_flags(&name, &node.callable(&method), flags);
            }
        }
    }
}
