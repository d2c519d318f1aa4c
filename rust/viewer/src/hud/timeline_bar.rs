//! The bar of the timeline.

use app::panels::{self, Mark, Tone};
use app::{Command, ShownGame};
use godot::classes::{Control, IControl, InputEvent, Label};
use godot::global::MouseButton;
use godot::prelude::*;
use history::{LoopRange, MarkerKind, Playback, TimeScale, Transport};

use crate::commands::{self, ZappyCommand};
use crate::convert::{color, text};
use crate::widgets::{
    DrawList, Hover, Ink, Renderer, connect_own, drag_of, is_left_release, press_of,
};

// Lengths are in pixels, from the bar's top left corner.
const INSET: f32 = 8.0;
const TRACK_Y: f32 = 22.0;
const TRACK_HEIGHT: f32 = 4.0;
const LOADING_HEIGHT: f32 = 2.0;
const LOOP_HEIGHT: f32 = 14.0;
const LOOP_ALPHA: f32 = 0.25;
const HINT_GAP: f32 = 12.0;
const MARK_SIZE: f32 = 15.0;
const MARK_Y: f32 = 9.0;
/// Above this the pointer is on the markers, and below it on the track.
const MARKS_BOTTOM: f32 = 17.0;
const ONE_DEATH_SIZE: f32 = 7.0;
const MANY_DEATHS_SIZE: f32 = 9.0;
/// How far a death's dot is faded from its team's colour towards grey.
const DEATH_FADE: f32 = 0.35;
const CROSS_ALPHA: f32 = 0.8;
/// The cross's column and row in `assets/badges.svg`. The levels' digits are in row 0.
const CROSS_CELL: Vector2 = Vector2::new(1.0, 2.0);
/// A mark that also stands for a failed ritual wears a small cross here, on a disc.
const SMALL_CROSS_OFFSET: Vector2 = Vector2::new(7.0, -5.0);
const SMALL_CROSS_SIZE: f32 = 13.0;
const SMALL_CROSS_DISC: f32 = 11.0;
const FLAG_POLE_HEIGHT: f32 = 19.0;
/// The corners of the winner's flag, from the top of its pole.
const FLAG: [Vector2; 3] = [
    Vector2::new(-1.0, 0.0),
    Vector2::new(-12.0, 5.0),
    Vector2::new(-1.0, 10.0),
];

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
    marks: Vec<Mark>,
    time_scale: TimeScale,
    /// The tick at the right end of the track.
    end: f64,
    knob_x: f32,
    /// Where a clicked mark leads depends on the playhead, which the next frame brings.
    clicked: Option<Mark>,
    pointer: Option<Vector2>,
    is_scrubbing: bool,
    /// Whether `end` stands still while a live game grows, so that markers do not slide away from a click.
    is_end_frozen: bool,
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
            self.clicked = self.mark_at(at).cloned();
            self.is_scrubbing = self.clicked.is_none();
        }
        if is_left_release(&event) {
            self.is_scrubbing = false;
        }
        if self.is_scrubbing
            && let Some(at) = drag_of(&event)
        {
            self.seek_to(at.x);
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
        self.pointer = None;
        self.is_scrubbing = false;
    }

    /// Draws a game's timeline. `loading` is the share of its file that has been read, while that goes on.
    pub fn show_game(&mut self, game: &ShownGame, loading: Option<f32>) {
        if let Some(mark) = self.clicked.take() {
            commands::send(&self.base(), mark.command(game));
        }
        let playback = &game.playback;
        let is_growing = playback.span().live && playback.length() >= self.end;
        self.is_end_frozen = is_growing && self.pointer.is_some();
        if !self.is_end_frozen {
            self.end = playback.length();
        }
        self.time_scale = game.history().index().time_scale.clone();
        self.marks = panels::marks(game, (self.width() / MARK_SIZE) as usize);
        self.marks.retain(|mark| mark.marker.at.tick <= self.end);

        let mut draw_list = DrawList::default();
        self.paint_track(&mut draw_list, loading);
        if let Some(range) = playback.playhead().looped {
            self.paint_loop(&mut draw_list, range);
        }
        for mark in &self.marks {
            paint_mark(&mut draw_list, &self.ink, mark, self.center_of(mark));
        }
        self.renderer.show(self.base().clone(), draw_list);
        self.move_knob(playback);
        self.show_hint(game);
    }

    /// Moves the knob to the playhead. Only two nodes move, so this is cheap enough for every frame.
    pub fn move_knob(&mut self, playback: &Playback) {
        // A live game has grown a little since the bar was last drawn.
        let growth = if self.is_end_frozen {
            1.0
        } else {
            playback.length() / self.end
        };
        let x = self.x_of(playback.now().tick / growth);
        if x == self.knob_x {
            return;
        }
        self.knob_x = x;
        let corner = Vector2::new(x, TRACK_Y) - self.knob.get_size() / 2.0;
        self.knob.set_position(corner);
        let played_size = Vector2::new(x - INSET, self.played.get_size().y);
        self.played.set_size(played_size);
    }

    /// Finds where a marker is drawn, in the window.
    #[cfg(feature = "engine-tests")]
    pub fn find(&self, wanted: impl Fn(MarkerKind) -> bool) -> Option<Vector2> {
        let mark = self.marks.iter().find(|mark| wanted(mark.marker.kind))?;
        Some(self.base().get_global_position() + self.center_of(mark))
    }

    fn point_at(&mut self, pointer: Option<Vector2>) {
        self.pointer = pointer;
        commands::send(&self.base(), Command::Refresh);
    }

    fn seek_to(&self, x: f32) {
        let mut tick = self.tick_at(x);
        // The far end includes the moments after the last line, and with them the end screen.
        if tick >= self.end {
            tick = f64::MAX;
        }
        commands::send(&self.base(), Command::Transport(Transport::Tick(tick)));
    }

    fn paint_track(&self, draw_list: &mut DrawList, loading: Option<f32>) {
        let top = TRACK_Y - TRACK_HEIGHT / 2.0;
        draw_list.pill(INSET, top, self.width(), TRACK_HEIGHT, self.ink.rule);
        if let Some(share) = loading {
            let y = TRACK_Y + TRACK_HEIGHT;
            let green = self.ink.tone(Tone::Good);
            draw_list.rect(INSET, y, self.width() * share, LOADING_HEIGHT, green);
        }
    }

    fn paint_loop(&self, draw_list: &mut DrawList, range: LoopRange) {
        let left = self.x_of(range.start) - 1.0;
        let right = self.x_of(range.end.unwrap_or(range.start)) + 1.0;
        let mut tint = self.ink.tone(Tone::Link);
        // A loop with one end is a solid line, and a whole one a faint band.
        if range.end.is_some() {
            tint = tint.with_alpha(LOOP_ALPHA);
        }
        let top = TRACK_Y - LOOP_HEIGHT / 2.0;
        draw_list.rect(left, top, right - left, LOOP_HEIGHT, tint);
    }

    /// Shows above the pointer what it points at.
    fn show_hint(&mut self, game: &ShownGame) {
        let Some(at) = self.pointer else {
            self.hint.hide();
            return;
        };
        let words = match self.mark_at(at) {
            Some(mark) => mark.name(game),
            None => self.name_of_tick(self.tick_at(at.x), game),
        };
        self.hint.set_text(&text(&words));
        self.hint.reset_size();
        let size = self.hint.get_size();
        let furthest_left = self.base().get_size().x - size.x;
        let left = (at.x - size.x / 2.0).min(furthest_left).max(0.0);
        self.hint
            .set_position(Vector2::new(left, -size.y - HINT_GAP));
        self.hint.show();
    }

    fn name_of_tick(&self, tick: f64, game: &ShownGame) -> String {
        if game.terrain.is_some() {
            return analysis::clock(self.time_scale.seconds_at(tick));
        }
        // A grid game counts in steps.
        let step = (tick / history::STEP_TICKS) as u32 + 1;
        format!("Step {}", step.min(game.history().drawings.end().line))
    }

    fn width(&self) -> f32 {
        self.base().get_size().x - 2.0 * INSET
    }

    fn x_of(&self, tick: f64) -> f32 {
        (INSET + (tick / self.end).min(1.0) as f32 * self.width()).round()
    }

    fn tick_at(&self, x: f32) -> f64 {
        f64::from(((x - INSET) / self.width()).clamp(0.0, 1.0)) * self.end
    }

    fn center_of(&self, mark: &Mark) -> Vector2 {
        Vector2::new(self.x_of(mark.marker.at.tick), MARK_Y)
    }

    fn mark_at(&self, at: Vector2) -> Option<&Mark> {
        if !(0.0..MARKS_BOTTOM).contains(&at.y) {
            return None;
        }
        let distance = |mark: &Mark| (self.center_of(mark).x - at.x).abs();
        self.marks
            .iter()
            .filter(|mark| distance(mark) <= MARK_SIZE / 2.0)
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

fn paint_mark(draw_list: &mut DrawList, ink: &Ink, mark: &Mark, at: Vector2) {
    let red = ink.tone(Tone::Bad);
    match mark.marker.kind {
        MarkerKind::FailedRitual(_) => {
            draw_list.badge(at, MARK_SIZE + 1.0, CROSS_CELL, red.with_alpha(CROSS_ALPHA));
            return;
        }
        MarkerKind::Death(_) => {
            let size = if mark.count > 1 {
                MANY_DEATHS_SIZE
            } else {
                ONE_DEATH_SIZE
            };
            let tint = color(mark.look.on_dark()).lerp(ink.tone(Tone::Muted), DEATH_FADE.into());
            draw_list.dot(at, size, tint);
        }
        MarkerKind::FirstAtLevel { level, .. } => {
            draw_list.team(at, MARK_SIZE, mark.look, 1.0);
            let digit_cell = Vector2::new(level.index() as f32, 0.0);
            draw_list.badge(at, MARK_SIZE, digit_cell, color(mark.look.ink()));
        }
        MarkerKind::Win(_) => {
            let top = Vector2::new(at.x, 1.0);
            let white = ink.tone(Tone::Normal);
            draw_list.rect(top.x - 1.0, top.y, 2.0, FLAG_POLE_HEIGHT, white);
            draw_list.triangle(FLAG.map(|corner| top + corner), color(mark.look.color));
        }
    }
    if mark.has_failure {
        let corner = at + SMALL_CROSS_OFFSET;
        draw_list.dot(corner, SMALL_CROSS_DISC, ink.card);
        draw_list.badge(corner, SMALL_CROSS_SIZE, CROSS_CELL, red);
    }
}
