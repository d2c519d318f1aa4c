//! The end of a ritual: a flash of gold and a new level, or a mark and a puff of smoke.

use glam::Vec3;
use history::History;
use world::Outcome;

use super::burst::Burst;
use super::events::RecentEvent;
use crate::curves::{Interval, ease_in_out, ease_out_sharply, fall_at_end};
use crate::figures::ritual_ring_radius;
use crate::palette::effect::{FAILURE, GOLD, NO_RESULT, SMOKE};
use crate::picture_inputs::VisibleLength;
use crate::props::{Badge, Ring, Symbol, shape};
use crate::{Color, PictureInputs, Props, TeamLook};

/// The radius at which the beam of a success starts, as a share of the ritual's ring.
const BEAM_RADIUS_SHARE: f32 = 0.5;
/// The height of that beam, from its start to its end.
const BEAM_HEIGHT: Interval = Interval::new(5.0, 11.0);
const BEAM_OPACITY: f32 = 0.9;
/// How far the ring of a success spreads beyond the ritual's.
const SUCCESS_RING_GROWTH: f32 = 2.4;
/// The width of that ring at its start.
const SUCCESS_RING_WIDTH: f32 = 0.5;

/// The ring of a failure starts this far outside the ritual's.
const FAILURE_RING_MARGIN: f32 = 0.5;
/// The share of its radius that this ring has, from its start to its end.
const FAILURE_RING_SHARE: Interval = Interval::new(1.0, 0.5);
const FAILURE_RING_WIDTH: f32 = 0.35;
/// How high over the ground the mark of a failure is, from its start to its end.
const MARK_HEIGHT: Interval = Interval::new(2.6, 3.2);
const MARK_SIZE: VisibleLength = VisibleLength {
    world_units: 0.9,
    least_pixels: 26.0,
};
/// The share of the effect in which the mark shrinks away.
const MARK_SHRINKING_SHARE: f32 = 0.25;
const SMOKE_SPARKS: u32 = 9;
const SMOKE_HEIGHT: f32 = 1.6;

const NEW_LEVEL_BURST: Burst = Burst {
    sparks: 14,
    radius: 1.6,
    height: 4.0,
    color: GOLD,
};
/// The share of the team's colour that is mixed into that burst.
const NEW_LEVEL_TEAM_COLOR_SHARE: f32 = 0.25;

/// What is shown over a ritual that did not succeed.
struct ResultSign {
    color: Color,
    symbol: Symbol,
}

const FAILED_MARK: ResultSign = ResultSign {
    color: FAILURE,
    symbol: Symbol::Cross,
};
/// A ritual without a result has most likely failed, but the server may only be late.
const TIMED_OUT_MARK: ResultSign = ResultSign {
    color: NO_RESULT,
    symbol: Symbol::QuestionMark,
};

pub(super) fn add_ritual_end(
    props: &mut Props,
    inputs: &PictureInputs<'_>,
    history: &History,
    event: &RecentEvent,
) {
    let index = history.index();
    let Some(ritual) = event.entry.ritual().and_then(|id| index.ritual(id)) else {
        return;
    };
    let radius = ritual_ring_radius(ritual.players.len());
    match ritual.outcome() {
        Some(Outcome::Succeeded) => add_success(props, inputs, event, radius),
        Some(Outcome::Failed) => add_failure(props, inputs, event, radius, FAILED_MARK),
        Some(Outcome::TimedOut) => add_failure(props, inputs, event, radius, TIMED_OUT_MARK),
        None => {}
    }
}

/// Sparks fly up from the tile of a player who has gained a level.
pub(super) fn add_new_level(props: &mut Props, inputs: &PictureInputs<'_>, event: &RecentEvent) {
    let team_color = inputs.look(event.entry.team()).color;
    let mut burst = NEW_LEVEL_BURST;
    burst.color = burst.color.lerp(team_color, NEW_LEVEL_TEAM_COLOR_SHARE);
    burst.add(props, inputs, event, event.center());
}

/// A beam shoots up and thins out, while a ring spreads over the ground.
fn add_success(props: &mut Props, inputs: &PictureInputs<'_>, event: &RecentEvent, radius: f32) {
    let strength = 1.0 - ease_in_out(event.age);
    let growth = ease_out_sharply(event.age);
    props.add_beam(
        inputs.terrain.on_ground(event.center()),
        radius * BEAM_RADIUS_SHARE * strength,
        BEAM_HEIGHT.at(growth),
        GOLD.with_w(BEAM_OPACITY),
    );
    props.add_ring(Ring {
        center: event.center(),
        radius: radius + SUCCESS_RING_GROWTH * growth,
        width: SUCCESS_RING_WIDTH * strength,
        color: GOLD.with_w(strength),
    });
}

/// A ring closes in, while a mark rises in a puff of smoke.
fn add_failure(
    props: &mut Props,
    inputs: &PictureInputs<'_>,
    event: &RecentEvent,
    radius: f32,
    mark: ResultSign,
) {
    let closed_share = ease_in_out(event.age);
    props.add_ring(Ring {
        center: event.center(),
        radius: (radius + FAILURE_RING_MARGIN) * FAILURE_RING_SHARE.at(closed_share),
        width: FAILURE_RING_WIDTH,
        color: mark.color.with_w(1.0 - closed_share),
    });

    let height = MARK_HEIGHT.at(ease_out_sharply(event.age)) * inputs.figure_enlargement();
    props.add_badge(Badge {
        foot: inputs.terrain.on_ground(event.center()) + Vec3::Y * height,
        size: inputs.length(MARK_SIZE) * fall_at_end(event.age, MARK_SHRINKING_SHARE),
        look: TeamLook {
            color: mark.color,
            shape: shape::CIRCLE,
        },
        symbol: mark.symbol,
    });

    let smoke = Burst {
        sparks: SMOKE_SPARKS,
        radius,
        height: SMOKE_HEIGHT,
        color: SMOKE,
    };
    smoke.add(props, inputs, event, event.center());
}
