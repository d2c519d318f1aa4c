//! The bar of the timeline.

use app::graphics::{TimelineSizes, TimelineTrack};
use app::{Command, ShownGame};
use godot::classes::{Control, IControl, InputEvent, Label};
use godot::global::MouseButton;
use godot::prelude::*;
use history::Playback;

use crate::commands::{self, ZappyCommand};
use crate::convert::{text, vec2};
use crate::widgets::{
    DrawList, Hover, Ink, Renderer, connect_own, drag_of, is_left_release, press_of,
    theme_constants,
};

/// The space between the bar and the hint above it, in pixels.
const HINT_GAP: f32 = 12.0;

/// The timeline's track, with its markers above it. A marker leads to its moment; the track scrubs.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct TimelineBar {
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(node = "Played")]
    played: OnReady<Gd<Control>>,
    #[init(node = "Knob")]
    knob: OnReady<Gd<Control>>,
    #[init(node = "Hint")]
    hint: OnReady<Gd<Label>>,
    renderer: Renderer,
    #[init(val = OnReady::from_base_fn(new_track))]
    track: OnReady<TimelineTrack>,
    knob_x: f32,
    base: Base<Control>,
}

#[godot_api]
impl IControl for TimelineBar {
    fn ready(&mut self) {
        connect_own(&self.base(), "mouse_exited", "end_pointing");
    }

    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = press_of(&event, MouseButton::LEFT) {
            self.track.press(vec2(at));
        }
        if is_left_release(&event) {
            self.track.release();
        }
        if let Some(at) = drag_of(&event)
            && let Some(command) = self.track.scrub_to(vec2(at))
        {
            commands::send(&self.base(), command);
        }
        if let Some(hover) = Hover::of(&event, self.base().get_size()) {
            self.point_at(hover.position());
        }
    }
}

#[godot_api]
impl TimelineBar {
    /// The user has scrubbed, or clicked on a marker.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn end_pointing(&mut self) {
        self.point_at(None);
    }

    /// Ends any pointing and scrubbing, for a bar that a menu covers or that is hidden.
    pub fn forget_pointer(&mut self) {
        self.track.point_at(None);
        self.track.release();
    }

    /// Draws a game's timeline. `loading` is the share of its file that has been read, while that goes on.
    pub fn show_game(&mut self, game: &ShownGame, loading: Option<f32>) {
        if let Some(command) = self.track.take_click(game) {
            commands::send(&self.base(), command);
        }
        let width = self.base().get_size().x;
        let graphic = self.track.lay_out(game, loading, width, &self.ink.colors);
        self.renderer
            .show(self.base().clone(), DrawList::of(&graphic, &self.ink));
        self.move_knob(&game.playback);
        self.show_hint(game);
    }

    /// Moves the knob to the playhead. Only two nodes move, so this is cheap enough for every frame.
    pub fn move_knob(&mut self, playback: &Playback) {
        let x = self.track.knob_x(playback);
        if x == self.knob_x {
            return;
        }
        self.knob_x = x;
        let corner = Vector2::new(x, self.track.sizes.track_y) - self.knob.get_size() / 2.0;
        self.knob.set_position(corner);
        let played_size = Vector2::new(x - self.track.sizes.inset, self.played.get_size().y);
        self.played.set_size(played_size);
    }

    /// Finds where a marker is drawn, in the window.
    #[cfg(feature = "engine-tests")]
    pub fn find(&self, wanted: impl Fn(history::MarkerKind) -> bool) -> Option<Vector2> {
        let center = self.track.find(wanted)?;
        Some(self.base().get_global_position() + crate::convert::vector2(center))
    }

    fn point_at(&mut self, pointer: Option<Vector2>) {
        self.track.point_at(pointer.map(vec2));
        commands::send(&self.base(), Command::Refresh);
    }

    /// Shows above the pointer what it points at.
    fn show_hint(&mut self, game: &ShownGame) {
        let Some(hint) = self.track.hint(game) else {
            self.hint.hide();
            return;
        };

        self.hint.set_text(&text(&hint.text));
        self.hint.reset_size();
        let size = self.hint.get_size();
        let furthest_left = self.base().get_size().x - size.x;
        let left = (hint.x - size.x / 2.0).min(furthest_left).max(0.0);
        self.hint
            .set_position(Vector2::new(left, -size.y - HINT_GAP));
        self.hint.show();
    }
}

fn new_track(node: &Gd<Node>) -> TimelineTrack {
    let constants = theme_constants(node, TimelineSizes::THEME_TYPE);
    TimelineTrack::new(TimelineSizes::read(constants))
}
