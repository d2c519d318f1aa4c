//! The sounds.

use std::time::{Duration, Instant};

use godot::classes::AudioStreamPlayer;
use godot::prelude::*;

const LONGEST_CUE: Duration = Duration::from_millis(2500);
const MIXER_TURN: Duration = Duration::from_millis(200);

/// Plays the sounds of rare events. Each child is a player named after its cue.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SoundCues {
    last_played: Option<Instant>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SoundCues {
    /// The engine leaks a sound that is playing at exit, unless its mixer gets a turn after the stop.
    fn exit_tree(&mut self) {
        let may_be_playing = self
            .last_played
            .is_some_and(|at| at.elapsed() < LONGEST_CUE);
        if !may_be_playing {
            return;
        }
        for player in self.base().get_children().iter_shared() {
            player.cast::<AudioStreamPlayer>().stop();
        }
        std::thread::sleep(MIXER_TURN);
    }
}

#[godot_api]
impl SoundCues {
    #[func]
    fn _on_sound_requested(&mut self, cue: GString, volume: f32) {
        let path = NodePath::from(&cue);
        let Some(mut player) = self.base().try_get_node_as::<AudioStreamPlayer>(&path) else {
            return;
        };
        // Squaring makes the steps of the volume sound about even.
        player.set_volume_linear(volume.powi(2));
        player.play();
        self.last_played = Some(Instant::now());
    }
}
