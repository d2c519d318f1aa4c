//! A player's way from one tile to the next.

use glam::Vec2;
use world::{Player, Position};

use crate::curves::ease_in_out;
use crate::terrain::step_vector;
use crate::{PictureInputs, TILE, Terrain};

/// A move of this length or more is not walked: the player vanishes and reappears.
const SHORTEST_JUMP: f32 = 4.0 * TILE;
/// The progress at which a jumping player has vanished at its start and appears at its end.
const HALF_WAY: f32 = 0.5;
/// The share of a jump that shrinking away takes, and growing back too.
const SHRINKING_SHARE: f32 = 1.0 / 3.0;

/// How far a player has got on its way from the middle of one tile to the middle of the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkPoint {
    /// The point on the ground that it has reached, in world units.
    pub at: Vec2,
    /// The share of its size that it has. It is below 1 only while it vanishes and reappears.
    pub size_share: f32,
}

impl WalkPoint {
    fn at_full_size(at: Vec2) -> Self {
        Self {
            at,
            size_share: 1.0,
        }
    }
}

impl PictureInputs<'_> {
    /// Returns where a player's walk has got to, unless the server has not told where it is.
    ///
    /// A player who crosses an edge of the map does not run across the board. It shrinks away on
    /// one side and grows back on the other.
    #[inline]
    pub fn walk_point(&self, player: &Player) -> Option<WalkPoint> {
        let to = player.position?;
        let progress = self.step_progress(player.motion.tick);
        if let Some(from) = player.motion.from
            && from != to
            && progress < 1.0
        {
            let mut point = between_tiles(self.terrain, from, to, progress);
            // Where the ground goes on past the edge, a step across it is like any other.
            if self.camera.wraps() && step_vector(self.terrain.size.way(from, to)).length() <= 1.0 {
                point.size_share = 1.0;
            }
            return Some(point);
        }
        Some(WalkPoint::at_full_size(Terrain::center_of(to)))
    }
}

#[inline]
fn between_tiles(terrain: &Terrain, from: Position, to: Position, progress: f32) -> WalkPoint {
    let start = Terrain::center_of(from);
    let end = Terrain::center_of(to);
    let shortest_way = step_vector(terrain.size.way(from, to)) * TILE;

    // These are whole numbers, so comparing them is exact.
    let crosses_edge = start + shortest_way != end;
    let is_far = shortest_way.length_squared() >= SHORTEST_JUMP * SHORTEST_JUMP;
    if !crosses_edge && !is_far {
        return WalkPoint::at_full_size(start + shortest_way * progress);
    }

    // It takes half a step out of the first tile, and half a step into the second.
    let step = shortest_way.clamp_length_max(TILE);
    let at = if progress < HALF_WAY {
        start + step * progress
    } else {
        end - step * (1.0 - progress)
    };
    WalkPoint {
        at,
        size_share: ease_in_out((progress - HALF_WAY).abs() / SHRINKING_SHARE),
    }
}
