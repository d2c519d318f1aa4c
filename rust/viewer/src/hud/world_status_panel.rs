//! The strip of resources at the top of the window.

use app::panels::{self, Tone};
use app::{App, ShownGame};
use godot::classes::{Control, IControl};
use godot::prelude::*;
use world::Resource;

use crate::commands::ZappyCommand;
use crate::view::View;
use crate::widgets::{DrawList, Ink, Renderer, StyledText, theme_layout};

/// How far the models are turned when a game starts, in radians.
const START_TURN: f64 = 0.6;

theme_layout! {
    /// The measures that the theme gives.
    struct Layout in "WorldStatusPanel" {
        /// The size of a model, in pixels.
        model_size,
        /// The distance from a cell's left edge to the middle of its model, in pixels.
        model_center,
        /// The distance from a cell's left edge to its total, in pixels.
        total_left,
        /// How far a total may reach into the next cell, in pixels.
        total_overhang,
    }
}

/// A row of cells, each with a resource's model and how much of it lies on the ground.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct WorldStatusPanel {
    /// How fast the models turn, in radians a second of game time.
    #[export]
    #[init(val = 0.5)]
    turn_speed: f64,
    #[init(val = OnReady::from_base_fn(Layout::of))]
    layout: OnReady<Layout>,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    /// Draws the cells. The engine tests read their words from it.
    pub renderer: Renderer,
    base: Base<Control>,
}

#[godot_api]
impl IControl for WorldStatusPanel {
    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    fn get_tooltip(&self, at: Vector2) -> GString {
        let cell = (at.x / self.cell_width()) as u32;
        let Some(resource) = Resource::new(cell) else {
            return GString::new();
        };
        panels::ground_total_tooltip(resource).as_str().into()
    }
}

#[godot_api]
impl WorldStatusPanel {
    /// The panel has another size, and must be filled again.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if let Some(game) = app.game() {
            self.paint(&app, game);
        }
    }
}

impl WorldStatusPanel {
    fn paint(&mut self, app: &App, game: &ShownGame) {
        let turn = self.model_turn(app, game);
        let cell_width = self.cell_width();
        let total_width = cell_width - self.layout.total_left + self.layout.total_overhang;
        let y = self.base().get_size().y / 2.0;
        let ink = &*self.ink;

        let mut draw_list = DrawList::default();
        for total in panels::ground_totals(game) {
            let resource = total.resource;
            let left = resource as usize as f32 * cell_width;
            let center = Vector2::new(left + self.layout.model_center, y);
            draw_list.model(ink, resource, center, self.layout.model_size, turn);

            let label = StyledText::new(total.text, ink.normal, ink.tone(Tone::Normal));
            draw_list.write(left + self.layout.total_left, y, total_width, label);
        }
        self.renderer.show(self.base().clone(), draw_list);
    }

    /// Returns how far the models have turned, in radians. They stand still while the game does.
    fn model_turn(&self, app: &App, game: &ShownGame) -> f32 {
        if app.settings().reduced_motion {
            return START_TURN as f32;
        }
        (START_TURN + game.seconds() * self.turn_speed) as f32
    }

    fn cell_width(&self) -> f32 {
        self.base().get_size().x / Resource::ALL.len() as f32
    }
}
