//! Writes each player's id under its feet, as the log and the explanations name it.

use super::level_badges::top_of_hat;
use super::{Label, Labeller};
use crate::palette::guide::SELECTED;
use crate::palette::label::ID;
use crate::{Figure, Guides, detail};

const HEIGHT_PIXELS: f32 = 15.0;
/// The feet reach this share of a figure's height below the point that it stands on.
const FEET_SHARE: f32 = 0.12;
/// Unless the user asks for every id, a figure that is shorter than this gets none: it would cover others.
const SHORTEST_FIGURE_PIXELS: f32 = 44.0;

impl Labeller<'_> {
    /// The selected player always gets its id. The others do from close by, or when the user asks.
    pub(super) fn add_ids(&mut self, figures: &[Figure], guides: &Guides) {
        let is_selected = |figure: &Figure| Some(figure.life) == guides.player;
        if let Some(selected) = figures.iter().find(|figure| is_selected(figure)) {
            let mut label = self.id_under_feet(selected);
            label.color = SELECTED;
            self.add(&label);
        }

        let is_close = self.inputs.labels && self.inputs.tile_pixels() >= detail::IDS;
        if !is_close && !guides.shows_ids {
            return;
        }
        for figure in figures {
            let is_tall = figure.height * self.inputs.camera.scale() >= SHORTEST_FIGURE_PIXELS;
            if (is_tall || guides.shows_ids)
                && !is_selected(figure)
                && !self.inputs.is_dimmed(figure.team)
            {
                self.try_add_id(figure);
            }
        }
    }

    /// Adds an id under the feet, or else on the hat.
    fn try_add_id(&mut self, figure: &Figure) {
        let mut label = self.id_under_feet(figure);
        if self.try_add(&label) {
            return;
        }
        label.anchor = top_of_hat(figure);
        label.lift_pixels = HEIGHT_PIXELS / 2.0;
        self.try_add(&label);
    }

    fn id_under_feet(&self, figure: &Figure) -> Label {
        let mut label = Label::new(figure.feet, HEIGHT_PIXELS, ID)
            .with('#')
            .with_number(figure.id.0);
        let feet_pixels = figure.height * FEET_SHARE * self.inputs.camera.scale_at(figure.feet);
        label.lift_pixels = -feet_pixels - HEIGHT_PIXELS / 2.0;
        label
    }
}
