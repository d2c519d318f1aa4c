//! Lays out a chart of values over game time.

use analysis::{clock, short};
use geometry::{Rect, Vec2};

use super::{Align, ChartSizes, Graphic, InkColors, Label};
use crate::panels::{Chart, ChartLine, Tone};

/// How many bands the horizontal rules part the plot into.
const BANDS: u8 = 4;
/// Up to this many lines are drawn a little apart, so that lines that agree do not hide each other.
const MOST_LINES_APART: usize = 4;
/// How strongly the part after the playhead is veiled.
const FUTURE_ALPHA: f32 = 0.42;
const LEGEND_COLUMNS: usize = 2;
const MOST_LEGEND_ROWS: usize = 4;

/// A chart in a panel of some size.
#[derive(Clone, Copy, Debug)]
pub struct ChartLayout<'a> {
    /// The figures.
    pub chart: &'a Chart,
    /// The theme's lengths.
    pub sizes: &'a ChartSizes,
    /// The panel's size.
    pub size: Vec2,
    /// Whether the lines are named under the chart, with their values.
    pub has_legend: bool,
    /// The tick under the pointer. The legend gives the values there, or else at the playhead.
    pub hovered: Option<f64>,
}

impl ChartLayout<'_> {
    /// Returns the tick at a distance from the panel's left edge.
    pub fn tick_at(&self, x: f32) -> f64 {
        let plot = self.plot();
        let share = (x - plot.min.x) / plot.size().x;
        f64::from(share.clamp(0.0, 1.0)) * self.chart.end
    }

    /// Lays out the axes, the lines, the playhead and the legend.
    pub fn graphic(&self, ink: &InkColors) -> Graphic {
        let mut graphic = Graphic::default();
        self.add_value_axis(&mut graphic, ink);
        for (index, line) in self.chart.lines.iter().enumerate() {
            self.add_line(&mut graphic, line, self.offset_of_line(index));
        }
        self.add_playhead(&mut graphic, ink);
        self.add_times(&mut graphic);
        self.add_legend(&mut graphic);
        graphic
    }

    fn legend_rows(&self) -> usize {
        if !self.has_legend {
            return 0;
        }
        let needed = self.chart.lines.len().div_ceil(LEGEND_COLUMNS);
        needed.min(MOST_LEGEND_ROWS)
    }

    /// Returns the area that the lines are drawn in.
    fn plot(&self) -> Rect {
        // The times take one row, and the legend the others.
        let below =
            self.sizes.text_row_height * (self.legend_rows() + 1) as f32 + self.sizes.margin;
        Rect {
            min: Vec2::new(self.sizes.value_axis_width, self.sizes.top_margin),
            max: self.size - Vec2::new(self.sizes.margin, below),
        }
    }

    fn x_of(&self, tick: f64) -> f32 {
        let plot = self.plot();
        let share = (tick / self.chart.end).min(1.0) as f32;
        (plot.min.x + share * plot.size().x).round()
    }

    fn y_of(&self, value: f32) -> f32 {
        let plot = self.plot();
        plot.max.y - value / self.chart.top * plot.size().y
    }

    fn add_value_axis(&self, graphic: &mut Graphic, ink: &InkColors) {
        let plot = self.plot();
        for band in 0..=BANDS {
            let share = f32::from(band) / f32::from(BANDS);
            let y = (plot.max.y - plot.size().y * share).round();
            graphic.rect(plot.min.x, y, plot.size().x, 1.0, ink.rule);
            graphic.labels.push(Label {
                text: short(self.chart.top * share),
                tone: Tone::Muted,
                start: Vec2::new(0.0, y),
                width: self.sizes.value_label_width,
                align: Align::Right,
            });
        }
    }

    /// Says how far below its value a line's top edge is drawn.
    fn offset_of_line(&self, index: usize) -> f32 {
        let count = self.chart.lines.len();
        if count <= MOST_LINES_APART {
            self.sizes.line_width * (index as f32 - count as f32 / 2.0)
        } else {
            -self.sizes.line_width / 2.0
        }
    }

    /// Draws a line as steps, since a value holds until the next sample.
    fn add_line(&self, graphic: &mut Graphic, line: &ChartLine, offset: f32) {
        let mut steps = Vec::new();
        for (tick, value) in self.chart.ticks.iter().zip(&line.values) {
            let y = (self.y_of(*value) + offset).round();
            steps.push(Vec2::new(self.x_of(*tick), y));
        }
        steps.dedup_by(|later, earlier| later.y == earlier.y);

        let right = self.plot().max.x;
        let color = line.look.color;
        for (index, step) in steps.iter().enumerate() {
            let right_edge = Vec2::new(right, step.y);
            let next = steps.get(index + 1).copied().unwrap_or(right_edge);
            graphic.rect(
                step.x,
                step.y,
                next.x - step.x,
                self.sizes.line_width,
                color,
            );
            let riser_x = next.x - self.sizes.line_width / 2.0;
            let riser_height = (step.y - next.y).abs() + self.sizes.line_width;
            graphic.rect(
                riser_x,
                step.y.min(next.y),
                self.sizes.line_width,
                riser_height,
                color,
            );
        }
        if let Some(value) = line.values.last() {
            let end = Vec2::new(right - self.sizes.symbol_inset, self.y_of(*value));
            graphic.team(end, self.sizes.symbol_size, line.look);
        }
    }

    fn add_playhead(&self, graphic: &mut Graphic, ink: &InkColors) {
        let plot = self.plot();
        let x = self.x_of(self.chart.playhead);
        let veil = ink.card.with_w(FUTURE_ALPHA);
        let veil_width = plot.max.x - x + self.sizes.line_width;
        graphic.rect(x, 0.0, veil_width, plot.max.y + self.sizes.top_margin, veil);

        let mut mark = |x: f32, tone: Tone| {
            graphic.rect(x, plot.min.y, 1.0, plot.size().y, ink.tone(tone));
        };
        if x < plot.max.x {
            mark(x, Tone::Link);
        }
        if let Some(tick) = self.hovered {
            mark(self.x_of(tick), Tone::Muted);
        }
    }

    fn add_times(&self, graphic: &mut Graphic) {
        let plot = self.plot();
        let time = |tick, tone, align| Label {
            text: clock(self.chart.time_scale.seconds_at(tick)),
            tone,
            start: Vec2::new(plot.min.x, plot.max.y + self.sizes.times_drop),
            width: plot.size().x,
            align,
        };
        let first = time(0.0, Tone::Muted, Align::Left);
        let middle = match self.hovered {
            Some(tick) => time(tick, Tone::Normal, Align::Center),
            None => time(self.chart.end / 2.0, Tone::Muted, Align::Center),
        };
        let last = time(self.chart.end, Tone::Muted, Align::Right);
        graphic.labels.extend([first, middle, last]);
    }

    fn add_legend(&self, graphic: &mut Graphic) {
        let shown_tick = self.hovered.unwrap_or(self.chart.playhead);
        let samples_so_far = self.chart.ticks.partition_point(|tick| *tick <= shown_tick);
        let sample = samples_so_far.saturating_sub(1);
        let column_width = self.size.x / LEGEND_COLUMNS as f32;
        let entry_width = column_width - self.sizes.legend_gap;
        let first_y = self.plot().max.y + self.sizes.times_drop + 1.0 + self.sizes.text_row_height;

        let entries = self.legend_rows() * LEGEND_COLUMNS;
        for (index, line) in self.chart.lines.iter().take(entries).enumerate() {
            let x = self.sizes.margin + (index % LEGEND_COLUMNS) as f32 * column_width;
            let y = first_y + (index / LEGEND_COLUMNS) as f32 * self.sizes.text_row_height;
            graphic.team(
                Vec2::new(x + self.sizes.legend_symbol_center, y),
                self.sizes.symbol_size,
                line.look,
            );
            graphic.labels.push(Label {
                text: line.name.clone(),
                tone: Tone::Muted,
                start: Vec2::new(x + self.sizes.legend_symbol_room, y),
                width: entry_width - self.sizes.legend_symbol_room - self.sizes.legend_value_room,
                align: Align::Left,
            });
            graphic.labels.push(Label {
                text: line.values.get(sample).unwrap_or(&0.0).to_string(),
                tone: Tone::Normal,
                start: Vec2::new(x, y),
                width: entry_width,
                align: Align::Right,
            });
        }
    }
}
