use analysis::{clock, short};
use app::Command;
use app::panels::{Chart, Tone};
use godot::classes::{Control, IControl, InputEvent, InputEventMouseMotion};
use godot::prelude::*;
use history::Transport;

use super::{Easel, Ink, Pen, Writing, drag_of};
use crate::commands;
use crate::convert::color;

const AXIS_WIDTH: f32 = 34.0;
const LINE_HEIGHT: f32 = 18.0;
const LEGEND_COLUMNS: usize = 2;
const MOST_LEGEND_ROWS: usize = 4;

/// Lines over game time. The legend gives the values under the pointer, or else at the playhead; a click seeks.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct ChartView {
    /// Whether the lines are named under the chart, with their values.
    #[export]
    #[init(val = true)]
    legend: bool,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    pub easel: Easel,
    chart: Chart,
    hovered: Option<f64>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for ChartView {
    fn ready(&mut self) {
        self.signals().mouse_exited().connect_self(|this| {
            this.hovered = None;
            this.paint();
        });
    }

    fn draw(&mut self) {
        self.easel.draw(&self.base().clone(), &self.ink);
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let plot = self.plot();
        let tick_at = |at: Vector2| {
            f64::from(((at.x - plot.position.x) / plot.size.x).clamp(0.0, 1.0)) * self.chart.end
        };
        drag_of(&event)
            .into_iter()
            .for_each(|at| commands::send(Command::Transport(Transport::Tick(tick_at(at)))));
        if let Ok(motion) = event.try_cast::<InputEventMouseMotion>() {
            self.hovered = Some(tick_at(motion.get_position()));
            self.paint();
        }
    }
}

#[godot_api]
impl ChartView {
    pub fn show_chart(&mut self, chart: Chart) {
        self.chart = chart;
        self.paint();
    }

    fn legend_rows(&self) -> usize {
        if self.legend {
            self.chart
                .lines
                .len()
                .div_ceil(LEGEND_COLUMNS)
                .min(MOST_LEGEND_ROWS)
        } else {
            0
        }
    }

    fn plot(&self) -> Rect2 {
        let below = LINE_HEIGHT * (self.legend_rows() + 1) as f32 + 4.0;
        Rect2::new(
            Vector2::new(AXIS_WIDTH, 8.0),
            self.base().get_size() - Vector2::new(AXIS_WIDTH + 4.0, 8.0 + below),
        )
    }

    fn paint(&mut self) {
        let (mut pen, plot, ink, chart) = (Pen::default(), self.plot(), &*self.ink, &self.chart);
        let (left, right, bottom, muted) = (
            plot.position.x,
            plot.end().x,
            plot.end().y,
            ink.tone(Tone::Muted),
        );
        let x_of = |tick: f64| (left + (tick / chart.end).min(1.0) as f32 * plot.size.x).round();
        for quarter in 0..=4 {
            let (y, value) = (
                (bottom - plot.size.y * quarter as f32 / 4.0).round(),
                chart.top * quarter as f32 / 4.0,
            );
            pen.rect(left, y, plot.size.x, 1.0, ink.rule);
            pen.write(
                0.0,
                y,
                AXIS_WIDTH - 6.0,
                Writing::new(short(value), ink.small, muted).right(),
            );
        }
        for (index, line) in chart.lines.iter().enumerate() {
            // Lines that agree lie side by side, so that none hides another.
            let apart = if chart.lines.len() <= 4 {
                2.0 * index as f32 - chart.lines.len() as f32
            } else {
                -1.0
            };
            let points = chart.ticks.iter().zip(&line.values).map(|(tick, value)| {
                (
                    x_of(*tick),
                    (bottom - value / chart.top * plot.size.y + apart).round(),
                )
            });
            let mut points: Vec<_> = points.collect();
            points.dedup_by(|later, earlier| later.1 == earlier.1);
            for (at, &(x, y)) in points.iter().enumerate() {
                let (next_x, next_y) = points.get(at + 1).copied().unwrap_or((right, y));
                pen.rect(x, y, next_x - x, 2.0, color(line.look.color));
                pen.rect(
                    next_x - 1.0,
                    y.min(next_y),
                    2.0,
                    (y - next_y).abs() + 2.0,
                    color(line.look.color),
                );
            }
        }
        for line in &chart.lines {
            let end = line
                .values
                .last()
                .map(|value| Vector2::new(right - 3.0, bottom - value / chart.top * plot.size.y));
            end.into_iter()
                .for_each(|at| pen.team(at, 12.0, line.look, line.look.color.w));
        }
        let (playhead, shown) = (x_of(chart.playhead), self.hovered.unwrap_or(chart.playhead));
        pen.rect(
            playhead,
            0.0,
            right - playhead + 2.0,
            bottom + 8.0,
            ink.card.with_alpha(0.42),
        );
        if playhead < right {
            pen.rect(
                playhead,
                plot.position.y,
                1.0,
                plot.size.y,
                ink.tone(Tone::Link),
            );
        }
        self.hovered
            .into_iter()
            .for_each(|tick| pen.rect(x_of(tick), plot.position.y, 1.0, plot.size.y, muted));

        let time = |tick: f64, tone| {
            Writing::new(
                clock(chart.time_scale.seconds_at(tick)),
                ink.small,
                ink.tone(tone),
            )
        };
        let middle = self
            .hovered
            .map_or(time(chart.end / 2.0, Tone::Muted), |tick| {
                time(tick, Tone::Normal)
            });
        for writing in [
            time(0.0, Tone::Muted),
            middle.centered(),
            time(chart.end, Tone::Muted).right(),
        ] {
            pen.write(left, bottom + 13.0, plot.size.x, writing);
        }
        let (sample, width) = (
            chart
                .ticks
                .partition_point(|tick| *tick <= shown)
                .saturating_sub(1),
            (right + 4.0) / LEGEND_COLUMNS as f32,
        );
        for (index, line) in chart
            .lines
            .iter()
            .take(self.legend_rows() * LEGEND_COLUMNS)
            .enumerate()
        {
            let (x, y) = (
                (index % LEGEND_COLUMNS) as f32 * width + 4.0,
                bottom + 14.0 + LINE_HEIGHT * (index / LEGEND_COLUMNS + 1) as f32,
            );
            pen.team(Vector2::new(x + 5.0, y), 12.0, line.look, line.look.color.w);
            pen.write(
                x + 16.0,
                y,
                width - 72.0,
                Writing::new(&line.name, ink.small, muted),
            );
            pen.write(
                x,
                y,
                width - 12.0,
                Writing::new(
                    line.values.get(sample).unwrap_or(&0.0),
                    ink.small,
                    ink.tone(Tone::Normal),
                )
                .right(),
            );
        }
        self.easel.show(self.base().clone(), pen);
    }
}
