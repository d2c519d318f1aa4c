//! A shock wave runs out from a player who pushes the others off its tile.

use super::burst::Burst;
use super::events::RecentEvent;
use crate::palette::effect::SHOCK_WAVE;
use crate::props::Ring;
use crate::{PictureInputs, Props, TILE};

/// The wave is over this many times sooner than other effects.
const SPEED_UP: f32 = 2.2;
/// The radius at which its rings start.
const START_RADIUS: f32 = 0.5;
/// How far each of its two rings spreads. The first reaches the tiles that players are pushed to.
const RING_GROWTHS: [f32; 2] = [TILE, TILE - 0.45];
const RING_WIDTH: f32 = 0.3;
const DUST: Burst = Burst {
    sparks: 8,
    radius: 1.2 * TILE,
    height: 0.2,
    color: SHOCK_WAVE,
};

pub(super) fn add_eject(props: &mut Props, inputs: &PictureInputs<'_>, event: &RecentEvent) {
    let wave = RecentEvent {
        age: (event.age * SPEED_UP).min(1.0),
        ..*event
    };
    for growth in RING_GROWTHS {
        props.add_ring(Ring {
            center: wave.center(),
            // The root makes it start fast and slow down.
            radius: START_RADIUS + growth * wave.age.sqrt(),
            width: RING_WIDTH,
            color: SHOCK_WAVE.with_w(1.0 - wave.age),
        });
    }
    DUST.add(props, inputs, &wave, wave.center());
}
