//! Builds everything on the board that can change from one frame to the next.

use glam::Vec2;
use history::History;
use world::Life;

use crate::figures::{self, Crowds};
use crate::{Camera, Figure, Guides, PictureInputs, Props, effects, eggs};

/// The players, eggs, effects and guides of one frame.
///
/// Keep one and [build](Self::build) it again for each frame, so that its memory is reused.
#[derive(Debug, Default)]
pub struct BoardInstances {
    /// What the engine is to draw.
    pub props: Props,
    /// The players who are on screen, as they are drawn.
    pub figures: Vec<Figure>,
    crowds: Crowds,
}

impl BoardInstances {
    /// Removes everything.
    pub fn clear(&mut self) {
        self.props.clear();
        self.figures.clear();
    }

    /// Replaces the contents with the picture of a moment. Nothing of earlier frames remains.
    ///
    /// The history is the one that `inputs.world` comes from. It tells of recent events.
    pub fn build(&mut self, inputs: &PictureInputs<'_>, history: &History, guides: &Guides) {
        self.clear();
        self.crowds.regroup(inputs);

        let props = &mut self.props;
        figures::add_players(props, &mut self.figures, inputs, &self.crowds);
        figures::add_level_badges(props, inputs, &self.figures, guides.player);
        eggs::add_eggs(props, inputs);
        effects::add_effects(props, inputs, history);
        guides.add_marks(props, inputs, &self.figures);
    }

    /// Returns the player who is drawn under a pixel.
    ///
    /// Asking again with the last answer gives the next of those who are there or on the same
    /// tile, so that repeated clicks reach a player who is hidden in a crowd.
    pub fn pick(&self, camera: &Camera, pixel: Vec2, last: Option<Life>) -> Option<&Figure> {
        figures::pick(&self.figures, camera, pixel, last)
    }
}
