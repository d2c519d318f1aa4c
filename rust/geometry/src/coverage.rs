//! How much of the screen some instances may cover, so that the rest need not be drawn again.

use glam::{Vec2, Vec3};

use crate::{EngineView, Instance, Rect};

/// A limb moves up to this far out of its model's box, in the model's own units.
const LIMB_SWING: f32 = 0.2;

/// The room that one copy of a mesh takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// A model that stays within a box, but for its limbs.
    Solid {
        /// The box's corner with the smallest coordinates, in the model's own units.
        min: Vec3,
        /// The opposite corner.
        max: Vec3,
    },
    /// A square that its shader turns to face the camera, as badges and labels are. The instance's
    /// scale is its width, its height, and the most by which it is lifted.
    FacingCamera,
}

impl Outline {
    /// Returns a rectangle that holds all the instances, as seen by a camera without perspective.
    ///
    /// It is measured in world units from the middle of the screen, to the right and upwards.
    /// Without instances there is none.
    pub fn cover(self, instances: &[Instance], view: &EngineView) -> Option<Rect> {
        let rectangles = instances
            .iter()
            .map(|instance| self.cover_one(instance, view));
        rectangles.reduce(Rect::joined)
    }

    #[inline]
    fn cover_one(self, instance: &Instance, view: &EngineView) -> Rect {
        let on_screen = |way: Vec3| Vec2::new(way.dot(view.right), way.dot(view.up));
        let mut middle = on_screen(instance.origin() - view.position);
        let mut half_size = Vec2::ZERO;
        match self {
            Self::Solid { min, max } => {
                let box_middle = min.midpoint(max);
                let half_box = (max - min) / 2.0 + LIMB_SWING;
                for (index, axis) in instance.axes().into_iter().enumerate() {
                    middle += on_screen(axis) * box_middle[index];
                    half_size += on_screen(axis).abs() * half_box[index];
                }
            }
            Self::FacingCamera => {
                let scale = instance.scale();
                half_size = Vec2::new(scale.x / 2.0, scale.y / 2.0 + scale.z);
            }
        }
        Rect {
            min: middle - half_size,
            max: middle + half_size,
        }
    }
}
