//! How a player holds itself at a moment.
//!
//! Heights here are those of a figure of size 1, and leans are in radians.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Vec2;
use history::CELEBRATION_SECONDS;
use world::rules::FORK_TICKS;
use world::{Gesture, Heading, Player, Ritual, TimedGesture};

use crate::PictureInputs;
use crate::curves::{blend_angles, ease_in_out, fall_at_end, rise_and_fall, rise_at_start};
use crate::picture_inputs::FadeIn;
use crate::random::RandomSeries;

/// The most that a step lifts, swings and tips a figure.
struct Gait {
    lift: f32,
    stride: f32,
    lean: f32,
}

const WALKING: Gait = Gait {
    lift: 0.16,
    stride: 1.0,
    lean: 0.12,
};
const TURNING_ON_THE_SPOT: Gait = Gait {
    lift: 0.06,
    stride: 0.4,
    lean: 0.0,
};

/// How a player takes up the posture of a ritual.
const RITUAL_START: FadeIn = FadeIn {
    seconds: 0.3,
    head_start: 0.2,
};
/// In a ritual, players float at this height.
const FLOAT_HEIGHT: f32 = 0.1;
/// They bob this far above and below it.
const BOB_HEIGHT: f32 = 0.06;
/// One bob up and down takes this long.
const BOB_SECONDS: f64 = 1.2;
/// The bobbing runs round the circle as a wave, with this many crests.
const BOB_CRESTS: f32 = 2.0;

/// How long taking, dropping and ejecting take. The values below are reached half way through.
const GESTURE_SECONDS: f64 = 0.3;
const TAKE_LEAN: f32 = 0.55;
const TAKE_STRETCH: f32 = -0.08;
const DROP_LEAN: f32 = -0.2;
const DROP_RAISED_ARMS: f32 = 0.7;
const EJECT_LEAN: f32 = 0.4;
const EJECT_STRETCH: f32 = 0.25;

/// A player who lays an egg squats by this share of its height.
const SQUAT_SHARE: f32 = 0.24;
/// It trembles by this share of its height.
const TREMBLE_SHARE: f32 = 0.06;
/// It trembles this many times for one egg.
const TREMBLES: f32 = 4.0;

/// How many times a winner jumps.
const CHEER_JUMPS: f32 = 9.0;
const CHEER_JUMP_HEIGHT: f32 = 0.55;
/// The share of the celebration in which the winners turn to the camera and raise their arms.
const CHEER_START_SHARE: f32 = 1.0 / 12.0;
/// The share of the celebration in which their jumps die down.
const CHEER_END_SHARE: f32 = 1.0 / 8.0;
/// It keeps the winners from all jumping at the same instant.
const RANDOM_JUMP_PHASE: RandomSeries = RandomSeries(3);

/// How a figure is turned and bent. With every field at 0, it stands upright and faces +z.
#[derive(Default)]
pub(super) struct Posture {
    /// How far it is turned about the vertical, in radians.
    pub yaw: f32,
    /// How far its feet are off the ground.
    pub lift: f32,
    /// The share by which it is taller and thinner. Below 0, it is squashed.
    pub stretch: f32,
    /// How far it tips forwards. Below 0, it tips backwards.
    pub lean: f32,
    /// Which foot is ahead and how far, from -1 to 1.
    pub stride: f32,
    /// How far its arms are raised, from 0 to 1.
    pub raised_arms: f32,
}

impl Posture {
    /// Returns a player's posture. `formation_offset` leads from its group's middle to its spot.
    ///
    /// The player's activities are applied in turn, and each overrides only what it moves.
    #[inline]
    pub fn of(inputs: &PictureInputs<'_>, player: &Player, formation_offset: Vec2) -> Self {
        let mut posture = Self {
            yaw: yaw_of(inputs.heading(player.facing)),
            ..Self::default()
        };
        posture.apply_step(inputs, player);
        if let Some(ritual) = inputs.ritual_of(player) {
            posture.apply_ritual(inputs, ritual, formation_offset);
        } else {
            posture.apply_gesture(inputs, player);
        }
        if let Some(won_at) = inputs.won_at
            && inputs.has_won(player)
        {
            posture.apply_cheering(inputs, player, won_at);
        }
        if inputs.reduced_motion {
            // The yaw and the arms tell what a player is doing. The rest is decoration.
            return Self {
                yaw: posture.yaw,
                raised_arms: posture.raised_arms,
                ..Self::default()
            };
        }
        posture
    }

    /// A player who moves or turns makes one hop, with a stride of each foot.
    #[inline]
    fn apply_step(&mut self, inputs: &PictureInputs<'_>, player: &Player) {
        let motion = &player.motion;
        let progress = inputs.step_progress(motion.tick);
        if progress >= 1.0 || motion.from.is_none() {
            return;
        }
        let yaw_before = yaw_of(inputs.heading(motion.from_facing.or(player.facing)));
        self.yaw = blend_angles(yaw_before, self.yaw, ease_in_out(progress));

        let gait = if motion.from == player.position {
            TURNING_ON_THE_SPOT
        } else {
            WALKING
        };
        self.lift = gait.lift * rise_and_fall(progress);
        self.lean = gait.lean * rise_and_fall(progress);
        self.stride = gait.stride * (progress * TAU).sin();
    }

    /// A ritual's players face the middle of their circle, raise their arms and float.
    fn apply_ritual(&mut self, inputs: &PictureInputs<'_>, ritual: &Ritual, offset: Vec2) {
        let strength = inputs.faded_in(ritual.started.tick, RITUAL_START);
        // One who is alone stands in the middle, and keeps facing its own way.
        if offset != Vec2::ZERO {
            let towards_middle = -offset;
            let yaw = towards_middle.x.atan2(towards_middle.y);
            self.yaw = blend_angles(self.yaw, yaw, strength);
        }
        let bobs = inputs.progress(ritual.started.tick, BOB_SECONDS);
        let phase_in_circle = offset.to_angle() * BOB_CRESTS;
        let bob = (bobs * TAU + phase_in_circle).sin();
        self.lift = strength * (FLOAT_HEIGHT + BOB_HEIGHT * bob);
        self.raised_arms = strength;
    }

    #[inline]
    fn apply_gesture(&mut self, inputs: &PictureInputs<'_>, player: &Player) {
        let Some(TimedGesture { gesture, tick }) = player.gesture else {
            return;
        };
        let has_moved_since = player.motion.tick > tick;
        if has_moved_since {
            return;
        }
        let strength = rise_and_fall(inputs.progress(tick, GESTURE_SECONDS));
        match gesture {
            Gesture::Take(_) => {
                self.lean = TAKE_LEAN * strength;
                self.stretch = TAKE_STRETCH * strength;
            }
            Gesture::Drop(_) => {
                self.lean = DROP_LEAN * strength;
                self.raised_arms = DROP_RAISED_ARMS * strength;
            }
            Gesture::Eject => {
                self.lean = EJECT_LEAN * strength;
                self.stretch = EJECT_STRETCH * strength;
                self.raised_arms = strength;
            }
            Gesture::Lay => {
                let progress = inputs.progress_in_ticks(tick, f64::from(FORK_TICKS));
                self.stretch = -squat_share(progress);
            }
        }
    }

    /// The winners face the camera, raise their arms and jump.
    fn apply_cheering(&mut self, inputs: &PictureInputs<'_>, player: &Player, won_at: f64) {
        let progress = inputs.progress(won_at, CELEBRATION_SECONDS).min(1.0);
        let strength = rise_at_start(progress, CHEER_START_SHARE);
        self.yaw = blend_angles(self.yaw, inputs.camera.yaw(), strength);
        self.raised_arms = strength;

        let own_phase = RANDOM_JUMP_PHASE.share(player.life.0);
        let jumps = progress * CHEER_JUMPS + own_phase;
        let height = CHEER_JUMP_HEIGHT * rise_and_fall(jumps.fract());
        self.lift = height * strength * fall_at_end(progress, CHEER_END_SHARE);
    }
}

/// Returns the share of its height by which a player who lays an egg is squashed.
fn squat_share(progress: f32) -> f32 {
    // The square root makes it go down quickly and stay down.
    let strength = rise_and_fall(progress).sqrt();
    let tremble = (progress * TREMBLES * TAU).sin();
    strength * (SQUAT_SHARE + TREMBLE_SHARE * tremble)
}

#[inline]
fn yaw_of(heading: Heading) -> f32 {
    match heading {
        Heading::PlusY => 0.0,
        Heading::PlusX => FRAC_PI_2,
        Heading::MinusY => PI,
        Heading::MinusX => -FRAC_PI_2,
    }
}
