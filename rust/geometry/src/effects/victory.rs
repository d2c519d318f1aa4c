//! Confetti over the winners, which has all landed when the game's time runs out.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};
use history::CELEBRATION_SECONDS;

use super::GOLD;
use crate::{BoardInstances, Instance, Prop, Stage, Terrain, ease, podium, scatter};

const PIECES: u32 = 320;
const REACH: f32 = 5.5;
const DROP: f32 = 9.0;

impl BoardInstances {
    pub(super) fn add_confetti(&mut self, stage: &Stage<'_>) {
        let Some((won_at, tile)) = stage
            .won_at
            .and_then(|tick| Some((tick, podium(stage.world)?)))
        else {
            return;
        };
        let done = if stage.reduced_motion {
            1.0
        } else {
            stage.progress(won_at, CELEBRATION_SECONDS)
        };
        let team = stage.look(stage.world.winner()).color;
        for piece in 0..PIECES {
            let fallen = ((done - 0.45 * scatter(piece, 50)) / 0.55).min(1.0);
            let spin = (fallen * 3.0 + scatter(piece, 51)) * TAU;
            let around =
                Vec2::from_angle(scatter(piece, 52) * TAU) * REACH * scatter(piece, 53).powf(0.7);
            let at = Terrain::center_of(tile) + around + Vec2::from_angle(spin) * 0.3;
            if fallen > 0.0 && stage.terrain.tile_at(at).is_some() {
                let origin = stage.terrain.on_ground(at) + Vec3::Y * (0.06 + DROP * (1.0 - fallen));
                let paper = Instance::new(
                    origin,
                    spin,
                    Vec3::new(0.16, 0.004, 0.11) * ease(fallen * 8.0),
                );
                let color = [team, team, GOLD, Vec4::ONE][piece as usize % 4];
                self.props[Prop::Sparks].push(
                    paper
                        .leaning((1.0 - fallen) * 16.0)
                        .colored(color)
                        .with(Vec4::W * 0.8),
                );
            }
        }
    }
}
