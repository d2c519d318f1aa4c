use app::{Changes, panels};
use godot::classes::{Button, Label, PanelContainer};
use godot::prelude::*;

use super::timeline_bar::TimelineBar;
use crate::frame::Frame;

/// The bar to scrub and the player's buttons, the same live and in a replay.
#[derive(GodotClass)]
#[class(init, base = PanelContainer)]
pub struct Timeline {
    #[init(node = "%Bar")]
    bar: OnReady<Gd<TimelineBar>>,
    #[init(node = "%Time")]
    time: OnReady<Gd<Label>>,
    #[init(node = "%Tick")]
    tick: OnReady<Gd<Label>>,
    #[init(node = "%Speed")]
    speed: OnReady<Gd<Button>>,
    #[init(node = "%Live")]
    live: OnReady<Gd<Button>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl Timeline {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            self.base_mut().set_visible(app.shows_tools());
            let Some(game) = app.game().filter(|_| app.shows_tools()) else {
                return;
            };
            let (time, tick) = panels::position(game);
            self.time.set_text(&time);
            self.tick.set_text(&tick);
            self.speed
                .set_text(&format!("{}×", game.playback.playhead().speed));
            self.live
                .set_visible(app.connection() == Some(&network::Status::Ready));
            self.bar
                .bind_mut()
                .show_game(game, app.loading_progress(), app.menu().is_some());
        });
        Frame::on(&frame, Changes::PICTURE, |app| {
            app.playback()
                .filter(|_| app.shows_tools())
                .into_iter()
                .for_each(|playback| self.bar.bind_mut().move_knob(playback));
        });
    }
}
