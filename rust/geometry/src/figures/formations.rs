//! The patterns in which the players of one tile stand.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;

/// The width of a figure of size 1, with its arms and its pack.
const FIGURE_WIDTH: f32 = 1.08;
/// However large a group is, its figures shrink no further than this size.
const LEAST_SIZE: f32 = 0.3;

/// The radius that a cluster may fill when it has the tile to itself.
const CLUSTER_RADIUS: f32 = 1.05;
/// A cluster of up to this many stands in a ring, and a larger one in a spiral.
const MOST_IN_A_RING: u32 = 7;
/// The radius of a cluster's ring, as a share of the cluster's: a base, and more for each player.
const RING_BASE_SHARE: f32 = 0.52;
const RING_SHARE_PER_PLAYER: f32 = 0.07;
/// The radius of a cluster's spiral, as a share of the cluster's.
const SPIRAL_SHARE: f32 = 1.1;
/// Neighbours in a spiral of n players are about this many cluster radii apart, divided by √n.
const SPIRAL_SPACING: f32 = 1.7;
/// Turning by this from each player to the next fills a disc evenly, as a sunflower's seeds do.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// The radius of a circle: a base, and more for each player.
const CIRCLE_BASE_RADIUS: f32 = 0.46;
const CIRCLE_RADIUS_PER_PLAYER: f32 = 0.14;
/// With more players than this, a circle stops growing and its players shrink instead.
const MOST_PLAYERS_WIDENING_CIRCLE: u32 = 8;
/// A circle of up to this many players has no room inside.
const MOST_IN_SMALL_CIRCLE: u32 = 2;
/// In a circle each player gets this many times its width, so that it hides nobody behind it.
const CIRCLE_SPACING: f32 = 1.2;
const SMALL_CIRCLE_SPACING: f32 = 1.1;
/// How far the players of a circle reach inwards and outwards from where they stand.
const CIRCLE_HALF_THICKNESS: f32 = 0.55;

/// Bystanders inside a circle fill this share of the radius that is free.
const INSIDE_CIRCLE_SHARE: f32 = 0.55;
/// Bystanders round a small circle stand at this radius.
const AROUND_CIRCLE_RADIUS: f32 = 1.15;
/// They are at most this size, so that the ritual's players stand out.
const AROUND_CIRCLE_MOST_SIZE: f32 = 0.9;

/// Where a player stands on its tile, and how large it can be there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    /// The way from the tile's middle to the spot.
    pub offset: Vec2,
    /// The largest size at which the figure touches no neighbour.
    pub size: f32,
}

impl Spot {
    const ALONE: Self = Self {
        offset: Vec2::ZERO,
        size: f32::MAX,
    };
}

/// A pattern for a group of players.
#[derive(Clone, Copy, Debug)]
pub(super) enum Formation {
    /// Close together, round the middle of the tile.
    Cluster,
    /// In the wide circle of a ritual, or of the winners.
    Circle,
    /// In a ring round a circle that has no room inside.
    AroundCircle,
    /// In a cluster inside a circle of so many players.
    InsideCircle { players_in_circle: u32 },
}

impl Formation {
    /// Returns the formation of those who share their tile with a circle of so many players.
    pub fn of_bystanders(players_in_circle: u32) -> Self {
        match players_in_circle {
            0 => Self::Cluster,
            1..=MOST_IN_SMALL_CIRCLE => Self::AroundCircle,
            _ => Self::InsideCircle { players_in_circle },
        }
    }

    /// Returns the spot of one of `count` players. `rank` says which, counted from 0.
    #[inline]
    pub fn spot(self, rank: u32, count: u32) -> Spot {
        match self {
            Self::Cluster | Self::Circle if count <= 1 => Spot::ALONE,
            Self::Cluster => in_cluster(rank, count, CLUSTER_RADIUS),
            Self::Circle => in_circle(rank, count),
            Self::AroundCircle => around_circle(rank, count),
            Self::InsideCircle { players_in_circle } => {
                let free_radius = circle_radius(players_in_circle) - CIRCLE_HALF_THICKNESS;
                in_cluster(rank, count, free_radius * INSIDE_CIRCLE_SHARE)
            }
        }
    }
}

/// Returns the radius of the ring that is drawn on the ground round a ritual's players.
pub(crate) fn ritual_ring_radius(players: usize) -> f32 {
    circle_radius(players as u32) + CIRCLE_HALF_THICKNESS
}

fn circle_radius(players: u32) -> f32 {
    let widening = players.min(MOST_PLAYERS_WIDENING_CIRCLE);
    CIRCLE_BASE_RADIUS + CIRCLE_RADIUS_PER_PLAYER * widening as f32
}

fn in_cluster(rank: u32, count: u32, radius: f32) -> Spot {
    match count {
        0 | 1 => Spot {
            offset: Vec2::ZERO,
            size: 2.0 * radius / FIGURE_WIDTH,
        },
        2..=MOST_IN_A_RING => {
            let share = RING_BASE_SHARE + RING_SHARE_PER_PLAYER * count as f32;
            in_ring(rank, count, radius * share, 0.0)
        }
        _ => in_spiral(rank, count, radius),
    }
}

fn in_circle(rank: u32, count: u32) -> Spot {
    let spacing = if count <= MOST_IN_SMALL_CIRCLE {
        SMALL_CIRCLE_SPACING
    } else {
        CIRCLE_SPACING
    };
    let mut spot = in_ring(rank, count, circle_radius(count), 0.0);
    spot.size = (spot.size / spacing).max(LEAST_SIZE);
    spot
}

fn around_circle(rank: u32, count: u32) -> Spot {
    // A ring of one has no neighbour to measure the room by, so it is laid out as a ring of two.
    let count = count.max(2);
    // Starting a quarter turn on puts the first two in the gaps between the circle's players.
    let mut spot = in_ring(rank, count, AROUND_CIRCLE_RADIUS, FRAC_PI_2);
    spot.size = spot.size.clamp(LEAST_SIZE, AROUND_CIRCLE_MOST_SIZE);
    spot
}

fn in_ring(rank: u32, count: u32, radius: f32, first_angle: f32) -> Spot {
    let angle = first_angle + TAU * rank as f32 / count as f32;
    // This is the side of a regular polygon that has a player at each corner.
    let to_neighbour = 2.0 * radius * (PI / count as f32).sin();
    Spot {
        offset: Vec2::from_angle(angle) * radius,
        size: to_neighbour / FIGURE_WIDTH,
    }
}

fn in_spiral(rank: u32, count: u32, radius: f32) -> Spot {
    let direction = Vec2::from_angle(GOLDEN_ANGLE * rank as f32);
    // Each player gets an equal part of the disc's area, and stands in the middle of that part.
    // An area grows with the square of the radius, hence the root.
    let area_share = (rank as f32 + 0.5) / count as f32;
    let to_neighbour = radius * SPIRAL_SPACING / (count as f32).sqrt();
    Spot {
        offset: direction * radius * SPIRAL_SHARE * area_share.sqrt(),
        size: (to_neighbour / FIGURE_WIDTH).max(LEAST_SIZE),
    }
}
