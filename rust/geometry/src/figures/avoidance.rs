//! Makes players who would walk through each other step aside.

use glam::Vec2;

use super::PlacedPlayer;
use crate::random::RandomSeries;

/// Stepping away from one player can lead into another, so the pushing is repeated this often.
const ROUNDS: usize = 4;
/// Half the width of the body of a figure of size 1.
const BODY_RADIUS: f32 = 0.5;
/// A player is compared with at most this many others, which bounds the work in a dense crowd.
const MOST_NEIGHBOURS: usize = 24;
/// How much a player's preferred side bends a push, as a share of the distance at which two touch.
const PREFERRED_SIDE_SHARE: f32 = 0.15;
const RANDOM_PREFERRED_SIDE: RandomSeries = RandomSeries(4);

/// Moves overlapping players away from each other.
pub(super) fn push_apart(players: &mut [PlacedPlayer<'_>]) {
    let largest_size = players.iter().map(|placed| placed.size).fold(0.0, f32::max);
    let widest_body = largest_size * 2.0 * BODY_RADIUS;
    let mut by_x: Vec<usize> = (0..players.len()).collect();
    for _ in 0..ROUNDS {
        by_x.sort_by(|&first, &second| players[first].at.x.total_cmp(&players[second].at.x));
        let pushes = total_pushes(players, &by_x, widest_body);
        for (placed, push) in players.iter_mut().zip(pushes) {
            // The players of a ritual keep their circle, and others go round them.
            if placed.player.ritual.is_none() {
                placed.at += push.clamp_length_max(placed.size * BODY_RADIUS);
            }
        }
    }
}

/// Returns, for each player, the sum of the pushes that it gets from those it overlaps.
///
/// `by_x` lists the players' indices in the order of their x. Only those who are near each other in
/// that list can overlap, which saves comparing every pair.
fn total_pushes(players: &[PlacedPlayer<'_>], by_x: &[usize], widest_body: f32) -> Vec<Vec2> {
    let mut pushes = vec![Vec2::ZERO; players.len()];
    for (rank, &left) in by_x.iter().enumerate() {
        for &right in by_x[rank + 1..].iter().take(MOST_NEIGHBOURS) {
            if players[right].at.x - players[left].at.x >= widest_body {
                break;
            }
            let push = push_on(&players[right], &players[left]);
            pushes[left] -= push;
            pushes[right] += push;
        }
    }
    pushes
}

/// Returns how far one player must move to undo its half of an overlap with another.
fn push_on(pushed: &PlacedPlayer<'_>, other: &PlacedPlayer<'_>) -> Vec2 {
    let apart = pushed.at - other.at;
    let touching_distance = (pushed.size + other.size) * BODY_RADIUS;
    if apart.length_squared() >= touching_distance * touching_distance {
        return Vec2::ZERO;
    }
    // Two who meet head on would only be pushed backwards, and then swap places all at once. With a
    // side that each prefers, they pass round each other.
    let sideways = preferred_side(pushed) - preferred_side(other);
    let direction = apart + sideways * PREFERRED_SIDE_SHARE * touching_distance;
    let overlap = touching_distance - apart.length();
    direction.normalize_or(Vec2::X) * overlap / 2.0
}

fn preferred_side(placed: &PlacedPlayer<'_>) -> Vec2 {
    Vec2::from_angle(RANDOM_PREFERRED_SIDE.angle(placed.player.life.0))
}
