//! The patterns in which the players of one tile stand. In none of them do two figures touch.
//!
//! A pattern is first measured in *places*: a place is the width of one figure. It is then scaled
//! to the room that the tile has, so the figures of a larger group are smaller.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

/// The width of a figure of size 1, with its arms and its pack.
const FIGURE_WIDTH: f32 = 1.08;

/// How far a cluster reaches from its tile's middle, its figures included.
const CLUSTER_REACH: f32 = 1.3;

/// How far a circle reaches: a base, and more for each player.
const CIRCLE_BASE_REACH: f32 = 1.02;
const CIRCLE_REACH_PER_PLAYER: f32 = 0.08;
/// With more players than this, a circle stops growing and its players shrink instead.
const MOST_PLAYERS_WIDENING_CIRCLE: u32 = 6;
/// The players of a circle are this many places from each other, and from those inside it.
const CIRCLE_SPACING: f32 = 1.15;

/// Bystanders stand at this radius round a player who holds a ritual alone.
const AROUND_ONE_RADIUS: f32 = 1.2;
/// Neither they nor that player are larger than this.
const AROUND_ONE_BYSTANDER_SIZE: f32 = 0.8;
const AROUND_ONE_CENTER_SIZE: f32 = 1.2;

/// Where a player stands on its tile, and how large it can be there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    /// The way from the tile's middle to the spot.
    pub offset: Vec2,
    /// The largest size at which the figure touches no neighbour.
    pub size: f32,
}

/// What a player does on its tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It takes part in a ritual, or is in the winning team and at level 8.
    InCircle,
    /// It just happens to be on the tile.
    Bystander,
}

/// How many players of each role share a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Formation {
    in_circle: u32,
    bystanders: u32,
}

impl Formation {
    /// Adds a player, and returns its rank: how many of its role came before it.
    #[inline]
    pub fn add(&mut self, role: Role) -> u32 {
        let count = match role {
            Role::InCircle => &mut self.in_circle,
            Role::Bystander => &mut self.bystanders,
        };
        *count += 1;
        *count - 1
    }

    /// Returns how many players it holds.
    #[inline]
    pub fn count(self) -> u32 {
        self.in_circle + self.bystanders
    }

    /// Returns the spot of the player who has this role and rank.
    #[inline]
    pub fn spot(self, role: Role, rank: u32) -> Spot {
        if self.count() <= 1 {
            return Spot {
                offset: Vec2::ZERO,
                size: f32::MAX,
            };
        }
        match self.in_circle {
            0 => {
                let in_places = in_cluster(rank, self.bystanders);
                scaled(in_places, cluster_radius(self.bystanders), CLUSTER_REACH)
            }
            1 => self.spot_around_one(role, rank),
            _ => self.spot_with_circle(role, rank),
        }
    }

    /// The circle is outermost, and the bystanders stand in a cluster inside it.
    fn spot_with_circle(self, role: Role, rank: u32) -> Spot {
        let mut radius = ring_radius(self.in_circle) * CIRCLE_SPACING;
        if self.bystanders > 0 {
            radius = radius.max(cluster_radius(self.bystanders) + CIRCLE_SPACING);
        }
        let in_places = match role {
            Role::InCircle => in_ring(rank, self.in_circle, radius),
            Role::Bystander => in_cluster(rank, self.bystanders),
        };
        scaled(in_places, radius, circle_reach(self.in_circle))
    }

    fn spot_around_one(self, role: Role, rank: u32) -> Spot {
        if role == Role::InCircle {
            return Spot {
                offset: Vec2::ZERO,
                size: AROUND_ONE_CENTER_SIZE,
            };
        }
        // A ring of one has no neighbour to measure the room by, so it is laid out as a ring of two.
        let count = self.bystanders.max(2);
        let place = AROUND_ONE_RADIUS / ring_radius(count);
        Spot {
            offset: in_ring(rank, count, AROUND_ONE_RADIUS),
            size: (place / FIGURE_WIDTH).min(AROUND_ONE_BYSTANDER_SIZE),
        }
    }
}

/// Returns the radius of the ring that is drawn on the ground round a ritual's players.
pub(crate) fn ritual_ring_radius(players: usize) -> f32 {
    circle_reach(players as u32)
}

fn circle_reach(players: u32) -> f32 {
    let widening = players.min(MOST_PLAYERS_WIDENING_CIRCLE);
    CIRCLE_BASE_REACH + CIRCLE_REACH_PER_PLAYER * widening as f32
}

/// Scales a spot of a pattern whose outermost players stand `radius` places from its middle.
fn scaled(in_places: Vec2, radius: f32, reach: f32) -> Spot {
    // The outer half of those players lies beyond the radius.
    let place = reach / (radius + 0.5);
    Spot {
        offset: in_places * place,
        size: place / FIGURE_WIDTH,
    }
}

/// Returns a spot, in places, in a cluster: a ring round a smaller cluster.
fn in_cluster(mut rank: u32, mut count: u32) -> Vec2 {
    while rank >= outer_ring_count(count) {
        rank -= outer_ring_count(count);
        count -= outer_ring_count(count);
    }
    let ring_count = outer_ring_count(count);
    let spot = in_ring(rank, ring_count, cluster_radius(count));
    // Without this turn, the first players of all rings would stand in one line and hide each other.
    Vec2::from_angle(FRAC_PI_2 * (count - ring_count) as f32).rotate(spot)
}

/// Returns how far the outer ring of a cluster is from its middle, in places.
fn cluster_radius(count: u32) -> f32 {
    let ring_count = outer_ring_count(count);
    let radius = ring_radius(ring_count);
    if ring_count == count {
        return radius;
    }
    radius.max(cluster_radius(count - ring_count) + 1.0)
}

/// Returns how many of a cluster's players stand in its outer ring.
fn outer_ring_count(count: u32) -> u32 {
    // The cluster is taken as a disc with an area of one square place for each player. The ring runs
    // half a place inside its edge, and holds one player for each place of its length.
    let disc_radius = (count as f32 / PI).sqrt();
    let ring_length = TAU * (disc_radius - 0.5);
    (ring_length.round() as u32).clamp(1, count.max(1))
}

/// Returns the radius, in places, of the smallest ring that holds so many players.
fn ring_radius(count: u32) -> f32 {
    if count <= 1 {
        return 0.0;
    }
    // The players are the corners of a regular polygon whose sides are one place long.
    0.5 / (PI / count as f32).sin()
}

fn in_ring(rank: u32, count: u32, radius: f32) -> Vec2 {
    Vec2::from_angle(TAU * rank as f32 / count as f32) * radius
}
