//! Spreads out the players who share a tile, and shifts them smoothly as others come and go.

use std::f32::consts::TAU;

use foldhash::HashMap;
use glam::Vec2;
use world::Position;

use crate::{Stage, ease};

const GOLDEN_ANGLE: f32 = 2.399_963;

/// Those on one tile who are in a ritual, or those who are not.
#[derive(Clone, Copy, Debug)]
struct Group {
    in_ritual: bool,
    now: u32,
    /// Before the steps under way.
    before: u32,
    /// How far along the latest of those steps is.
    progress: f32,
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
            let key = (player.position.unwrap_or_default(), player.ritual.is_some());
            let (from, since) = match player.ritual.and_then(|id| stage.world.ritual(id)) {
                Some(ritual) if ritual.started.tick >= player.motion.tick => {
                    (Some((key.0, false)), ritual.started.tick)
                }
                _ => (player.motion.from.map(|from| (from, key.1)), player.motion.tick),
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
    }

    /// A player's offset from the middle of its tile, and how much of its size there is room for.
    #[inline]
    pub fn place(&self, player: usize) -> (Vec2, f32) {
        let Some(&((from, old_rank), (to, rank), own)) = self.seats.get(player) else {
            return (Vec2::ZERO, 1.0);
        };
        let (from, to) = (self.groups[from], self.groups[to]);
        let ((old_offset, old_room), (offset, room)) =
            (seat(old_rank, from.before, from.in_ritual), seat(rank, to.now, to.in_ritual));
        let share = ease(own.unwrap_or(to.progress));
        (old_offset.lerp(offset, share), old_room + (room - old_room) * share)
    }

    #[inline]
    fn group(&mut self, key: (Position, bool)) -> usize {
        *self.by_tile.entry(key).or_insert_with(|| {
            self.groups.push(Group { in_ritual: key.1, now: 0, before: 0, progress: 1.0 });
            self.groups.len() - 1
        })
    }
}

#[inline]
fn seat(rank: u32, count: u32, in_ritual: bool) -> (Vec2, f32) {
    let round = |radius: f32| Vec2::from_angle(TAU * rank as f32 / count as f32) * radius;
    match count {
        0 | 1 => (Vec2::ZERO, 1.0),
        _ if in_ritual => (round(ritual_radius(count) - 0.42), (0.94 - 0.035 * count as f32).max(0.5)),
        2..=5 => (round(0.42 + 0.06 * count as f32), 0.98 - 0.05 * count as f32),
        _ => {
            let radius = 0.95 * ((rank as f32 + 0.5) / count as f32).sqrt();
            (Vec2::from_angle(GOLDEN_ANGLE * rank as f32) * radius, (2.9 / count as f32).sqrt().max(0.36))
        }
    }
}

/// The circle on the ground round a ritual's players.
pub(crate) fn ritual_radius(players: u32) -> f32 {
    0.9 + 0.14 * players.min(7) as f32
}
