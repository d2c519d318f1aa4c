//! Plays a game through, to learn where it takes place and whether it keeps to the limits.

use crate::{Kind, Overflow, Scene, Step, Zone, Zones};

/// What has been learnt from a game's first steps.
pub(super) struct Survey {
    /// The scene after the latest step. It lacks the templates that are defined outside any step.
    pub scene: Scene,
    steps_played: usize,
    /// The zones that hold every place where a renderable has been.
    pub occupied: Zones,
}

impl Survey {
    /// Starts with an empty scene. The first tile counts as occupied, so no board is ever empty.
    pub fn new() -> Self {
        Self {
            scene: Scene::default(),
            steps_played: 0,
            occupied: Zones {
                board: Zone::FIRST_TILE,
                whole: Zone::FIRST_TILE,
            },
        }
    }

    /// Plays the next step.
    pub fn play(&mut self, step: Step) -> Result<(), Overflow> {
        let time = self.steps_played as f64;
        self.steps_played += 1;

        let occupied = &mut self.occupied;
        self.scene.apply_and_report(step, time, |renderable| {
            let zone = Zone {
                position: renderable.position,
                size: renderable.look.size,
            };
            occupied.whole = occupied.whole.joined(zone);
            if renderable.look.kind != Kind::Decoration {
                occupied.board = occupied.board.joined(zone);
            }
        });
        match self.scene.overflow() {
            Some(overflow) => Err(overflow),
            None => Ok(()),
        }
    }
}
