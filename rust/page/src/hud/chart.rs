//! A chart of values over game time.

use std::cell::RefCell;
use std::rc::Rc;

use app::Command;
use app::graphics::{ChartLayout, ChartSizes, InkColors};
use app::panels::Chart;
use history::Transport;

use super::painter::Painter;
use crate::commands;
use crate::input::{self, Touch};
use crate::resources::Resources;

/// Lines over game time. The legend gives the values under the pointer, and a click seeks.
pub struct ChartView(Rc<RefCell<State>>);

struct State {
    painter: Painter,
    sizes: ChartSizes,
    ink: InkColors,
    chart: Chart,
    has_legend: bool,
    /// The tick under the pointer.
    hovered: Option<f64>,
}

impl ChartView {
    /// Takes over the element that has an id, and names the lines under the chart.
    pub fn with_legend(id: &str, resources: &Rc<Resources>) -> Self {
        let view = Self::without_legend(id, resources);
        view.0.borrow_mut().has_legend = true;
        view
    }

    /// Takes over the element that has an id.
    pub fn without_legend(id: &str, resources: &Rc<Resources>) -> Self {
        let painter = Painter::new(id, resources);
        let element = painter.element.clone();
        let state = Rc::new(RefCell::new(State {
            painter,
            sizes: ChartSizes::read(resources.constants_of(ChartSizes::THEME_TYPE)),
            ink: resources.ink,
            chart: Chart::default(),
            has_legend: false,
            hovered: None,
        }));
        let on_touch = Rc::clone(&state);
        input::listen_to_panel(&element, move |touch| on_touch.borrow_mut().handle(touch));
        Self(state)
    }

    /// Replaces the chart on show.
    pub fn show(&self, chart: Chart) {
        let mut state = self.0.borrow_mut();
        state.chart = chart;
        let graphic = state.layout().graphic(&state.ink);
        state.painter.show(graphic);
    }
}

impl State {
    fn layout(&self) -> ChartLayout<'_> {
        ChartLayout {
            chart: &self.chart,
            sizes: &self.sizes,
            size: self.painter.size(),
            has_legend: self.has_legend,
            hovered: self.hovered,
        }
    }

    fn handle(&mut self, touch: Touch) {
        self.hovered = touch.position().map(|at| self.layout().tick_at(at.x));
        match (touch, self.hovered) {
            (Touch::Pressed(_) | Touch::Dragged(_), Some(tick)) => {
                commands::send(Command::Transport(Transport::Tick(tick)));
            }
            _ => commands::send(Command::Refresh),
        }
    }
}
