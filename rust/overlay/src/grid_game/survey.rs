//! Plays a game through, to learn where it takes place and whether it keeps to the limits.

use crate::{Overflow, Scene, Step, Zones};

/// What has been learnt from a game's first steps.
pub(super) struct Survey {
    /// The scene after the latest step. It may lack templates that come after the steps.
    pub scene: Scene,
    steps_played: usize,
    /// The zones that hold every place where a renderable has been.
    pub occupied: Zones,
}

impl Survey {
    /// Starts with an empty scene.
    pub fn new() -> Self {
        Self {
            scene: Scene::default(),
            steps_played: 0,
            occupied: Zones::FIRST_TILE,
        }
    }

    /// Returns whether any step has been played.
    pub fn has_begun(&self) -> bool {
        self.steps_played > 0
    }

    /// Plays the next step.
    pub fn play(&mut self, step: Step) -> Result<(), Overflow> {
        self.scene
            .play_step_within(step, self.steps_played, &mut self.occupied);
        self.steps_played += 1;
        match self.scene.overflow() {
            Some(overflow) => Err(overflow),
            None => Ok(()),
        }
    }
}
