//! Everything that is written on the board: levels, head counts, ids, amounts and rulers.
//!
//! They are added from the most needed to the least, and each is left out if it would cover a
//! player's face or an earlier one.

mod amounts;
mod head_counts;
mod ids;
mod label;
mod level_badges;
mod rulers;
mod taken_pixels;

use glam::{Vec2, Vec3};

use crate::figures::Crowds;
use crate::{Figure, Guides, PictureInputs, Prop, Props, Rect, detail};
use label::Label;
pub use label::text_of_label;
pub(crate) use taken_pixels::TakenPixels;

/// The middle of a figure's face is at this share of its height.
const FACE_HEIGHT_SHARE: f32 = 0.56;
/// A face's width and height on screen, as shares of the figure's height.
const FACE_SIZE_SHARE: Vec2 = Vec2::new(0.5, 0.36);

/// Writes on one frame's board.
struct Labeller<'a> {
    props: &'a mut Props,
    inputs: &'a PictureInputs<'a>,
    taken: &'a mut TakenPixels,
}

/// What one frame's labels are about.
pub(crate) struct LabelSubjects<'a> {
    pub figures: &'a [Figure],
    pub crowds: &'a Crowds,
    pub guides: &'a Guides,
}

/// Adds every label that there is room for.
pub(crate) fn add_labels(
    props: &mut Props,
    inputs: &PictureInputs<'_>,
    subjects: &LabelSubjects<'_>,
    taken: &mut TakenPixels,
) {
    taken.clear(inputs.camera.screen());
    // From farther away, figures have no faces. On the torus, labels are lifted clear of them later.
    if inputs.tile_pixels() >= detail::FULL_MODELS_FOR_FEW && inputs.camera.fold().is_none() {
        for figure in subjects.figures {
            taken.take(face_on_screen(figure, inputs));
        }
    }
    let mut labeller = Labeller {
        props,
        inputs,
        taken,
    };
    // A head count floats above the badges of its crowd.
    labeller.add_level_badges(subjects.figures, subjects.crowds, subjects.guides.player);
    if subjects.guides.is_celebration {
        return;
    }
    labeller.add_head_counts(subjects.crowds);
    labeller.add_ids(subjects.figures, subjects.guides);
    if subjects.guides.shows_rulers {
        labeller.add_rulers(subjects.guides.hovered);
    }
    labeller.add_amounts(subjects.crowds);
}

fn face_on_screen(figure: &Figure, inputs: &PictureInputs<'_>) -> Rect {
    let middle = figure.feet + Vec3::Y * figure.height * FACE_HEIGHT_SHARE;
    let size = FACE_SIZE_SHARE * figure.height * inputs.camera.scale_at(figure.feet);
    rect_around(inputs.camera.project(middle), size)
}

fn rect_around(middle: Vec2, size: Vec2) -> Rect {
    Rect {
        min: middle - size / 2.0,
        max: middle + size / 2.0,
    }
}

impl Labeller<'_> {
    /// Adds a label if there is room for it, and returns whether there was.
    fn try_add(&mut self, label: &Label) -> bool {
        let has_room = self.taken.is_free(label.on_screen(self.inputs.camera));
        if has_room {
            self.add(label);
        }
        has_room
    }

    /// Adds a label, whatever it covers.
    fn add(&mut self, label: &Label) {
        self.taken.take(label.on_screen(self.inputs.camera));
        self.props[Prop::Labels].push(label.instance(self.inputs.camera));
    }
}
