//! A ripple spreads over the ground from a player who broadcasts.

use glam::Vec2;
use world::Player;

use crate::curves::{Interval, ease_in_out, ease_out};
use crate::picture_inputs::VisibleLength;
use crate::props::Ring;
use crate::random::RandomSeries;
use crate::{PictureInputs, Props};

/// A ripple ends a little before the same player's next one can begin.
const SECONDS: f64 = Player::SHOUT_SECONDS * 0.8;
/// A ripple's radius, from its start to its end.
const RADIUS: Interval = Interval::new(0.6, 3.2);
/// A ripple is built while its middle is this near to the screen.
const REACH: f32 = 4.0;
const WIDTH: VisibleLength = VisibleLength {
    world_units: 0.09,
    least_pixels: 2.0,
};
const OPACITY_AT_START: f32 = 0.9;
/// With many more ripples than this, the picture would turn to noise.
const MOST_RIPPLES: usize = 14;
/// The lower a player's number, the longer it keeps its ripples when there are too many.
const RANDOM_PRIORITY: RandomSeries = RandomSeries(2);

struct Ripple<'a> {
    player: &'a Player,
    center: Vec2,
    age: f32,
}

pub(super) fn add_ripples(props: &mut Props, inputs: &PictureInputs<'_>) {
    let players = inputs.world.players();
    let ripples: Vec<Ripple<'_>> = players
        .filter_map(|player| ripple_of(inputs, player))
        .collect();

    // When there are too many, a half, a quarter or an eighth of the players keep theirs. That
    // share seldom changes and picks the same players each time, so few ripples are cut short.
    let one_in = ripples.len().div_ceil(MOST_RIPPLES).next_power_of_two();
    let kept_share = 1.0 / one_in as f32;

    for ripple in ripples {
        if RANDOM_PRIORITY.share(ripple.player.life.0) >= kept_share {
            continue;
        }
        let opacity = OPACITY_AT_START * (1.0 - ease_in_out(ripple.age));
        props.add_ring(Ring {
            center: ripple.center,
            radius: RADIUS.at(ease_out(ripple.age)) * inputs.group_enlargement(),
            width: inputs.length(WIDTH),
            color: inputs.look(ripple.player.team).color.with_w(opacity),
        });
    }
}

/// Returns a player's ripple, if it has one that can be seen.
#[inline]
fn ripple_of<'a>(inputs: &PictureInputs<'_>, player: &'a Player) -> Option<Ripple<'a>> {
    let age = inputs.progress(player.shouted_at?, SECONDS);
    if age >= 1.0 || inputs.is_dimmed(player.team) {
        return None;
    }
    let center = inputs.walk_point(player)?.at;
    if !inputs.may_be_on_screen(center, REACH) {
        return None;
    }
    Some(Ripple {
        player,
        center,
        age,
    })
}
