//! The hills, which are made from Perlin noise: random waves that are smooth everywhere.

use glam::Vec2;
use noise::{NoiseFn, Perlin};
use world::MapSize;

use crate::curves::ease_in_out;

const DEFAULT_HEIGHT: f32 = 0.7;

/// About how far apart the hills are where the cells are smallest.
const SHORTEST_WAVELENGTH: f32 = 9.0;
/// Larger cells cannot show small hills, so hills widen by the cells' factor to this power.
const WAVELENGTH_GROWTH_EXPONENT: f32 = 0.7;
/// Perlin noise is 0 at whole coordinates. This shift, in wavelengths, keeps the grid off them.
const NOISE_SHIFT: f32 = 0.37;
/// Small bumps lie on the hills. They are this many times closer together.
const BUMP_FREQUENCY: f64 = 2.3;
/// The height of the bumps, as a share of the hills'.
const BUMP_HEIGHT_SHARE: f64 = 0.3;
/// The ground is raised by this share of the hills' height, so that most of it is above the edge.
const RAISED_SHARE: f32 = 0.35;
/// Over this many cells, the hills flatten out towards the board's edge.
const FLATTENING_CELLS: f32 = 3.0;

/// The settings from which a map's hills are made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hills {
    /// Picks the hills, together with the map's size. A recording thus always gets the same ones.
    pub seed: u32,
    /// About how high a hill is on a small map, in world units. With 0, the board is flat.
    pub height: f32,
}

impl Default for Hills {
    fn default() -> Self {
        Self {
            seed: 0,
            height: DEFAULT_HEIGHT,
        }
    }
}

/// The hills of one map.
pub(super) struct HillShape {
    noise: Perlin,
    wavelength: f32,
    height: f32,
}

impl HillShape {
    /// `cell_scale` is how many times larger than the smallest cells this map's cells are.
    pub fn new(hills: Hills, size: MapSize, cell_scale: f32) -> Self {
        let size_bits = (u32::from(size.width()) << u16::BITS) | u32::from(size.height());
        let widening = cell_scale.powf(WAVELENGTH_GROWTH_EXPONENT);
        Self {
            noise: Perlin::new(hills.seed ^ size_bits),
            wavelength: SHORTEST_WAVELENGTH * widening,
            // Wider hills are also higher, or they would not be noticed.
            height: hills.height * widening.sqrt(),
        }
    }

    /// Returns the height at a point on the ground.
    pub fn height(&self, point: Vec2, cells_from_edge: f32) -> f32 {
        let in_wavelengths = (point / self.wavelength + NOISE_SHIFT).as_dvec2();
        let hill = self.noise.get(in_wavelengths.to_array());
        let bump = self.noise.get((in_wavelengths * BUMP_FREQUENCY).to_array());
        let wave = (hill + BUMP_HEIGHT_SHARE * bump) as f32;
        let inland_share = ease_in_out(cells_from_edge / FLATTENING_CELLS);
        (wave + RAISED_SHARE) * self.height * inland_share
    }
}
