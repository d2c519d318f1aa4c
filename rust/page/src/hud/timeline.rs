//! The strip along the bottom of the page.

use std::cell::RefCell;
use std::rc::Rc;

use app::graphics::{InkColors, TimelineSizes, TimelineTrack};
use app::{Action, App, Command, ShownGame, Status, panels};
use web_sys::{HtmlElement, KeyboardEvent};

use super::painter::Painter;
use crate::input::{self, Touch};
use crate::resources::Resources;
use crate::{commands, dom};

/// The bar to scrub and the words beside the player's buttons.
pub struct Timeline {
    painter: Painter,
    ink: InkColors,
    track: Rc<RefCell<TimelineTrack>>,
    played: HtmlElement,
    knob_x: f32,
}

impl Timeline {
    /// Finds the bar, and begins to listen to it.
    pub fn new(resources: &Rc<Resources>) -> Self {
        let painter = Painter::new("bar", resources);
        let sizes = TimelineSizes::read(resources.constants_of(TimelineSizes::THEME_TYPE));
        let track = Rc::new(RefCell::new(TimelineTrack::new(sizes)));
        let on_touch = Rc::clone(&track);
        input::listen_to_panel(&painter.element, move |touch| {
            handle_touch(&mut on_touch.borrow_mut(), touch);
        });
        dom::listen(&painter.element, "keydown", handle_key);
        Self {
            painter,
            ink: resources.ink,
            track,
            played: dom::by_id("played"),
            knob_x: 0.0,
        }
    }

    /// Draws the bar and fills in the words.
    pub fn show(&mut self, app: &App, game: &ShownGame) {
        if !app.shows_tools() {
            return;
        }
        let playhead = panels::position(game);
        dom::set_text(&dom::by_id("time"), &playhead.time);
        dom::set_text(&dom::by_id("tick"), &playhead.detail);
        dom::set_text(&dom::by_id("speed"), &playhead.speed);
        dom::set_shown(
            &dom::by_id("live"),
            app.connection() == Some(&Status::Ready),
        );
        let percent = (game.playback.now().tick / game.playback.length()).min(1.0) * 100.0;
        dom::set_attribute(
            &self.painter.element,
            "aria-valuenow",
            &format!("{percent:.0}"),
        );
        dom::set_attribute(&self.painter.element, "aria-valuetext", &playhead.time);

        let mut track = self.track.borrow_mut();
        if let Some(command) = track.take_click(game) {
            commands::send(command);
        }
        let width = self.painter.size().x;
        self.painter
            .show(track.lay_out(game, app.loading_progress(), width, &self.ink));
        show_hint(&track, game, width);
        drop(track);
        self.move_knob(app);
    }

    /// Moves the knob to the playhead. Only one length changes, so this is cheap enough for every frame.
    pub fn move_knob(&mut self, app: &App) {
        let Some(playback) = app.playback() else {
            return;
        };
        let x = self.track.borrow().knob_x(playback);
        if x != self.knob_x {
            self.knob_x = x;
            dom::set_style(&self.played, "--knob", &format!("{x}px"));
        }
    }
}

fn show_hint(track: &TimelineTrack, game: &ShownGame, bar_width: f32) {
    let element = dom::by_id("bar-hint");
    let hint = track.hint(game);
    dom::show_text(&element, hint.as_ref().map(|hint| hint.text.as_str()));
    if let Some(hint) = hint {
        let width = element.offset_width() as f32;
        let left = (hint.x - width / 2.0).min(bar_width - width).max(0.0);
        dom::set_style(&element, "left", &format!("{left}px"));
    }
}

fn handle_touch(track: &mut TimelineTrack, touch: Touch) {
    match touch {
        Touch::Pressed(at) => track.press(at),
        Touch::Dragged(_) => {}
        Touch::Over(_) | Touch::Gone => track.release(),
    }
    if let Some(command) = touch.position().and_then(|at| track.scrub_to(at)) {
        commands::send(command);
    }
    track.point_at(touch.position());
    commands::send(Command::Refresh);
}

/// While the bar has the keyboard, the arrows move along it, as on any slider.
fn handle_key(event: &KeyboardEvent) {
    let name = match event.key().as_str() {
        "ArrowLeft" | "ArrowDown" => "skip_back",
        "ArrowRight" | "ArrowUp" => "skip_forward",
        _ => return,
    };
    if let Some(action) = Action::named(name) {
        event.prevent_default();
        commands::send(action.command.clone());
    }
}
