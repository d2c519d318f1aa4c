//! What becomes of the island in the views that wrap.

use glam::{Vec3, Vec3Swizzles};

use super::outline::Outline;
use super::{Island, Surface, board, sides};
use crate::terrain::at_height;
use crate::{Camera, Instance, Terrain};

/// The torus has at least this many faces round its ring and round its tube, so that it is round.
const LEAST_FACES_ROUND: usize = 36;

// The names of the nodes that draw the two meshes.
const REPEATED_GROUND: &str = "RepeatedGround";
const FOLDED_GROUND: &str = "FoldedGround";

/// The meshes that replace the island's own while the world wraps.
#[derive(Debug, Default)]
pub struct WrappedGround {
    /// The board alone, of which each copy of the map is an instance.
    pub repeated: Surface,
    /// The island with a board that is fine enough to bend. It is flat, and its shader folds it.
    pub folded: Surface,
}

impl WrappedGround {
    /// Builds the meshes of a terrain.
    pub fn new(terrain: &Terrain) -> Self {
        let mut ground = Self::default();
        board::add_board(&mut ground.repeated, terrain, terrain.cells);
        // Cutting each cell into whole pieces keeps the shape of the hills.
        let pieces = terrain
            .cells
            .map(|cells| LEAST_FACES_ROUND.next_multiple_of(cells));
        board::add_board(&mut ground.folded, terrain, pieces);
        sides::add_sides(&mut ground.folded, &Outline::new(terrain));
        ground
    }

    /// Returns each mesh with the name of the node that draws it.
    pub fn by_name(&self) -> [(&'static str, &Surface); 2] {
        [
            (REPEATED_GROUND, &self.repeated),
            (FOLDED_GROUND, &self.folded),
        ]
    }
}

/// The instances of one mesh of the scenery or the ground.
#[derive(Debug)]
pub struct SceneryBatch {
    /// The name of the node that draws them.
    pub name: &'static str,
    /// What it draws in this view.
    pub instances: Vec<Instance>,
}

impl Island {
    /// Returns the scenery as a camera sees it, and where the [`WrappedGround`] goes.
    ///
    /// The island's own [`surface`](Self::surface) is to be drawn unless [`Camera::wraps`].
    pub fn scenery(&self, camera: &Camera) -> [SceneryBatch; 8] {
        let mut repeated = Vec::new();
        let mut folded = Vec::new();
        if camera.fold().is_some() {
            folded.push(Instance::at(Vec3::ZERO, 1.0));
        } else if camera.wraps() {
            for copy in camera.map_copies() {
                repeated.push(Instance::at(at_height(copy.offset, 0.0), 1.0));
            }
        }
        let trees = BySide::of(on_rim(&self.trees, camera), camera);
        let lanterns = BySide::of(on_rim(&self.lanterns, camera), camera);
        let batch = |name, instances| SceneryBatch { name, instances };
        [
            batch("Trees", trees.behind),
            batch("FrontTrees", trees.in_front),
            batch("Rocks", on_rim(&self.rocks, camera)),
            batch("Bushes", on_rim(&self.bushes, camera)),
            batch("Lanterns", lanterns.behind),
            batch("FrontLanterns", lanterns.in_front),
            batch(REPEATED_GROUND, repeated),
            batch(FOLDED_GROUND, folded),
        ]
    }
}

/// Tall decorations, parted by whether they can hide something on the board.
///
/// Those behind it may be kept in a picture, over which the players are drawn.
#[derive(Default)]
struct BySide {
    behind: Vec<Instance>,
    in_front: Vec<Instance>,
}

impl BySide {
    fn of(decorations: Vec<Instance>, camera: &Camera) -> Self {
        let towards_camera = camera.engine_view().back.xz();
        let mut sides = Self::default();
        for decoration in decorations {
            let place = decoration.origin().xz();
            let outwards = place - camera.board().clamp(place);
            // One at a corner is beside two edges, and either may face the camera.
            if (outwards * towards_camera).max_element() > 0.0 {
                sides.in_front.push(decoration);
            } else {
                sides.behind.push(decoration);
            }
        }
        sides
    }
}

/// Returns what is left of some decorations. As the island folds, they shrink into its edge.
fn on_rim(decorations: &[Instance], camera: &Camera) -> Vec<Instance> {
    if !camera.wraps() {
        return decorations.to_vec();
    }
    let share = camera.fold().map_or(0.0, |fold| fold.scenery_share());
    if share == 0.0 {
        return Vec::new();
    }
    let board = camera.board();
    let mut shrunk = Vec::new();
    for decoration in decorations {
        let edge = at_height(board.clamp(decoration.origin().xz()), 0.0);
        let origin = edge.lerp(decoration.origin(), share);
        shrunk.push(decoration.moved_to(origin).enlarged(share));
    }
    shrunk
}
