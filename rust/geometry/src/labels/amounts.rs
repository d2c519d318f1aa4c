//! Writes how much a pile holds, in the colour of its resource.

use world::{Position, Stock};

use super::{Label, Labeller};
use crate::figures::Crowds;
use crate::piles::center_of_pile;
use crate::{Terrain, detail, resource_color};

const HEIGHT_PIXELS: f32 = 15.0;
/// A pile of at least this many is a hoard, which gets its number from much farther away.
const HOARD: u32 = 20;
/// The number is tried under the pile, and then further down. These are shares of its height.
const DROPS: [f32; 2] = [0.8, 1.8];

/// The row in front of a crowd lies this far below the tile's middle on screen, in world units.
const ROW_DROP: f32 = 1.05;
const ROW_GAP_PIXELS: f32 = 6.0;

impl Labeller<'_> {
    pub(super) fn add_amounts(&mut self, crowds: &Crowds) {
        let inputs = self.inputs;
        if !inputs.labels || inputs.tile_pixels() < detail::HOARD_NUMBERS {
            return;
        }
        let Some(tiles) = inputs.world.tiles() else {
            return;
        };
        let fewest = if inputs.tile_pixels() >= detail::PILE_NUMBERS {
            2
        } else {
            HOARD
        };
        for tile in inputs.camera.tiles_on_screen(inputs.terrain).positions() {
            let Some(stock) = tiles.get(tile) else {
                continue;
            };
            if crowds.is_crowded(tile) {
                self.add_row_before_crowd(tile, stock);
                continue;
            }
            for (resource, count) in stock.iter() {
                if count < fewest {
                    continue;
                }
                let center = center_of_pile(tile, resource);
                if inputs.may_be_on_screen(center, 0.0) {
                    let anchor = inputs.terrain.on_ground(center);
                    let label = Label::new(anchor, HEIGHT_PIXELS, resource_color(resource));
                    self.try_add_below(label.with_number(count));
                }
            }
        }
    }

    /// A crowd's tile shows no piles, so what it holds is written in a row in front of it.
    fn add_row_before_crowd(&mut self, tile: Position, stock: &Stock) {
        // From afar the row would reach over several tiles, and be taken for a count of players.
        if self.inputs.tile_pixels() < detail::PILE_PIECES {
            return;
        }
        let camera = self.inputs.camera;
        let middle = self.inputs.terrain.on_ground(Terrain::center_of(tile));
        let mut labels = Vec::new();
        for (resource, count) in stock.iter() {
            if count > 0 {
                labels.push(
                    Label::new(middle, HEIGHT_PIXELS, resource_color(resource)).with_number(count),
                );
            }
        }

        let width_of = |label: &Label| label.size_pixels().x + ROW_GAP_PIXELS;
        let mut left = -labels.iter().map(width_of).sum::<f32>() / 2.0;
        for mut label in labels {
            let to_the_right = camera.pixels_to_world(left + width_of(&label) / 2.0);
            label.anchor += camera.engine_view().right * to_the_right;
            label.lift_pixels = -ROW_DROP * camera.scale() - HEIGHT_PIXELS;
            left += width_of(&label);
            self.try_add(&label);
        }
    }

    fn try_add_below(&mut self, mut label: Label) {
        for drop in DROPS {
            label.lift_pixels = -drop * HEIGHT_PIXELS;
            if self.try_add(&label) {
                return;
            }
        }
    }
}
