//! Shows a scene with a sample game: in the editor, and when the scene runs alone.

mod alone;
mod preview;
mod stage;

use app::{Action, App, Command};
use godot::classes::Engine;
use godot::prelude::*;
use history::Transport;

#[cfg(feature = "engine-tests")]
pub use {
    preview::PREVIEW_NAME,
    stage::{command_signals, stage},
};

/// The share of the sample game that has been played when it is first shown.
const SHOWN_SHARE: f64 = 0.55;

/// How the sample game is to be shown.
pub struct Sample {
    /// What to do first, so that the scene has something to show, such as opening its tab.
    actions: Vec<&'static Action>,
}

impl Sample {
    /// Reads the names of actions that a scene's root lists in its metadata `sample_actions`.
    fn of(scene: &Gd<Node>) -> Self {
        let no_names = PackedStringArray::new().to_variant();
        let names = scene
            .get_meta_ex("sample_actions")
            .default(&no_names)
            .done();
        let mut actions = Vec::new();
        for name in names
            .try_to::<PackedStringArray>()
            .unwrap_or_default()
            .as_slice()
        {
            match Action::named(&name.to_string()) {
                Some(action) => actions.push(action),
                None => godot_warn!("sample_actions names the unknown action \"{name}\""),
            }
        }
        Self { actions }
    }

    /// Puts the sample game on show.
    pub fn show_in(&self, app: &mut App) {
        app.show_sample(desktop::sample_game());
        let length = app.playback().map_or(0.0, history::Playback::length);
        app.handle(Command::Transport(Transport::Tick(length * SHOWN_SHARE)));
        // A still picture lets the editor rest.
        if Engine::singleton().is_editor_hint() {
            app.handle(Command::Transport(Transport::Pause));
        }
        for action in &self.actions {
            app.handle(action.command.clone());
        }
    }
}

/// Says whether a node belongs to the scene that is open in the editor, so that a change to it would be saved.
pub fn is_being_edited<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    let node = node.clone().upcast::<Node>();
    match node.get_tree().get_edited_scene_root() {
        Some(root) => root == node || root.is_ancestor_of(&node),
        None => false,
    }
}
