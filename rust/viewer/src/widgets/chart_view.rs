//! A chart of values over game time.

use app::Command;
use app::graphics::{ChartLayout, ChartSizes};
use app::panels::Chart;
use godot::classes::{Control, IControl, InputEvent};
use godot::prelude::*;
use history::Transport;

use super::{DrawList, Hover, Ink, Renderer, connect_own, drag_of, theme_constants};
use crate::commands::{self, ZappyCommand};
use crate::convert::vec2;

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
    #[init(val = OnReady::from_base_fn(read_sizes))]
    sizes: OnReady<ChartSizes>,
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

    fn layout(&self) -> ChartLayout<'_> {
        ChartLayout {
            chart: &self.chart,
            sizes: &self.sizes,
            size: vec2(self.base().get_size()),
            has_legend: self.legend,
            hovered: self.hovered,
        }
    }

    fn tick_at(&self, at: Vector2) -> f64 {
        self.layout().tick_at(at.x)
    }

    fn paint(&mut self) {
        let graphic = self.layout().graphic(&self.ink.colors);
        self.renderer
            .show(self.base().clone(), DrawList::of(&graphic, &self.ink));
    }
}

fn read_sizes(node: &Gd<Node>) -> ChartSizes {
    ChartSizes::read(theme_constants(node, ChartSizes::THEME_TYPE))
}
