use app::panels::{self, Mark, Tone};
use app::{Command, ShownGame};
use godot::classes::{Control, IControl, InputEvent, InputEventMouseMotion, Label};
use godot::global::MouseButton;
use godot::prelude::*;
use history::{MarkerKind, Playback, TimeScale, Transport};

use crate::commands;
use crate::convert::{color, text};
use crate::widgets::{Easel, Ink, Pen, drag_of, press_of};

const INSET: f32 = 8.0;
const MARK_SIZE: f32 = 15.0;
const MARK_Y: f32 = 9.0;
const TRACK_Y: f32 = 22.0;
const CROSS: Vector2 = Vector2::new(1.0, 2.0);

/// The timeline's track, with its markers above it. A marker leads to its moment; the track scrubs.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct TimelineBar {
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(node = "Played")]
    played: OnReady<Gd<Control>>,
    #[init(node = "Knob")]
    knob: OnReady<Gd<Control>>,
    #[init(node = "Hint")]
    hint: OnReady<Gd<Label>>,
    easel: Easel,
    marks: Vec<Mark>,
    time_scale: TimeScale,
    end: f64,
    knob_x: f32,
    /// Where it leads depends on the playhead, which the next frame brings.
    clicked: Option<Mark>,
    pointer: Option<Vector2>,
    scrubbing: bool,
    is_held: bool,
    base: Base<Control>,
}

#[godot_api]
impl IControl for TimelineBar {
    fn ready(&mut self) {
        self.signals().mouse_exited().connect_self(|this| {
            this.pointer = None;
            this.hint.hide();
        });
    }

    fn draw(&mut self) {
        self.easel.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = press_of(&event, MouseButton::LEFT) {
            self.clicked = self.mark_at(at).cloned();
            self.scrubbing = self.clicked.is_none();
            commands::send(Command::Refresh);
        }
        if let Some(at) = drag_of(&event).filter(|_| self.scrubbing) {
            // The far end includes the moments after the last line, and with them the end screen.
            let tick = Some(self.tick_at(at.x)).filter(|tick| *tick < self.end);
            commands::send(Command::Transport(Transport::Tick(
                tick.unwrap_or(f64::MAX),
            )));
        }
        if let Ok(motion) = event.try_cast::<InputEventMouseMotion>() {
            self.pointer = Some(motion.get_position());
            commands::send(Command::Refresh);
        }
    }
}

#[godot_api]
impl TimelineBar {
    pub fn show_game(&mut self, game: &ShownGame, loading: Option<f32>, is_covered: bool) {
        self.pointer.take_if(|_| is_covered);
        self.clicked
            .take()
            .into_iter()
            .for_each(|mark| commands::send(mark.command(game)));
        // A live game's markers would slide away from the click.
        self.is_held = self.pointer.is_some()
            && game.playback.span().live
            && game.playback.length() >= self.end;
        if !self.is_held {
            self.end = game.playback.length();
        }
        self.time_scale = game.history().index().time_scale.clone();
        self.marks = panels::marks(game, (self.width() / MARK_SIZE) as usize);
        self.marks.retain(|mark| mark.marker.at.tick <= self.end);
        let (mut pen, ink) = (Pen::default(), &*self.ink);
        pen.pill(INSET, TRACK_Y - 2.0, self.width(), 4.0, ink.rule);
        if let Some(share) = loading {
            pen.rect(
                INSET,
                TRACK_Y + 4.0,
                self.width() * share,
                2.0,
                ink.tone(Tone::Good),
            );
        }
        if let Some(history::LoopRange { start, end }) = game.playback.playhead().looped {
            let (left, right) = (self.x_of(start), self.x_of(end.unwrap_or(start)));
            pen.rect(
                left - 1.0,
                TRACK_Y - 7.0,
                right - left + 2.0,
                14.0,
                ink.tone(Tone::Link)
                    .with_alpha(if end.is_some() { 0.25 } else { 1.0 }),
            );
        }
        for mark in &self.marks {
            let at = Vector2::new(self.x_of(mark.marker.at.tick), MARK_Y);
            match mark.marker.kind {
                MarkerKind::Death(_) => pen.dot(
                    at,
                    if mark.count > 1 { 9.0 } else { 7.0 },
                    color(mark.look.on_dark()).lerp(ink.tone(Tone::Muted), 0.35),
                ),
                MarkerKind::FailedRitual(_) => pen.badge(
                    at,
                    MARK_SIZE + 1.0,
                    CROSS,
                    ink.tone(Tone::Bad).with_alpha(0.8),
                ),
                MarkerKind::FirstAtLevel { level, .. } => {
                    pen.team(at, MARK_SIZE, mark.look, 1.0);
                    pen.badge(
                        at,
                        MARK_SIZE,
                        Vector2::new(level.index() as f32, 0.0),
                        color(mark.look.ink()),
                    );
                }
                MarkerKind::Win(_) => {
                    pen.rect(at.x - 1.0, 1.0, 2.0, TRACK_Y - 3.0, ink.tone(Tone::Normal));
                    pen.triangle(
                        [(1.0, 1.0), (12.0, 6.0), (1.0, 11.0)]
                            .map(|(x, y)| Vector2::new(at.x - x, y)),
                        color(mark.look.color),
                    );
                }
            }
            if mark.has_failure && !matches!(mark.marker.kind, MarkerKind::FailedRitual(_)) {
                pen.dot(at + Vector2::new(7.0, -5.0), 11.0, ink.card);
                pen.badge(
                    at + Vector2::new(7.0, -5.0),
                    MARK_SIZE - 2.0,
                    CROSS,
                    ink.tone(Tone::Bad),
                );
            }
        }
        self.easel.show(self.base().clone(), pen);
        self.move_knob(&game.playback);
        self.name_pointer(game);
    }

    /// Only two nodes move, so this is cheap enough for every frame.
    pub fn move_knob(&mut self, playback: &Playback) {
        let growth = if self.is_held {
            1.0
        } else {
            playback.length() / self.end
        };
        let x = self.x_of(playback.now().tick / growth);
        if std::mem::replace(&mut self.knob_x, x) != x {
            let (knob, played) = (self.knob.get_size(), self.played.get_size());
            self.knob
                .set_position(Vector2::new(x, TRACK_Y) - knob / 2.0);
            self.played.set_size(Vector2::new(x - INSET, played.y));
        }
    }

    /// Where a marker is drawn, in the window.
    #[cfg(feature = "engine-tests")]
    pub fn find(&self, wanted: impl Fn(MarkerKind) -> bool) -> Option<Vector2> {
        let mark = self.marks.iter().find(|mark| wanted(mark.marker.kind))?;
        Some(
            self.base().get_global_position()
                + Vector2::new(self.x_of(mark.marker.at.tick), MARK_Y),
        )
    }

    fn name_pointer(&mut self, game: &ShownGame) {
        let Some(at) = self.pointer else {
            return self.hint.hide();
        };
        let time = || match self.tick_at(at.x) {
            tick if game.terrain.is_some() => analysis::clock(self.time_scale.seconds_at(tick)),
            tick => format!(
                "Step {}",
                ((tick / history::STEP_TICKS) as u32 + 1).min(game.history().drawings.end().line)
            ),
        };
        let words = self.mark_at(at).map_or_else(time, |mark| mark.name(game));
        self.hint.set_text(&text(&words));
        self.hint.reset_size();
        let (size, room) = (self.hint.get_size(), self.base().get_size().x);
        self.hint.set_position(Vector2::new(
            (at.x - size.x / 2.0).min(room - size.x).max(0.0),
            -size.y - 12.0,
        ));
        self.hint.show();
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

    fn mark_at(&self, at: Vector2) -> Option<&Mark> {
        let distance = |mark: &&Mark| (self.x_of(mark.marker.at.tick) - at.x).abs();
        self.marks
            .iter()
            .filter(|mark| at.y < MARK_Y + 8.0 && distance(mark) <= MARK_SIZE / 2.0)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
