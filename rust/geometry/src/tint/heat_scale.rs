//! Turns the counts of a heat map into colours.

use crate::Color;
use crate::palette::heat::{RAMP, ZERO};
use crate::palette::to_bytes;

/// The ramp is worked out once for this many steps, since a map may have a million tiles.
const STEPS: usize = 256;
const LAST_STEP: f32 = (STEPS - 1) as f32;
const OPACITY: f32 = 0.88;
/// A share stops just short of 1, so that the ramp always has a next colour to blend towards.
const HIGHEST_SHARE: f32 = 0.999;

/// The colours of one heat map.
///
/// A count's place on the ramp goes by its square root, so that one very high count does not leave
/// all the others at the dark end.
pub(super) struct HeatScale {
    pixels: [[u8; 4]; STEPS],
    /// Multiplying the root of a count by this gives its step.
    steps_per_root: f32,
}

impl HeatScale {
    /// Makes the scale on which `highest_count` gets the lightest colour.
    pub fn new(highest_count: u32) -> Self {
        let pixel_at = |step: usize| {
            let color = ramp_color(step as f32 / LAST_STEP);
            to_bytes(color.with_w(OPACITY))
        };
        Self {
            pixels: std::array::from_fn(pixel_at),
            steps_per_root: LAST_STEP / (highest_count.max(1) as f32).sqrt(),
        }
    }

    /// Returns a count's colour as RGBA bytes. A count of 0 is transparent, and any count above the
    /// highest gets the lightest colour.
    #[inline]
    pub fn pixel(&self, count: u32) -> [u8; 4] {
        if count == 0 {
            return to_bytes(ZERO);
        }
        // The cast saturates at 255, which is the last step.
        let step = ((count as f32).sqrt() * self.steps_per_root) as u8;
        self.pixels[usize::from(step)]
    }
}

/// Returns the colour that lies a share of the way along the ramp.
fn ramp_color(share: f32) -> Color {
    let place = share.min(HIGHEST_SHARE) * (RAMP.len() - 1) as f32;
    let below = place as usize;
    RAMP[below].lerp(RAMP[below + 1], place.fract())
}
