//! Builds everything on the board that can change from one frame to the next.

use glam::{Vec2, Vec3Swizzles};
use history::History;
use world::{Life, Position};

use crate::figures::{self, Crowds};
use crate::labels::{self, LabelSubjects, TakenPixels};
use crate::{
    Camera, Figure, Guides, Instance, PictureInputs, PileLists, Prop, Props, Terrain, effects, eggs,
};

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
    taken_pixels: TakenPixels,
    noted_crowded_tiles: Vec<Position>,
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
        let subjects = LabelSubjects {
            figures: &self.figures,
            crowds: &self.crowds,
            guides,
        };
        labels::add_labels(props, inputs, &subjects, &mut self.taken_pixels);
        eggs::add_eggs(props, inputs);
        effects::add_effects(props, inputs, history);
        guides.add_marks(props, inputs, &self.figures);
        let crowds = &self.crowds;
        // These are larger than the figures of a crowd, and would hide them.
        for prop in [Prop::Graves, Prop::Ghosts] {
            props[prop].retain(|thing| !is_under_crowd(thing, inputs.terrain, crowds));
        }
    }

    /// Takes note of the tiles whose piles are left out, because a crowd stands there.
    ///
    /// Returns whether they differ from those of the last call.
    pub fn note_crowded_tiles(&mut self) -> bool {
        let tiles = || self.crowds.crowded_tiles().map(|count| count.tile);
        if tiles().eq(self.noted_crowded_tiles.iter().copied()) {
            return false;
        }
        self.noted_crowded_tiles = tiles().collect();
        true
    }

    /// Removes the piles that would stick through the players of a crowded tile.
    pub fn remove_piles_under_crowds(&self, terrain: &Terrain, lists: &mut PileLists) {
        if self.crowds.crowded_tiles().next().is_none() {
            return;
        }
        for list in lists {
            list.retain(|piece| !is_under_crowd(piece, terrain, &self.crowds));
        }
    }

    /// Returns the player who is drawn under a pixel.
    ///
    /// Asking again with the last answer gives the next of those who are there or on the same
    /// tile, so that repeated clicks reach a player who is hidden in a crowd.
    pub fn pick(&self, camera: &Camera, pixel: Vec2, last: Option<Life>) -> Option<&Figure> {
        figures::pick(&self.figures, camera, pixel, last)
    }
}

fn is_under_crowd(thing: &Instance, terrain: &Terrain, crowds: &Crowds) -> bool {
    let tile = terrain.tile_at(thing.origin().xz());
    tile.is_some_and(|tile| crowds.is_crowded(tile))
}
