//! The strip along the bottom of the window.

use app::{App, Status, panels};
use godot::classes::{Button, Label, PanelContainer};
use godot::prelude::*;

use super::timeline_bar::TimelineBar;
use crate::commands::ZappyCommand;
use crate::view::View;

/// The bar to scrub and the player's buttons, the same live and in a replay.
#[derive(GodotClass)]
#[class(tool, init, base = PanelContainer)]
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
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        self.fill(&view.app());
    }

    #[func]
    fn _on_picture_changed(&mut self, view: View) {
        let app = view.app();
        if app.shows_tools()
            && let Some(playback) = app.playback()
        {
            self.bar.bind_mut().move_knob(playback);
        }
    }
}

impl Timeline {
    fn fill(&mut self, app: &App) {
        self.base_mut().set_visible(app.shows_tools());
        if !app.shows_tools() || app.menu().is_some() {
            self.bar.bind_mut().forget_pointer();
        }
        if !app.shows_tools() {
            return;
        }
        let Some(game) = app.game() else {
            return;
        };
        let playhead = panels::position(game);
        self.time.set_text(&playhead.time);
        self.tick.set_text(&playhead.detail);
        self.speed.set_text(&playhead.speed);
        let is_connected = app.connection() == Some(&Status::Ready);
        self.live.set_visible(is_connected);
        self.bar.bind_mut().show_game(game, app.loading_progress());
    }
}
