//! Lets any scene run alone.

use godot::prelude::*;

use super::stage::stage;

/// An autoload that gives a scene the sample game when it runs with no [ZappyWorld], as F6 does with a panel.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SampleRunner {
    base: Base<Node>,
}

#[godot_api]
impl INode for SampleRunner {
    /// The running scene cannot be replaced before the first frame.
    fn process(&mut self, _delta: f64) {
        self.base_mut().queue_free();
        let mut tree = self.base().get_tree();
        let Some(scene) = tree.get_current_scene() else {
            return;
        };
        if has_world(&scene) {
            return;
        }
        // The running scene has already sent its first signals, unheard, so a new one is made.
        let path = scene.get_scene_file_path();
        if let Some(fresh) = load::<PackedScene>(&path).instantiate() {
            tree.change_scene_to_node(&stage(fresh));
        }
    }
}

fn has_world(scene: &Gd<Node>) -> bool {
    if scene.is_class("ZappyWorld") {
        return true;
    }
    let worlds = scene.find_children_ex("*").type_("ZappyWorld").owned(false);
    !worlds.done().is_empty()
}
