//! Lays out the timeline's bar, and works out what the pointer does on it.

use geometry::Vec2;
use history::{LoopRange, MarkerKind, Playback, Transport};
use words::tr;

use super::{Graphic, InkColors, Outline, TimelineSizes};
use crate::panels::{self, Mark, Tone};
use crate::{Command, ShownGame};

const LOOP_ALPHA: f32 = 0.25;
/// How far a death's dot is faded from its team's colour towards grey.
const DEATH_FADE: f32 = 0.35;
const CROSS_ALPHA: f32 = 0.8;
/// The cross's column and row in `assets/badges.svg`. The levels' digits are in row 0.
const CROSS_CELL: Vec2 = Vec2::new(1.0, 2.0);
/// A mark that also stands for a failed ritual wears a small cross here, on a disc.
const SMALL_CROSS_OFFSET: Vec2 = Vec2::new(7.0, -5.0);
/// The corners of the winner's flag, from the top of its pole.
const FLAG: [Vec2; 3] = [
    Vec2::new(-1.0, 0.0),
    Vec2::new(-12.0, 5.0),
    Vec2::new(-1.0, 10.0),
];

/// The timeline's track, with its markers above it. A marker leads to its moment; the track scrubs.
#[derive(Debug, Default)]
pub struct TimelineTrack {
    /// The theme's lengths.
    pub sizes: TimelineSizes,
    /// The length of the track, which is the panel's width without the insets.
    length: f32,
    marks: Vec<Mark>,
    /// The tick at the right end of the track.
    end: f64,
    /// Whether `end` stands still while a live game grows, so that markers do not slide away from a click.
    is_end_frozen: bool,
    pointer: Option<Vec2>,
    is_scrubbing: bool,
    /// Where a clicked mark leads depends on the playhead, which a front may not have at hand.
    clicked: Option<Mark>,
}

/// The words above the pointer, which say what it points at.
#[derive(Clone, Debug, PartialEq)]
pub struct TimelineHint {
    /// Plain text, never markup.
    pub text: String,
    /// How far the pointer is from the panel's left edge.
    pub x: f32,
}

impl TimelineTrack {
    /// Makes a track with no game on it.
    pub fn new(sizes: TimelineSizes) -> Self {
        Self {
            sizes,
            ..Self::default()
        }
    }

    /// Takes a press of the button, which picks a mark or else begins to scrub.
    pub fn press(&mut self, at: Vec2) {
        self.clicked = self.mark_at(at).cloned();
        self.is_scrubbing = self.clicked.is_none();
    }

    /// Returns the command for a pointer that is down at a point, if it scrubs.
    pub fn scrub_to(&self, at: Vec2) -> Option<Command> {
        if !self.is_scrubbing {
            return None;
        }
        let mut tick = self.tick_at(at.x);
        // The far end includes the moments after the last line, and with them the end screen.
        if tick >= self.end {
            tick = f64::MAX;
        }
        Some(Command::Transport(Transport::Tick(tick)))
    }

    /// Takes the release of the button.
    pub fn release(&mut self) {
        self.is_scrubbing = false;
    }

    /// Notes where the pointer is, or that it has left.
    pub fn point_at(&mut self, pointer: Option<Vec2>) {
        self.pointer = pointer;
    }

    /// Returns the command of the mark that was last pressed, once.
    pub fn take_click(&mut self, game: &ShownGame) -> Option<Command> {
        Some(self.clicked.take()?.command(game))
    }

    /// Lays out a game in a panel of some width. `loading` is the share of its file that has been
    /// read, while that goes on.
    pub fn lay_out(
        &mut self,
        game: &ShownGame,
        loading: Option<f32>,
        width: f32,
        ink: &InkColors,
    ) -> Graphic {
        let playback = &game.playback;
        self.length = width - 2.0 * self.sizes.inset;
        let is_growing = playback.span().live && playback.length() >= self.end;
        self.is_end_frozen = is_growing && self.pointer.is_some();
        if !self.is_end_frozen {
            self.end = playback.length();
        }
        self.marks = panels::marks(game, (self.length / self.sizes.mark_size) as usize);
        self.marks.retain(|mark| mark.marker.at.tick <= self.end);

        let mut graphic = Graphic::default();
        self.add_track(&mut graphic, ink, loading);
        if let Some(range) = playback.playhead().looped {
            self.add_loop(&mut graphic, ink, range);
        }
        for mark in &self.marks {
            add_mark(&mut graphic, &self.sizes, ink, mark, self.center_of(mark));
        }
        graphic
    }

    /// Returns how far the knob is from the panel's left edge. It is cheap enough for every frame.
    pub fn knob_x(&self, playback: &Playback) -> f32 {
        // A live game has grown a little since the bar was last laid out.
        let growth = if self.is_end_frozen {
            1.0
        } else {
            playback.length() / self.end
        };
        self.x_of(playback.now().tick / growth)
    }

    /// Says what the pointer points at.
    pub fn hint(&self, game: &ShownGame) -> Option<TimelineHint> {
        let at = self.pointer?;
        let text = match self.mark_at(at) {
            Some(mark) => mark.name(game),
            None => name_of_tick(self.tick_at(at.x), game),
        };
        Some(TimelineHint { text, x: at.x })
    }

    /// Returns where the first mark of a kind is drawn.
    pub fn find(&self, is_wanted: impl Fn(MarkerKind) -> bool) -> Option<Vec2> {
        let mark = self.marks.iter().find(|mark| is_wanted(mark.marker.kind))?;
        Some(self.center_of(mark))
    }

    fn add_track(&self, graphic: &mut Graphic, ink: &InkColors, loading: Option<f32>) {
        let top = self.sizes.track_y - self.sizes.track_height / 2.0;
        graphic.rect(
            self.sizes.inset,
            top,
            self.length,
            self.sizes.track_height,
            ink.rule,
        );
        if let Some(share) = loading {
            let y = self.sizes.track_y + self.sizes.track_height;
            let green = ink.tone(Tone::Good);
            graphic.rect(
                self.sizes.inset,
                y,
                self.length * share,
                self.sizes.loading_height,
                green,
            );
        }
    }

    fn add_loop(&self, graphic: &mut Graphic, ink: &InkColors, range: LoopRange) {
        let left = self.x_of(range.start) - 1.0;
        let right = self.x_of(range.end.unwrap_or(range.start)) + 1.0;
        let mut color = ink.tone(Tone::Link);
        // A loop with one end is a solid line, and a whole one a faint band.
        if range.end.is_some() {
            color = color.with_w(LOOP_ALPHA);
        }
        let top = self.sizes.track_y - self.sizes.loop_height / 2.0;
        graphic.rect(left, top, right - left, self.sizes.loop_height, color);
    }

    fn x_of(&self, tick: f64) -> f32 {
        (self.sizes.inset + (tick / self.end).min(1.0) as f32 * self.length).round()
    }

    fn tick_at(&self, x: f32) -> f64 {
        f64::from(((x - self.sizes.inset) / self.length).clamp(0.0, 1.0)) * self.end
    }

    fn center_of(&self, mark: &Mark) -> Vec2 {
        Vec2::new(self.x_of(mark.marker.at.tick), self.sizes.mark_y)
    }

    fn mark_at(&self, at: Vec2) -> Option<&Mark> {
        if !(0.0..self.sizes.marks_bottom).contains(&at.y) {
            return None;
        }
        let distance = |mark: &Mark| (self.center_of(mark).x - at.x).abs();
        self.marks
            .iter()
            .filter(|mark| distance(mark) <= self.sizes.mark_size / 2.0)
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

fn name_of_tick(tick: f64, game: &ShownGame) -> String {
    if game.terrain.is_some() {
        return analysis::clock(game.history().index().time_scale.seconds_at(tick));
    }
    // A grid game counts in steps.
    let step = (tick / history::STEP_TICKS) as u32 + 1;
    tr!(
        "heading-step",
        step = step.min(game.history().drawings.end().line)
    )
}

fn add_mark(graphic: &mut Graphic, sizes: &TimelineSizes, ink: &InkColors, mark: &Mark, at: Vec2) {
    let red = ink.tone(Tone::Bad);
    match mark.marker.kind {
        MarkerKind::FailedRitual(_) | MarkerKind::RefusedRitual(_) => {
            let is_refusal = matches!(mark.marker.kind, MarkerKind::RefusedRitual(_));
            let color = if is_refusal {
                ink.tone(Tone::Warning)
            } else {
                red
            };
            graphic.badge(
                at,
                sizes.mark_size + 1.0,
                CROSS_CELL,
                color.with_w(CROSS_ALPHA),
            );
            return;
        }
        MarkerKind::Death(_) => {
            let size = if mark.count > 1 {
                sizes.many_deaths_size
            } else {
                sizes.one_death_size
            };
            let color = mark.look.on_dark().lerp(ink.tone(Tone::Muted), DEATH_FADE);
            graphic.dot(at, size, color);
        }
        MarkerKind::FirstAtLevel { level, .. } => {
            graphic.team(at, sizes.mark_size, mark.look);
            let digit_cell = Vec2::new(level.index() as f32, 0.0);
            graphic.badge(at, sizes.mark_size, digit_cell, mark.look.ink());
        }
        MarkerKind::Win(_) => {
            let top = Vec2::new(at.x, 1.0);
            let white = ink.tone(Tone::Normal);
            graphic.rect(top.x - 1.0, top.y, 2.0, sizes.flag_pole_height, white);
            let flag = Outline::Triangle(FLAG.map(|corner| top + corner));
            graphic.fill(flag, mark.look.color);
        }
    }
    if mark.has_failure {
        let corner = at + SMALL_CROSS_OFFSET;
        graphic.dot(corner, sizes.small_cross_disc, ink.card);
        graphic.badge(corner, sizes.small_cross_size, CROSS_CELL, red);
    }
}
