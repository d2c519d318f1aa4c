//! Players who would walk through each other step aside.

use glam::Vec2;
use world::Player;

use crate::scatter;

const ROUNDS: usize = 4;
/// Half the width of a body of size 1.
const RADIUS: f32 = 0.5;
/// Of those to its right, which bounds the work in a heap.
const MOST_NEIGHBOURS: usize = 24;

/// Where a player is drawn.
pub(super) struct Stand<'a> {
    pub player: &'a Player,
    pub at: Vec2,
    /// Its place in its group, from the middle of the tile.
    pub offset: Vec2,
    pub size: f32,
}

pub(super) fn jostle(stands: &mut [Stand<'_>]) {
    let widest = stands.iter().map(|stand| stand.size).fold(0.0, f32::max) * 2.0 * RADIUS;
    let mut order: Vec<_> = (0..stands.len()).collect();
    for _ in 0..ROUNDS {
        order.sort_by(|a, b| stands[*a].at.x.total_cmp(&stands[*b].at.x));
        let mut pushes = vec![Vec2::ZERO; stands.len()];
        for (rank, &left) in order.iter().enumerate() {
            let near = order[rank + 1..]
                .iter()
                .take_while(|right| stands[**right].at.x - stands[left].at.x < widest);
            for &right in near.take(MOST_NEIGHBOURS) {
                let push = push_on(&stands[right], &stands[left]);
                (pushes[left], pushes[right]) = (pushes[left] - push, pushes[right] + push);
            }
        }
        // A ritual keeps its circle.
        for (stand, push) in stands
            .iter_mut()
            .zip(pushes)
            .filter(|(stand, _)| stand.player.ritual.is_none())
        {
            stand.at += push.clamp_length_max(stand.size * RADIUS);
        }
    }
}

fn push_on(own: &Stand<'_>, other: &Stand<'_>) -> Vec2 {
    let (apart, reach) = (own.at - other.at, (own.size + other.size) * RADIUS);
    if apart.length_squared() >= reach * reach {
        return Vec2::ZERO;
    }
    // Each has a side that it passes on, or two who meet head on would swap places at a stroke.
    let side = |stand: &Stand<'_>| {
        Vec2::from_angle(scatter(stand.player.life.0, 4) * std::f32::consts::TAU)
    };
    let way = apart + (side(own) - side(other)) * 0.15 * reach;
    way.normalize_or(Vec2::X) * (reach - apart.length()) * 0.5
}
