//! How a player holds itself at a tick.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;
use history::CELEBRATION_SECONDS;
use world::rules::FORK_TICKS;
use world::{Gesture, Heading, Player};

use crate::{Stage, bump, ease, scatter};

const CHEERS: f32 = 9.0;

#[derive(Default)]
pub(super) struct Posture {
    pub hop: f32,
    /// Above 0 taller and thinner, below 0 squashed.
    pub stretch: f32,
    pub lean: f32,
    pub stride: f32,
    pub arms: f32,
}

fn yaw_of(heading: Heading) -> f32 {
    [PI, FRAC_PI_2, 0.0, -FRAC_PI_2][heading as usize]
}

fn turn(from: f32, to: f32, share: f32) -> f32 {
    from + ((to - from + PI).rem_euclid(TAU) - PI) * share
}

/// Its yaw, and the rest. `offset` is from the middle of its tile.
#[inline]
pub(super) fn pose(stage: &Stage<'_>, player: &Player, offset: Vec2) -> (f32, Posture) {
    let (progress, mut posture) = (stage.step_progress(player.motion.tick), Posture::default());
    let mut yaw = yaw_of(stage.heading(player.facing));
    if progress < 1.0 && player.motion.from.is_some() {
        yaw = turn(
            yaw_of(stage.heading(player.motion.from_facing.or(player.facing))),
            yaw,
            ease(progress),
        );
        let walking = player.motion.from != player.position;
        posture.hop = bump(progress) * if walking { 0.16 } else { 0.06 };
        posture.stride = (progress * TAU).sin() * if walking { 1.0 } else { 0.4 };
        posture.lean = if walking { 0.12 * bump(progress) } else { 0.0 };
    }
    if let Some(ritual) = player.ritual.and_then(|id| stage.world.ritual(id)) {
        let begun = ease(stage.progress(ritual.started.tick, 0.3) + 0.2);
        let sway = (stage.progress(ritual.started.tick, 1.2) * TAU + offset.to_angle() * 2.0).sin();
        if offset != Vec2::ZERO {
            yaw = turn(yaw, (-offset.x).atan2(-offset.y), begun);
        }
        (posture.arms, posture.hop) = (begun, begun * (0.1 + 0.06 * sway));
    } else if let Some((gesture, tick)) = player
        .gesture
        .filter(|(_, tick)| *tick >= player.motion.tick)
    {
        let beat = bump(stage.progress(tick, 0.3));
        match gesture {
            Gesture::Take(_) => (posture.lean, posture.stretch) = (0.55 * beat, -0.08 * beat),
            Gesture::Drop(_) => (posture.lean, posture.arms) = (-0.2 * beat, 0.7 * beat),
            Gesture::Eject => {
                (posture.lean, posture.arms, posture.stretch) = (0.4 * beat, beat, 0.25 * beat)
            }
            Gesture::Lay => {
                let laid = ((stage.tick - tick) / f64::from(FORK_TICKS)) as f32;
                posture.stretch = -bump(laid).sqrt() * (0.24 + 0.06 * (laid * 4.0 * TAU).sin());
            }
        }
    }
    if let Some(won_at) = stage.won_at.filter(|_| stage.is_cheering(player)) {
        let done = stage.progress(won_at, CELEBRATION_SECONDS).min(1.0);
        let (begun, jump) = (
            ease(done * 12.0),
            bump((done * CHEERS + scatter(player.life.0, 3)).fract()),
        );
        yaw = turn(yaw, stage.camera.yaw(), begun);
        (posture.arms, posture.hop) = (begun, 0.55 * jump * begun * ease(8.0 - 8.0 * done));
    }
    if stage.reduced_motion {
        posture = Posture {
            arms: posture.arms,
            ..Posture::default()
        };
    }
    (yaw, posture)
}
