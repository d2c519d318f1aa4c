//! Effects: the rings, sparks and beams that show that something happened.
//!
//! An effect keeps no state. It is a function of its age, which runs from 0 when the thing happens
//! to 1 when the effect is over. So effects run backwards as well as forwards, and survive a seek.

mod broadcasts;
mod burst;
mod confetti;
mod deaths;
mod egg_events;
mod ejects;
mod events;
mod flying_resources;
mod ritual_results;
mod rituals;

use history::History;

use crate::{PictureInputs, Props, detail};

/// At a playback speed above this, broadcasts, takes and drops come too fast to get an effect.
const FASTEST_SPEED_WITH_FREQUENT_EFFECTS: f64 = 4.0;
/// How far from its tile's middle the effect of a ritual or of a rare event can reach.
const LARGE_EFFECT_REACH: f32 = 6.0;

/// Adds every effect that is under way and on screen.
pub(crate) fn add_effects(props: &mut Props, inputs: &PictureInputs<'_>, history: &History) {
    rituals::add_rituals(props, inputs);
    events::add_recent_events(props, inputs, history);
    confetti::add_confetti(props, inputs);

    if inputs.speed > FASTEST_SPEED_WITH_FREQUENT_EFFECTS {
        return;
    }
    broadcasts::add_ripples(props, inputs);
    if inputs.tile_pixels() >= detail::SMALL_EFFECTS && !inputs.reduced_motion {
        flying_resources::add_flying_resources(props, inputs);
    }
}
