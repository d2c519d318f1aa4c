use app::Request;
use godot::classes::AudioStreamPlayer;
use godot::prelude::*;

use crate::frame::Frame;

/// Plays the sounds of rare events. Each child is a player named after its cue.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SoundCues {
    base: Base<Node>,
}

#[godot_api]
impl SoundCues {
    #[func]
    fn _on_frame(&self, frame: Gd<Frame>) {
        let frame = frame.bind();
        for request in &frame.requests {
            if let Request::Play(cue) = request {
                let mut player = self.base().get_node_as::<AudioStreamPlayer>(&format!("{cue:?}"));
                player.set_volume_linear(frame.app().settings().volume.powi(2));
                player.play();
            }
        }
    }
}
