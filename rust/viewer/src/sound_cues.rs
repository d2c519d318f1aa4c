//! The sounds.

use std::time::{Duration, Instant};

use app::WindowRequest;
use godot::classes::AudioStreamPlayer;
use godot::prelude::*;

use crate::frame::Frame;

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
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        let frame = frame.bind();
        for request in &frame.window_requests {
            if let WindowRequest::Play(sound) = request {
                let mut player = self
                    .base()
                    .get_node_as::<AudioStreamPlayer>(&format!("{sound:?}"));
                // Squaring makes the steps of the volume sound about even.
                player.set_volume_linear(frame.app().settings().volume.powi(2));
                player.play();
                self.last_played = Some(Instant::now());
            }
        }
    }
}
