//! Says how many players stand on a tile, where there are too many to count at a glance.

use std::cmp::Reverse;

use glam::Vec3;

use super::label::PERSON;
use super::{Label, Labeller};
use crate::Terrain;
use crate::curves::Interval;
use crate::figures::{Crowds, HeadCount};
use crate::palette::label::HEAD_COUNT;

/// The count floats this high over the tile's middle, which is just above those at the back.
const HEIGHT_OVER_TILE: f32 = 2.0;
/// In front of a crowd, it lies this far below the tile's middle on screen, in world units.
const DROP_IN_FRONT: f32 = 1.2;
/// A count is this share of a tile high, within the limits of [`HEIGHT_PIXELS`].
const SHARE_OF_TILE: f32 = 0.45;
const HEIGHT_PIXELS: Interval = Interval::new(19.0, 30.0);
/// To get clear of faces and badges, a count is tried at these lifts, which are shares of its height.
const LIFTS: [f32; 6] = [0.5, 0.9, 1.3, 1.7, 2.1, 2.5];

impl Labeller<'_> {
    pub(super) fn add_head_counts(&mut self, crowds: &Crowds) {
        if !self.inputs.labels {
            return;
        }
        let mut counts: Vec<HeadCount> = crowds.crowded_tiles().collect();
        counts.sort_by_key(|count| Reverse(count.players));
        for (place, count) in counts.into_iter().enumerate() {
            let center = Terrain::center_of(count.tile);
            if !self.inputs.may_be_on_screen(center, HEIGHT_OVER_TILE) {
                continue;
            }
            let over_tile = Vec3::Y * HEIGHT_OVER_TILE * self.inputs.group_enlargement();
            let anchor = self.inputs.terrain.on_ground(center) + over_tile;
            let height = HEIGHT_PIXELS.clamp(self.inputs.tile_pixels() * SHARE_OF_TILE);
            let mut label = Label::new(anchor, height, HEAD_COUNT)
                .with(PERSON)
                .with_number(count.players);
            if self.try_add_above(&mut label) {
                continue;
            }
            // With no room above the crowd, the count goes in front of it.
            label.anchor = self.inputs.terrain.on_ground(center);
            label.lift_pixels = -DROP_IN_FRONT * self.inputs.camera.scale() - height / 2.0;
            // The busiest tile is always counted, even among other crowds.
            if place == 0 {
                self.add(&label);
            } else {
                self.try_add(&label);
            }
        }
    }

    /// Adds a label at the lowest of the [`LIFTS`] that has room, and returns whether one had.
    fn try_add_above(&mut self, label: &mut Label) -> bool {
        for lift in LIFTS {
            label.lift_pixels = lift * label.height_pixels;
            if self.try_add(label) {
                return true;
            }
        }
        false
    }
}
