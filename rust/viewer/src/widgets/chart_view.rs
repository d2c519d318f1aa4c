//! A chart of values over game time.

use analysis::{clock, short};
use app::Command;
use app::panels::{Chart, ChartLine, Tone};
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;
use history::Transport;

use super::{DrawList, Hover, Ink, Renderer, StyledText, connect_own, drag_of};
use crate::commands::{self, ZappyCommand};
use crate::convert::color;

// Lengths are in pixels.
const MARGIN: f32 = 4.0;
const TOP_MARGIN: f32 = 8.0;
const VALUE_AXIS_WIDTH: f32 = 34.0;
const VALUE_LABEL_WIDTH: f32 = 28.0;
/// How many bands the horizontal rules part the plot into.
const BANDS: u8 = 4;
const LINE_WIDTH: f32 = 2.0;
/// Up to this many lines are drawn a little apart, so that lines that agree do not hide each other.
const MOST_LINES_APART: usize = 4;
const SYMBOL_SIZE: f32 = 12.0;
/// How far inside the plot's right edge a line's symbol sits.
const SYMBOL_INSET: f32 = 3.0;
/// How strongly the part after the playhead is veiled.
const FUTURE_ALPHA: f32 = 0.42;
/// How far below the plot the middle of the times lies.
const TIMES_DROP: f32 = 13.0;
const TEXT_ROW_HEIGHT: f32 = 18.0;
const LEGEND_COLUMNS: usize = 2;
const MOST_LEGEND_ROWS: usize = 4;
const LEGEND_SYMBOL_CENTER: f32 = 5.0;
const LEGEND_SYMBOL_ROOM: f32 = 16.0;
const LEGEND_VALUE_ROOM: f32 = 44.0;
const LEGEND_GAP: f32 = 12.0;

/// Lines over game time. The legend gives the values under the pointer, or else at the playhead; a click seeks.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct ChartView {
    /// Whether the lines are named under the chart, with their values.
    #[export]
    #[init(val = true)]
    legend: bool,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    /// What the chart shows.
    pub renderer: Renderer,
    chart: Chart,
    /// The tick under the pointer.
    hovered: Option<f64>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for ChartView {
    fn ready(&mut self) {
        connect_own(&self.base(), "mouse_exited", "end_pointing");
    }

    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = drag_of(&event) {
            commands::send(
                &self.base(),
                Command::Transport(Transport::Tick(self.tick_at(at))),
            );
        }
        if let Some(hover) = Hover::of(&event, self.base().get_size()) {
            self.point_at(hover.position());
        }
    }
}

#[godot_api]
impl ChartView {
    /// The user has clicked on a moment, or the chart has another size.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn end_pointing(&mut self) {
        self.point_at(None);
    }

    /// Replaces the chart on show.
    pub fn show_chart(&mut self, chart: Chart) {
        self.chart = chart;
        self.paint();
    }

    fn point_at(&mut self, pointer: Option<Vector2>) {
        self.hovered = pointer.map(|at| self.tick_at(at));
        self.paint();
    }

    fn legend_rows(&self) -> usize {
        if !self.legend {
            return 0;
        }
        let needed = self.chart.lines.len().div_ceil(LEGEND_COLUMNS);
        needed.min(MOST_LEGEND_ROWS)
    }

    /// Gives the area that the lines are drawn in.
    fn plot(&self) -> Rect2 {
        // The times take one row, and the legend the others.
        let below = TEXT_ROW_HEIGHT * (self.legend_rows() + 1) as f32 + MARGIN;
        let top_left = Vector2::new(VALUE_AXIS_WIDTH, TOP_MARGIN);
        let size = self.base().get_size() - top_left - Vector2::new(MARGIN, below);
        Rect2::new(top_left, size)
    }

    fn tick_at(&self, at: Vector2) -> f64 {
        let plot = self.plot();
        let share = (at.x - plot.position.x) / plot.size.x;
        f64::from(share.clamp(0.0, 1.0)) * self.chart.end
    }

    fn x_of(&self, tick: f64, plot: Rect2) -> f32 {
        let share = (tick / self.chart.end).min(1.0) as f32;
        (plot.position.x + share * plot.size.x).round()
    }

    fn y_of(&self, value: f32, plot: Rect2) -> f32 {
        plot.end().y - value / self.chart.top * plot.size.y
    }

    fn paint(&mut self) {
        let mut draw_list = DrawList::default();
        let plot = self.plot();
        self.paint_value_axis(&mut draw_list, plot);
        for (index, line) in self.chart.lines.iter().enumerate() {
            self.paint_line(&mut draw_list, plot, line, self.offset_of_line(index));
        }
        self.paint_playhead(&mut draw_list, plot);
        self.paint_times(&mut draw_list, plot);
        self.paint_legend(&mut draw_list, plot);
        self.renderer.show(self.base().clone(), draw_list);
    }

    fn paint_value_axis(&self, draw_list: &mut DrawList, plot: Rect2) {
        for band in 0..=BANDS {
            let share = f32::from(band) / f32::from(BANDS);
            let y = (plot.end().y - plot.size.y * share).round();
            draw_list.rect(plot.position.x, y, plot.size.x, 1.0, self.ink.rule);
            let label = self.small_text(short(self.chart.top * share), Tone::Muted);
            draw_list.write(0.0, y, VALUE_LABEL_WIDTH, label.right());
        }
    }

    /// Says how far below its value a line's top edge is drawn.
    fn offset_of_line(&self, index: usize) -> f32 {
        let count = self.chart.lines.len();
        if count <= MOST_LINES_APART {
            LINE_WIDTH * (index as f32 - count as f32 / 2.0)
        } else {
            -LINE_WIDTH / 2.0
        }
    }

    /// Draws a line as steps, since a value holds until the next sample.
    fn paint_line(&self, draw_list: &mut DrawList, plot: Rect2, line: &ChartLine, offset: f32) {
        let mut steps = Vec::new();
        for (tick, value) in self.chart.ticks.iter().zip(&line.values) {
            let y = (self.y_of(*value, plot) + offset).round();
            steps.push(Vector2::new(self.x_of(*tick, plot), y));
        }
        steps.dedup_by(|later, earlier| later.y == earlier.y);

        let tint = color(line.look.color);
        for (index, step) in steps.iter().enumerate() {
            let right_edge = Vector2::new(plot.end().x, step.y);
            let next = steps.get(index + 1).copied().unwrap_or(right_edge);
            draw_list.rect(step.x, step.y, next.x - step.x, LINE_WIDTH, tint);
            let riser_x = next.x - LINE_WIDTH / 2.0;
            let riser_height = (step.y - next.y).abs() + LINE_WIDTH;
            draw_list.rect(riser_x, step.y.min(next.y), LINE_WIDTH, riser_height, tint);
        }
        if let Some(value) = line.values.last() {
            let end = Vector2::new(plot.end().x - SYMBOL_INSET, self.y_of(*value, plot));
            draw_list.team(end, SYMBOL_SIZE, line.look, tint.a);
        }
    }

    fn paint_playhead(&self, draw_list: &mut DrawList, plot: Rect2) {
        let x = self.x_of(self.chart.playhead, plot);
        let veil = self.ink.card.with_alpha(FUTURE_ALPHA);
        let veil_width = plot.end().x - x + LINE_WIDTH;
        draw_list.rect(x, 0.0, veil_width, plot.end().y + TOP_MARGIN, veil);

        let mut mark = |x: f32, tone: Tone| {
            draw_list.rect(x, plot.position.y, 1.0, plot.size.y, self.ink.tone(tone));
        };
        if x < plot.end().x {
            mark(x, Tone::Link);
        }
        if let Some(tick) = self.hovered {
            mark(self.x_of(tick, plot), Tone::Muted);
        }
    }

    fn paint_times(&self, draw_list: &mut DrawList, plot: Rect2) {
        let time =
            |tick, tone| self.small_text(clock(self.chart.time_scale.seconds_at(tick)), tone);
        let middle = match self.hovered {
            Some(tick) => time(tick, Tone::Normal),
            None => time(self.chart.end / 2.0, Tone::Muted),
        };
        let first = time(0.0, Tone::Muted);
        let last = time(self.chart.end, Tone::Muted);
        let y = plot.end().y + TIMES_DROP;
        for styled in [first, middle.centered(), last.right()] {
            draw_list.write(plot.position.x, y, plot.size.x, styled);
        }
    }

    fn paint_legend(&self, draw_list: &mut DrawList, plot: Rect2) {
        let shown_tick = self.hovered.unwrap_or(self.chart.playhead);
        let samples_so_far = self.chart.ticks.partition_point(|tick| *tick <= shown_tick);
        let sample = samples_so_far.saturating_sub(1);
        let column_width = self.base().get_size().x / LEGEND_COLUMNS as f32;
        let entry_width = column_width - LEGEND_GAP;
        let name_width = entry_width - LEGEND_SYMBOL_ROOM - LEGEND_VALUE_ROOM;
        let first_y = plot.end().y + TIMES_DROP + 1.0 + TEXT_ROW_HEIGHT;

        let entries = self.legend_rows() * LEGEND_COLUMNS;
        for (index, line) in self.chart.lines.iter().take(entries).enumerate() {
            let x = MARGIN + (index % LEGEND_COLUMNS) as f32 * column_width;
            let y = first_y + (index / LEGEND_COLUMNS) as f32 * TEXT_ROW_HEIGHT;
            let symbol = Vector2::new(x + LEGEND_SYMBOL_CENTER, y);
            draw_list.team(symbol, SYMBOL_SIZE, line.look, line.look.color.w);
            let name = self.small_text(&line.name, Tone::Muted);
            draw_list.write(x + LEGEND_SYMBOL_ROOM, y, name_width, name);
            let value = line.values.get(sample).unwrap_or(&0.0);
            draw_list.write(
                x,
                y,
                entry_width,
                self.small_text(value, Tone::Normal).right(),
            );
        }
    }

    fn small_text(&self, text: impl ToString, tone: Tone) -> StyledText {
        StyledText::new(text, self.ink.small, self.ink.tone(tone))
    }
}
