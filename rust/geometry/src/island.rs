//! The floating island that carries the board. It is built once for each map.
//!
//! From the middle outwards it has the board, a low stone kerb, and a grassy rim with trees on it.
//! Below the rim, layers of cliff narrow to a tip. All but the board grow with the map: their
//! lengths are multiplied by `Terrain::scenery_scale`.

mod board;
mod clouds;
mod decorations;
mod outline;
mod sides;
mod surface;
mod wrapped;

use crate::{Instance, Terrain};
use outline::Outline;
pub use surface::Surface;
pub use wrapped::{SceneryBatch, WrappedGround};

/// The island's mesh, and the models that stand on its rim.
#[derive(Debug, Default)]
pub struct Island {
    /// The triangles of the board, the kerb, the rim and the cliffs.
    pub surface: Surface,
    /// The trees, which stand only on the two sides that are at the back in the first view.
    pub trees: Vec<Instance>,
    /// The rocks on the rim.
    pub rocks: Vec<Instance>,
    /// The bushes on the rim.
    pub bushes: Vec<Instance>,
    /// The lanterns, one at each corner.
    pub lanterns: Vec<Instance>,
}

impl Island {
    /// Builds the island round a terrain. The same terrain always gives the same island.
    pub fn new(terrain: &Terrain) -> Self {
        let outline = Outline::new(terrain);
        let mut island = Self::default();
        board::add_board(&mut island.surface, terrain, terrain.cells);
        sides::add_sides(&mut island.surface, &outline);
        decorations::add_decorations(&mut island, &outline);
        island
    }

    /// Returns the clouds that drift round the island, as they are some seconds into the game.
    pub fn clouds(terrain: &Terrain, seconds: f32) -> Vec<Instance> {
        clouds::clouds(terrain, seconds)
    }
}
