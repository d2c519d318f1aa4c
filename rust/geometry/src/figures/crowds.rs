//! Spreads out the players who share a tile, and shifts them smoothly as others come and go.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use foldhash::HashMap;
use glam::{FloatExt, Vec2};
use world::{Level, Position};

use crate::{Stage, ease};

const GOLDEN_ANGLE: f32 = 2.399_963;

/// A figure of size 1 with its arms and its pack.
const WIDTH: f32 = 1.08;
/// More stand in a spiral.
const MOST_IN_A_RING: u32 = 7;

/// Where a player stands on its tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    /// From the tile's middle.
    pub offset: Vec2,
    /// The largest size at which it touches no neighbour.
    pub room: f32,
}

impl Spot {
    const ALONE: Self = Self {
        offset: Vec2::ZERO,
        room: f32::MAX,
    };
}

/// Those on one tile who stand in a circle, in a ritual or as winners, or those who do not.
#[derive(Clone, Copy, Debug)]
struct Group {
    in_circle: bool,
    now: u32,
    /// Before the steps under way.
    before: u32,
    /// How far along the latest of those steps is.
    progress: f32,
    /// How many are in a circle round these bystanders.
    among: u32,
}

/// A group, and a rank in it.
type Seat = (usize, u32);

#[derive(Debug, Default)]
pub(crate) struct Crowds {
    by_tile: HashMap<(Position, bool), usize>,
    groups: Vec<Group>,
    /// For each player in the world's order: its seat before, its seat now, and its own step's progress.
    seats: Vec<(Seat, Seat, Option<f32>)>,
}

impl Crowds {
    pub fn gather(&mut self, stage: &Stage<'_>) {
        self.by_tile.clear();
        self.groups.clear();
        self.seats.clear();
        // From far away a tile is a dot, and nobody can tell who stands where on it.
        if stage.tile_pixels() < 6.0 {
            return;
        }
        for player in stage.world.players() {
            let key = (
                player.position.unwrap_or_default(),
                player.ritual.is_some()
                    || stage.is_cheering(player) && player.level == Some(Level::LAST),
            );
            let (from, since) = match player.ritual.and_then(|id| stage.world.ritual(id)) {
                Some(ritual) if ritual.started.tick >= player.motion.tick => {
                    (Some((key.0, false)), ritual.started.tick)
                }
                _ => (
                    player.motion.from.map(|from| (from, key.1)),
                    player.motion.tick,
                ),
            };
            let progress = stage.step_progress(since);
            let from = from.filter(|from| *from != key && progress < 1.0);
            let now = self.group(key);
            let before = from.map_or(now, |from| self.group(from));
            self.seats.push((
                (before, self.groups[before].before),
                (now, self.groups[now].now),
                from.map(|_| progress),
            ));
            self.groups[before].before += 1;
            self.groups[now].now += 1;
            for group in from.map(|_| [before, now]).into_iter().flatten() {
                self.groups[group].progress = self.groups[group].progress.min(progress);
            }
        }
        for (&(tile, _), &circle) in self.by_tile.iter().filter(|((_, in_circle), _)| *in_circle) {
            if let Some(&bystanders) = self.by_tile.get(&(tile, false)) {
                self.groups[bystanders].among = self.groups[circle].now;
            }
        }
    }

    /// `size` is what the player would have alone.
    #[inline]
    pub fn place(&self, player: usize, size: f32) -> Spot {
        let Some(&((from, old_rank), (to, rank), own)) = self.seats.get(player) else {
            return Spot {
                room: size,
                ..Spot::ALONE
            };
        };
        let (from, to) = (self.groups[from], self.groups[to]);
        let (old, new, share) = (
            from.spot(old_rank, from.before),
            to.spot(rank, to.now),
            ease(own.unwrap_or(to.progress)),
        );
        Spot {
            offset: old.offset.lerp(new.offset, share),
            room: old.room.min(size).lerp(new.room.min(size), share),
        }
    }

    #[inline]
    fn group(&mut self, key: (Position, bool)) -> usize {
        *self.by_tile.entry(key).or_insert_with(|| {
            self.groups.push(Group {
                in_circle: key.1,
                now: 0,
                before: 0,
                progress: 1.0,
                among: 0,
            });
            self.groups.len() - 1
        })
    }
}

impl Group {
    #[inline]
    fn spot(self, rank: u32, count: u32) -> Spot {
        let ring = |count: u32, radius: f32, turn: f32| Spot {
            offset: Vec2::from_angle(turn + TAU * rank as f32 / count as f32) * radius,
            room: 2.0 * radius * (PI / count as f32).sin() / WIDTH,
        };
        let spread = |reach: f32| match count {
            0 | 1 => Spot {
                room: 2.0 * reach / WIDTH,
                ..Spot::ALONE
            },
            2..=MOST_IN_A_RING => ring(count, reach * (0.52 + 0.07 * count as f32), 0.0),
            _ => Spot {
                offset: Vec2::from_angle(GOLDEN_ANGLE * rank as f32)
                    * reach
                    * 1.1
                    * ((rank as f32 + 0.5) / count as f32).sqrt(),
                room: (reach * 1.7 / (count as f32).sqrt() / WIDTH).max(0.3),
            },
        };
        match (self.in_circle, count, self.among) {
            (_, 0 | 1, 0) => Spot::ALONE,
            // A circle is looser than a crowd, so that those in front do not hide those behind.
            (true, ..) => {
                let spot = ring(count, circle_radius(count), 0.0);
                Spot {
                    room: (spot.room / if count > 2 { 1.2 } else { 1.1 }).max(0.3),
                    ..spot
                }
            }
            (false, _, 0) => spread(1.05),
            (false, _, 1 | 2) => {
                let spot = ring(count.max(2), 1.15, FRAC_PI_2);
                Spot {
                    room: spot.room.clamp(0.3, 0.9),
                    ..spot
                }
            }
            (false, _, among) => spread((circle_radius(among) - 0.55) * 0.55),
        }
    }
}

/// Where a ritual's players stand.
fn circle_radius(players: u32) -> f32 {
    0.46 + 0.14 * players.min(8) as f32
}

/// The line on the ground round a ritual's players.
pub(crate) fn ritual_radius(players: u32) -> f32 {
    circle_radius(players) + 0.55
}
